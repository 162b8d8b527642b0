/* The files in db/shipped/ against this build. After an axis changes, they must be made again. */
#include "db/shipped.h"
#include "gen/generator.h"
#include "runtime/core/operation.h"
#include "tests/support/support.h"

/* What a block may have on the data centre's cards; the others have less. */
static const uint32_t MAX_SHARED_BYTES = 227 << 10;

/* Returns whether a winner ships for the case. */
static bool check_winner(Generator *generator, const Model *model, const Operation *operation,
                         const Case *usual) {
  Request *request = NULL;
  ASSERT_OK(request_create(&request, operation, &usual->options, &test_error));
  Subject subject = request_subject(request, model);
  Result winner;
  bool ships = shipped_winner(&subject, text_string(&request->shape), &winner);
  if (ships) {
    Job job = request_job(request, &(Target){*model, MAX_SHARED_BYTES, NULL});
    Candidate offered;
    ASSERT_OK(generator_complete(generator, &job, NULL, winner.variant, &offered, &test_error));
    assert_string_equal(offered.variant, winner.variant);
  }
  request_free(request);
  return ships;
}

static void every_shipped_winner_is_still_offered(void **state) {
  (void)state;
  Model model;
  if (shipped_text_at(0, &model) == NULL) {
    skip();
  }
  Generator *generator = NULL;
  ASSERT_OK(generator_open(&generator, &test_error));
  for (size_t file = 0; shipped_text_at(file, &model) != NULL; file++) {
    size_t winners = 0;
    const Operation *operation = NULL;
    for (size_t i = 0; (operation = operation_at(i)) != NULL; i++) {
      for (size_t k = 0; k < operation->case_count; k++) {
        winners += check_winner(generator, &model, operation, &operation->cases[k]);
      }
    }
    assert_true(winners > 0);
  }
  generator_close(generator);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_shipped_winner_is_still_offered)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
