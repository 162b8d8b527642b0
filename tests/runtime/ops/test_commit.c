/* NVRTC takes seconds over each variant of commit, so its tests are in four programs that can run
 * side by side, each with five variants at most. */
#include "tests/support/plans.h"

/* Unrolled passes are slow to compile, so the variants here do without. */
static const char *const STRATEGIES[] = {"strategy=separate,unroll=no",
                                         "strategy=streams,unroll=no", "strategy=fused,unroll=no",
                                         "strategy=specialised,unroll=no"};

static gft_plan_options options_for(const char *suite) {
  return (gft_plan_options){
      .preset = "flock", .suite = suite, .size = 1 << 12, .lanes = 16, .log_inv_rate = 2};
}

static void every_strategy_gives_the_same_bytes(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(STRATEGIES); i++) {
    const char *suite = i % 2 == 0 ? "flock-sha256" : "flock-blake3";
    assert_variant_right("commit", options_for(suite), STRATEGIES[i]);
  }
}

static void other_fields_commit_too(void **state) {
  (void)state;
  gft_plan_options options = options_for("b64-sha256");
  options.field = "gf32";
  assert_variant_right("commit", options, "strategy=streams");
}

static void a_tree_needs_memory_of_its_own(void **state) {
  (void)state;
  gft_plan_options options = options_for("flock-sha256");
  options.variant = STRATEGIES[0];
  gft_plan *plan = test_plan("commit", options);
  uint64_t message_bytes = 16 * options.size;
  char *message = test_upload(NULL, 5 * message_bytes);
  char *codeword = message + message_bytes;
  ASSERT_REFUSED(gft_commit(plan, codeword, NULL, message, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "tree must not be NULL");
  ASSERT_REFUSED(gft_commit(plan, codeword, codeword + 64, message, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "codeword overlaps tree");
  test_release(message);
  gft_plan_free(plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_strategy_gives_the_same_bytes),
      cmocka_unit_test(other_fields_commit_too),
      cmocka_unit_test(a_tree_needs_memory_of_its_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
