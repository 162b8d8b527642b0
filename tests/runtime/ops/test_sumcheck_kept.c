/* Runs that keep some of their tables, or whose tables end early. */
#include "base/random.h"
#include "tests/support/plans.h"

enum {
  BYTES = 16,
  ROUNDS = 9,
  COUNT = 1 << ROUNDS,
  MESSAGES = 3 * ROUNDS + 3
};

static void short_and_kept_tables_match_the_reference(void **state) {
  (void)state;
  gft_plan_options options = {.expr = "a*b+c", .size = 1, .kept = "c, a"};
  assert_variant_right("sumcheck", options, "first=2,rounds=1,tail=4");
  options.bind = "low";
  assert_variant_right("sumcheck", options, "first=2,rounds=1,tail=4");
  options = (gft_plan_options){.expr = "a*b", .size = 1, .zero_tails = 1, .eq_weighted = 1};
  assert_variant_right("sumcheck", options, "first=2,rounds=1,tail=4");
  options = (gft_plan_options){.expr = "a*b", .size = 1, .zero_tails = 1, .bind = "low"};
  assert_variant_right("sumcheck", options, "first=3,rounds=2,tail=4");
}

static void only_kept_tables_take_scratch(void **state) {
  (void)state;
  gft_plan_options options = {.expr = "a*b+c", .kept = "b", .variant = "first=2,rounds=1,tail=4"};
  gft_plan *plan = test_plan("sumcheck", options);
  assert_int_equal(gft_plan_scratch_bytes(plan, COUNT), COUNT / 4 * BYTES);
  gft_sumcheck *prover = NULL;
  ASSERT_OK(gft_sumcheck_create(&prover, plan, &test_error));
  uint8_t *memory = test_upload(NULL, 2 * (size_t)BYTES);
  ASSERT_REFUSED(gft_sumcheck_begin(prover, (void *[]){memory, memory, memory + BYTES}, 3, 1, NULL,
                                    0, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "the tables a and b overlap");
  ASSERT_REFUSED(gft_sumcheck_begin_short(prover, NULL, NULL, 3, 1, NULL, 0, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "make it with zero_tails");
  test_release(memory);
  gft_sumcheck_free(prover);
  gft_plan_free(plan);
  options.struct_size = sizeof options;
  options.kept = "a,d";
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "sumcheck", &options, &test_error),
                 GFT_ERROR_ARGUMENT, "'d' is not a table");
}

static void finish_run(gft_sumcheck *prover, uint8_t messages[MESSAGES][BYTES]) {
  for (uint64_t round = 0; round < ROUNDS; round++) {
    ASSERT_OK(gft_sumcheck_round(prover, messages[3 * round], &test_error));
    ASSERT_OK(gft_sumcheck_bind(prover, (uint64_t[]){round + 5, 7}, &test_error));
  }
  ASSERT_OK(gft_sumcheck_finish(prover, messages[MESSAGES - 3], &test_error));
}

static void short_tables_give_the_messages_of_padded_ones(void **state) {
  (void)state;
  static uint8_t values[3][COUNT * BYTES];
  uint64_t lengths[] = {COUNT, 3, 0};
  void *padded[3];
  void *bare[3] = {NULL};
  for (size_t i = 0; i < 3; i++) {
    random_fill(&(Random){i}, values[i], lengths[i] * BYTES);
    padded[i] = test_upload(values[i], sizeof values[i]);
    bare[i] = lengths[i] > 0 ? test_upload(values[i], lengths[i] * BYTES) : NULL;
  }
  gft_plan *plan = test_plan("sumcheck", (gft_plan_options){.expr = "a*b+c", .zero_tails = 1});
  gft_launch launch = test_launch(plan, COUNT);
  gft_sumcheck *prover = NULL;
  ASSERT_OK(gft_sumcheck_create(&prover, plan, &test_error));
  uint8_t messages[2][MESSAGES][BYTES];
  const void *const *tables = (const void *const *)bare;
  ASSERT_OK(
      gft_sumcheck_begin_short(prover, tables, lengths, 3, COUNT, NULL, 0, &launch, &test_error));
  finish_run(prover, messages[0]);
  ASSERT_OK(gft_sumcheck_begin(prover, padded, 3, COUNT, NULL, 0, &launch, &test_error));
  finish_run(prover, messages[1]);
  assert_memory_equal(messages[0], messages[1], sizeof messages[0]);
  ASSERT_REFUSED(
      gft_sumcheck_begin_short(prover, tables, lengths, 3, 4, NULL, 0, &launch, &test_error),
      GFT_ERROR_ARGUMENT, "a has 512 elements, which is more than the count, 4");
  gft_sumcheck_free(prover);
  gft_plan_free(plan);
  test_release(launch.scratch);
  for (size_t i = 0; i < 3; i++) {
    test_release(padded[i]);
    test_release(bare[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(short_and_kept_tables_match_the_reference),
      cmocka_unit_test(only_kept_tables_take_scratch),
      cmocka_unit_test(short_tables_give_the_messages_of_padded_ones),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
