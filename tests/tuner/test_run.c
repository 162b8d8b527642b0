#include "tests/support/command.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void assert_prints(CommandResult result, const char *expected) {
  assert_string_equal(assert_exit(result, 0).out, expected);
}

static void assert_file(const char *path, const char *expected) {
  Text text = {0};
  ASSERT_OK(text_read_file(&text, path, &test_error));
  assert_string_equal(text.data, expected);
  text_free(&text);
}

#define RUN_GF8(...) GFTUNE("run", "--field", "gf8", "--format", "int", __VA_ARGS__)

/* In AES's field, 57 83 = c1 and 53 ca = 1. */
static void the_elementwise_operations_give_known_values(void **state) {
  (void)state;
  const char *a = test_text_file("a", "57\n53\n0\n");
  const char *b = test_text_file("b", "83\nca\n7\n");
  assert_prints(RUN_GF8("mul", a, b), "c1\n01\n00\n");
  assert_prints(RUN_GF8("dot", a, b), "c0\n");
  assert_prints(RUN_GF8("square", a), "a5\nb5\n00\n");
  assert_prints(RUN_GF8("inv", a), "bf\nca\n00\n");
  assert_prints(RUN_GF8("map", "--expr", "y*x + x", a, b), "96\n52\n00\n");
}

static void empty_input_is_valid(void **state) {
  (void)state;
  const char *empty = test_text_file("empty", "");
  assert_prints(RUN_GF8("mul", empty, empty), "");
  assert_prints(RUN_GF8("dot", empty, "-"), "00\n");
}

static void raw_bytes_come_from_a_pipe_and_may_replace_an_input(void **state) {
  (void)state;
  const char *a = test_text_file("in-place", "\x57\x53");
  assert_prints(command_run(ARGUMENTS("run", "mul", "--field=gf8", a, "-", "-o", a), "\x83\xca", 2),
                "");
  assert_file(a, "\xc1\x01");
}

static void a_failure_leaves_the_output_as_it_was(void **state) {
  (void)state;
  const char *kept = test_text_file("kept", "precious");
  const char *two = test_text_file("two", "1\n2\n");
  const char *three = test_text_file("three", "1\n2\n3\n");
  assert_command_fails(RUN_GF8("mul", two, three, "-o", kept), 2, "must have equal lengths");
  assert_command_fails(RUN_GF8("mul", two, test_path("none"), "-o", kept), 1, "none: No such file");
  assert_command_fails(RUN_GF8("mul", two, two, "--variant=blok=1", "-o", kept), 2, "block");
  assert_command_fails(GFTUNE("run", "inv", two, "-o", kept), 2, "ends in a partial element");
  assert_command_fails(RUN_GF8("mul", "-", "-", "-o", kept), 2, "only one input can be standard");
  assert_command_fails(RUN_GF8("map", "--expr=y*x", two, "-o", kept), 2, "order x, y: that is 2");
  assert_file(kept, "precious");
  assert_command_fails(RUN_GF8("dot", three, two, "-o", test_path("new")), 2, "equal lengths");
  assert_int_not_equal(access(test_path("new"), F_OK), 0);
}

/* More than a pipe holds is written first, so the command is known to be part way through. */
static void a_killed_run_leaves_no_output(void **state) {
  (void)state;
  static const char ZEROS[1 << 20];
  Process process =
      command_start(ARGUMENTS("run", "square", "--field=gf8", "-", "-o", test_path("killed")));
  assert_int_equal(write(process.input, ZEROS, sizeof ZEROS), sizeof ZEROS);
  assert_int_equal(kill(process.id, SIGKILL), 0);
  assert_exit(command_finish(process), 128 + SIGKILL);
  glob_t leftovers;
  assert_int_equal(glob(test_path("killed*"), 0, NULL, &leftovers), GLOB_NOMATCH);
}

#define RUN_MERKLE(...)                                                                            \
  GFTUNE("run", "merkle", "--suite=flock-sha256", "--leaf-bytes=1", "--format=hex", __VA_ARGS__)
#define DIGEST_OF_A "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb\n"
#define DIGEST_OF_B "3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d\n"
#define ROOT_OF_AB "e5a01fee14e0ed5c48714f22180f25ad8365b53f9779f79dc4a3d7e93963f94a\n"

static void merkle_writes_the_tree_or_its_openings(void **state) {
  (void)state;
  const char *leaves = test_text_file("leaves", "61 62");
  assert_prints(RUN_MERKLE(leaves), DIGEST_OF_A DIGEST_OF_B ROOT_OF_AB);
  assert_prints(RUN_MERKLE(leaves, "--open", "1, 0"), "62\n" DIGEST_OF_A "61\n" DIGEST_OF_B);
  assert_prints(RUN_MERKLE(test_text_file("leaf", "61"), "--open=0"), "61\n");
  assert_command_fails(RUN_MERKLE(leaves, "--open=0,2"), 2, "position 2 is out of range");
  assert_command_fails(RUN_MERKLE(leaves, "--open=0,,1"), 2, "separated by commas");
  assert_command_fails(RUN_MERKLE(test_text_file("odd", "616263")), 2,
                       "power of two of leaves, not 3");
  assert_command_fails(RUN_MERKLE("-"), 2, "power of two of leaves, not 0");
  assert_command_fails(
      GFTUNE("run", "merkle", "--suite=b64-blake3", "--leaf-bytes=2", leaves), 2,
      "5 bytes, is not a multiple of 2; check the file, --leaf-bytes and --format");
  assert_command_fails(GFTUNE("run", "merkle", leaves), 2, "merkle needs --suite");
}

/* A message of one element is a constant, so its codeword is that element repeated. */
static void commit_writes_the_root_of_the_codewords_tree(void **state) {
  (void)state;
  const char *message = test_text_file("message", "0123456789abcdef");
  CommandResult tree = assert_exit(
      GFTUNE("run", "merkle", "--field=gf128", "--suite=flock-sha256", "--leaf-bytes=16",
             test_text_file("codeword", "0123456789abcdef0123456789abcdef")),
      0);
  char root[GFT_DIGEST_BYTES];
  memcpy(root, tree.out + tree.out_length - sizeof root, sizeof root);
  CommandResult commit =
      assert_exit(GFTUNE("run", "commit", "--preset=flock", "--log-inv-rate=1",
                         "--suite=flock-sha256", "--variant=tile=1024,unroll=no", message),
                  0);
  assert_int_equal(commit.out_length, sizeof root);
  assert_memory_equal(commit.out, root, sizeof root);
  assert_command_fails(GFTUNE("run", "commit", "--preset=flock", "--log-inv-rate=1", message), 2,
                       "commit needs --suite");
  assert_command_fails(
      GFTUNE("run", "commit", "--preset=flock", "--log-inv-rate=1", "--suite=b64-blake3", "-"), 2,
      "standard input is empty");
}

static void a_damaged_database_is_noted_and_passed_over(void **state) {
  (void)state;
  const char *database = test_path("damaged.db");
  const char *a = test_text_file("a", "57");
  const char *const *square =
      ARGUMENTS("run", "square", "--field=gf8", "--format=int", "--db", database, a);
  assert_null(strstr(assert_exit(command_run(square, NULL, 0), 0).err, "database"));
  assert_int_equal(truncate(database, 5000), 0);
  CommandResult result = assert_exit(command_run(square, NULL, 0), 0);
  assert_string_equal(result.out, "a5\n");
  ASSERT_CONTAINS(result.err, "going on without the database");
}

static void a_variable_takes_its_input_by_name_in_any_order(void **state) {
  (void)state;
  const char *x2 = test_text_file("two", "57\n");
  const char *x10 = test_text_file("ten", "83\n");
  char named[4096];
  snprintf(named, sizeof named, "x2=%s", x2);
  CommandResult result = assert_exit(RUN_GF8("map", "--expr=x2+x10^2", x10, x2), 0);
  ASSERT_CONTAINS(result.err, "NAME=FILE");
  char expected[8];
  string_copy(expected, sizeof expected, result.out);
  assert_string_not_equal(assert_exit(RUN_GF8("map", "--expr=x2+x10^2", x2, x10), 0).out, expected);
  result = assert_exit(RUN_GF8("map", "--expr=x2+x10^2", named, x10), 0);
  assert_string_equal(result.out, expected);
  assert_null(strstr(result.err, "x10"));
  assert_command_fails(RUN_GF8("map", "--expr=x2+x10^2", named, named), 2,
                       "x2 is given two inputs");
}

/* The file is a hole, larger than any memory, so reading it first could not end this way. */
static void a_file_of_the_wrong_length_is_refused_before_it_is_read(void **state) {
  (void)state;
  const char *huge = test_text_file("huge", "");
  assert_int_equal(truncate(huge, (off_t)3 << 40), 0);
  assert_command_fails(GFTUNE("run", "ntt", huge), 2, "times a power of two");
  assert_command_fails(GFTUNE("run", "fold", huge, "-"), 2, "huge has 206158430208 elements");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_variable_takes_its_input_by_name_in_any_order),
      cmocka_unit_test(a_file_of_the_wrong_length_is_refused_before_it_is_read),
      cmocka_unit_test(the_elementwise_operations_give_known_values),
      cmocka_unit_test(empty_input_is_valid),
      cmocka_unit_test(raw_bytes_come_from_a_pipe_and_may_replace_an_input),
      cmocka_unit_test(a_failure_leaves_the_output_as_it_was),
      cmocka_unit_test(a_killed_run_leaves_no_output),
      cmocka_unit_test(a_damaged_database_is_noted_and_passed_over),
      cmocka_unit_test(merkle_writes_the_tree_or_its_openings),
      cmocka_unit_test(commit_writes_the_root_of_the_codewords_tree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
