#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

static void one_plan_finds_flocks_nonces(void **state) {
  (void)state;
  Vectors rows = vectors_open("../flock/vectors/flock_grinding.txt");
  gft_plan *plan = test_plan("grind", (gft_plan_options){0});
  gft_launch launch = test_launch(plan, 1);
  void *nonce = NULL;
  ASSERT_OK(gft_alloc_pinned(test_context(), &nonce, sizeof(uint64_t), &test_error));
  while (vectors_next(&rows)) {
    uint64_t bits = strtoul(rows.columns[0], NULL, 10);
    if (test_on_gpu() || bits <= 16) {
      Text before = test_unhex(rows.columns[2]);
      ASSERT_OK(gft_grind(plan, nonce, before.data, bits, &launch, &test_error));
      text_free(&before);
      ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
      assert_int_equal(*(uint64_t *)nonce, strtoul(rows.columns[3], NULL, 10));
    }
  }
  gft_free_pinned(test_context(), nonce);
  test_release(launch.scratch);
  gft_plan_free(plan);
}

static void variants_match_the_reference(void **state) {
  (void)state;
  assert_covering_variants_right("grind", (gft_plan_options){.size = 1}, "", 1);
}

static void too_many_bits_are_refused(void **state) {
  (void)state;
  gft_plan *plan = test_plan("grind", (gft_plan_options){0});
  uint64_t memory[5] = {0};
  ASSERT_REFUSED(gft_grind(plan, memory, memory + 1, 49, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "bits must be at most 48, not 49");
  gft_plan_free(plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_plan_finds_flocks_nonces),
      cmocka_unit_test(variants_match_the_reference),
      cmocka_unit_test(too_many_bits_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
