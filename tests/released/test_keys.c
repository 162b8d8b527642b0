/* The texts that databases and programs hold: problems, shapes and the names of variants. */
#include "runtime/core/request.h"
#include "tests/support/support.h"
#include "tuner/command.h"

extern const Command TUNE_COMMAND;

typedef void RowCheck(const Request *request, char *columns, void *user);

/* The request that a line such as "mul --size 8" stands for. */
static Request *parse_request(char *line) {
  const char *words[32];
  size_t count = 0;
  while (line != NULL && count < COUNT_OF(words)) {
    words[count++] = strsep(&line, " ");
  }
  Invocation invocation;
  const Operation *operation = NULL;
  Request *request = NULL;
  ASSERT_OK(invocation_parse(&invocation, &TUNE_COMMAND, words, count, &test_error));
  ASSERT_OK(operation_find(&operation, invocation.operands[0], &test_error));
  ASSERT_OK(request_create(&request, operation, &invocation.options, &test_error));
  invocation_free(&invocation);
  return request;
}

static void check_rows(const char *path, RowCheck *check, void *user) {
  Text table = {0};
  ASSERT_OK(text_read_file(&table, path, &test_error));
  char *rest = table.data;
  size_t rows = 0;
  for (char *row = NULL; (row = strsep(&rest, "\n")) != NULL;) {
    if (row[0] != '#' && row[0] != '\0') {
      Request *request = parse_request(strsep(&row, "\t"));
      check(request, row, user);
      request_free(request);
      rows++;
    }
  }
  assert_true(rows > 0);
  text_free(&table);
}

static void check_keys(const Request *request, char *columns, void *user) {
  (void)user;
  assert_string_equal(text_string(&request->problem), strsep(&columns, "\t"));
  assert_string_equal(text_string(&request->shape), columns);
}

static void problems_and_shapes_are_written_as_they_were(void **state) {
  (void)state;
  check_rows("tests/released/keys.tsv", check_keys, NULL);
}

static void check_variant(const Request *request, char *variant, void *generator) {
  Target target = {{.name = "NVIDIA H200", .capability = 90, .sm_count = 132},
                   .max_shared_bytes = 232448};
  Job job = request_job(request, &target);
  Candidate candidate;
  ASSERT_OK(generator_complete(generator, &job, variant, NULL, &candidate, &test_error));
  assert_true(settings_keep(candidate.variant, variant));
}

static void variants_keep_their_names(void **state) {
  (void)state;
  Generator *generator = NULL;
  ASSERT_OK(generator_open(&generator, &test_error));
  check_rows("tests/released/variants.tsv", check_variant, generator);
  generator_close(generator);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(problems_and_shapes_are_written_as_they_were),
      cmocka_unit_test(variants_keep_their_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
