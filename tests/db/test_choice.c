/* Which stored variant a plan with pins starts from. */
#include "runtime/core/choice.h"
#include "runtime/core/operation.h"
#include "tests/support/results.h"

static void assert_choice(Store *store, const char *pins, const char *variant) {
  const Operation *operation = NULL;
  Request *request = NULL;
  ASSERT_OK(operation_find(&operation, "mul", &test_error));
  ASSERT_OK(request_create(&request, operation, &(gft_plan_options){.size = 1024}, &test_error));
  Choice choice = choice_make(store, request, pins, &TEST_SUBJECT.model);
  assert_string_equal(choice.variant, variant);
  request_free(request);
}

static void pins_lead_to_no_baseline_or_failure_unasked(void **state) {
  (void)state;
  const char *winner = "clmul=clmad,reduce=fold,block=256";
  Store *store = test_store(":memory:", STORE_WRITE);
  test_save(store, test_finalist(winner, 1, 10, false));
  test_save(store, test_finalist("clmul=imad,reduce=shift,block=128", 9, 10, false));
  test_save(store, test_result("clmul=clmad,reduce=fold,block=512", 2));
  assert_choice(store, "block=512", "clmul=clmad,reduce=fold,block=512");
  assert_choice(store, "clmul=imad", "clmul=imad,reduce=shift,block=128");
  assert_choice(store, "block=128", winner);

  Result failure = test_result("clmul=clmad,reduce=fold,block=512", 0);
  failure.outcome = OUTCOME_WRONG;
  string_copy(failure.shape, sizeof failure.shape, "size=1");
  test_save(store, failure);
  assert_choice(store, "block=512", winner);
  store_close(store);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(pins_lead_to_no_baseline_or_failure_unasked)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
