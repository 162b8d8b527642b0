/* Scalars given at launch, in `map` and `sumcheck`: they must act as the same constants do. */
#include "runtime/core/plan.h"
#include "tests/support/plans.h"

enum {
  BYTES = 16,
  ROUNDS = 8,
  COUNT = 1 << ROUNDS,
  MESSAGES_BYTES = (3 * ROUNDS + 2) * BYTES
};

/* The list's order is not alphabetical, and the scalars' names sort among the tables'. */
static const char EXPRESSION[] = "gamma*f*w + beta^2*f + beta";
static const char WITH_CONSTANTS[] = "0x1234*f*w + 0x70000000000000005^2*f + 0x70000000000000005";
static const char NAMES[] = "gamma, beta";
static const uint64_t VALUES[2][2] = {{0x1234, 0}, {5, 7}};

static uint8_t values[2][COUNT * BYTES];
static void *tables[2];

static int upload_tables(void **state) {
  (void)state;
  random_fill(&(Random){5}, values, sizeof values);
  tables[0] = test_upload(values[0], sizeof values[0]);
  tables[1] = test_upload(values[1], sizeof values[1]);
  return 0;
}

static int release_tables(void **state) {
  (void)state;
  test_release(tables[0]);
  test_release(tables[1]);
  return 0;
}

static void map_takes_them_in_the_lists_order(void **state) {
  (void)state;
  static uint8_t expected[COUNT * BYTES];
  const void *const *inputs = (const void *const *)tables;
  gft_error *error = &test_error;
  gft_plan *fixed = test_plan("map", (gft_plan_options){.expr = WITH_CONSTANTS});
  gft_plan *plan = test_plan("map", (gft_plan_options){.expr = EXPRESSION, .scalars = NAMES});
  void *out = test_upload(NULL, sizeof expected);
  ASSERT_OK(gft_map_with_scalars(fixed, out, inputs, 2, NULL, 0, COUNT, NULL, error));
  ASSERT_OK(gft_download(test_context(), expected, out, sizeof expected, NULL, error));
  ASSERT_OK(gft_map_with_scalars(plan, out, inputs, 2, values, 2, COUNT, NULL, error));
  ASSERT_OK(gft_map_with_scalars(plan, out, inputs, 2, VALUES, 2, COUNT, NULL, error));
  assert_device_equal(out, expected, sizeof expected);

  gft_status bad = GFT_ERROR_ARGUMENT;
  ASSERT_REFUSED(gft_map(plan, out, inputs, 2, COUNT, NULL, error), bad, "gft_map_with_scalars");
  ASSERT_REFUSED(gft_map_with_scalars(plan, out, inputs, 2, VALUES, 1, COUNT, NULL, error), bad,
                 "that is 2, not 1");
  ASSERT_REFUSED(gft_map_with_scalars(plan, out, inputs, 2, NULL, 2, COUNT, NULL, error), bad,
                 "NULL");
  test_release(out);
  gft_plan_free(plan);
  gft_plan_free(fixed);
}

/* Values that are set in mid-run are for the next. */
static void prove(const gft_plan *plan, size_t scalar_count, uint8_t *messages) {
  gft_error *error = &test_error;
  gft_sumcheck *prover = NULL;
  gft_launch launch = test_launch(plan, COUNT);
  ASSERT_OK(gft_sumcheck_create(&prover, plan, error));
  assert_int_equal(gft_sumcheck_degree(prover), 2);
  if (scalar_count > 0) {
    ASSERT_REFUSED(gft_sumcheck_begin(prover, tables, 2, COUNT, NULL, 0, &launch, error),
                   GFT_ERROR_STATE, "call gft_sumcheck_set_scalars");
    ASSERT_REFUSED(gft_sumcheck_set_scalars(prover, VALUES, 1, error), GFT_ERROR_ARGUMENT,
                   "that is 2, not 1");
  }
  ASSERT_OK(gft_sumcheck_set_scalars(prover, VALUES, scalar_count, error));
  ASSERT_OK(gft_sumcheck_begin(prover, tables, 2, COUNT, NULL, 0, &launch, error));
  ASSERT_OK(gft_sumcheck_set_scalars(prover, values, scalar_count, error));
  for (size_t round = 0; round < ROUNDS; round++, messages += (size_t)3 * BYTES) {
    ASSERT_OK(gft_sumcheck_round(prover, messages, error));
    ASSERT_OK(gft_sumcheck_bind(prover, messages, error));
  }
  ASSERT_OK(gft_sumcheck_finish(prover, messages, error));
  gft_sumcheck_free(prover);
  test_release(launch.scratch);
}

static void sumcheck_gives_them_no_degree(void **state) {
  (void)state;
  uint8_t expected[MESSAGES_BYTES];
  uint8_t actual[MESSAGES_BYTES];
  gft_plan_options options = {
      .expr = WITH_CONSTANTS, .keep_tables = 1, .variant = "first=2,rounds=1,tail=4"};
  gft_plan *fixed = test_plan("sumcheck", options);
  options.expr = EXPRESSION;
  options.scalars = NAMES;
  gft_plan *plan = test_plan("sumcheck", options);
  prove(fixed, 0, expected);
  prove(plan, 2, actual);
  assert_memory_equal(actual, expected, sizeof expected);
  gft_plan_free(plan);
  gft_plan_free(fixed);
}

static void other_fields_are_right(void **state) {
  (void)state;
  gft_plan_options options = {.expr = "r*a+s*b*r", .scalars = "s,r", .field = "gf8"};
  assert_variant_right("map", options, NULL);
  options.field = "nist163";
  assert_variant_right("map", options, NULL);
  options.eq_weighted = 1;
  assert_variant_right("sumcheck", options, "tail=4");
}

static void refuses_bad_lists(void **state) {
  (void)state;
  static const char *const LISTS[][2] = {
      {"alpha", "'alpha' is not a name in the expression"},
      {"beta=5", "give their values at launch"},
      {"beta,gamma,beta", "beta is listed twice"},
      {"f w beta gamma", "at least one must be a variable"},
  };
  for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
    gft_plan_options options = GFT_PLAN_OPTIONS;
    options.expr = EXPRESSION;
    options.scalars = LISTS[i][0];
    gft_plan *plan = NULL;
    ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "map", &options, &test_error),
                   GFT_ERROR_ARGUMENT, LISTS[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(map_takes_them_in_the_lists_order),
      cmocka_unit_test(sumcheck_gives_them_no_degree),
      cmocka_unit_test(other_fields_are_right),
      cmocka_unit_test(refuses_bad_lists),
  };
  return cmocka_run_group_tests(tests, upload_tables, release_tables);
}
