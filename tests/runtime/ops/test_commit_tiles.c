/* The kernel that hashes commit's leaves straight from the last pass's tiles. */
#include "runtime/core/verify.h"
#include "runtime/ops/commit/committer.h"
#include "tests/support/plans.h"

static const char UNROLLED[] =
    "strategy=specialised,tile=1024,consumers=4,buffers=2,unroll=yes,copy=threads";

static gft_plan *flock_plan(uint64_t lanes, uint64_t positions, const char *variant) {
  return test_plan("commit", (gft_plan_options){.preset = "flock",
                                                .suite = "flock-blake3",
                                                .size = lanes * positions,
                                                .lanes = lanes,
                                                .log_inv_rate = 2,
                                                .variant = variant});
}

/* With small tiles each block takes many bands, and so goes round its buffers many times. `host`
 * runs the warps in both orders, and reports a deadlock or a barrier that is arrived at twice. */
static void buffers_pass_safely_between_the_warps(void **state) {
  (void)state;
  static const char *const VARIANTS[] = {
      UNROLLED, "strategy=specialised,tile=1024,consumers=8,buffers=3,unroll=no",
      "strategy=fused,tile=1024,unroll=no"};
  for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
    gft_plan *plan = flock_plan(11, test_on_gpu() ? 1 << 15 : 1 << 10, VARIANTS[i]);
    assert_non_null(((const Committer *)plan->state)->joint);
    ASSERT_OK(verify_plan(plan, 1, &test_error));
    ASSERT_OK(verify_plan(plan, 2, &test_error));
    gft_plan_free(plan);
  }
}

static void unrolled_passes_hash_tiles_of_both_widths(void **state) {
  (void)state;
  for (uint64_t lanes = 4; lanes <= 8; lanes *= 2) {
    gft_plan *plan = flock_plan(lanes, 1024 / lanes, UNROLLED); /* a message of one tile */
    assert_string_equal(((const Committer *)plan->state)->joint->entry.name,
                        lanes == 4 ? "hashing_pass_4_short" : "hashing_pass_8_short");
    ASSERT_OK(verify_plan(plan, 1, &test_error));
    gft_plan_free(plan);
  }
}

/* The leaves' padding takes the place of the lanes that a tile lacks. */
static void sha256_pads_a_leaf_that_ends_inside_a_block(void **state) {
  (void)state;
  gft_plan_options options = {.preset = "flock",
                              .suite = "flock-sha256",
                              .log_inv_rate = 2,
                              .variant = "strategy=fused,tile=1024,unroll=no"};
  for (options.lanes = 3; options.lanes <= 13; options.lanes++) {
    options.size = 256 * options.lanes;
    gft_plan *plan = test_plan("commit", options);
    assert_non_null(((const Committer *)plan->state)->joint);
    ASSERT_OK(verify_plan(plan, 1, &test_error));
    gft_plan_free(plan);
  }
}

static void unrolled_passes_serve_binius64_too(void **state) {
  (void)state;
  gft_plan_options options = {
      .preset = "binius64", .suite = "b64-blake3", .size = 1 << 12, .lanes = 16, .log_inv_rate = 2};
  assert_variant_right("commit", options, "strategy=fused,unroll=yes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(buffers_pass_safely_between_the_warps),
      cmocka_unit_test(unrolled_passes_hash_tiles_of_both_widths),
      cmocka_unit_test(sha256_pads_a_leaf_that_ends_inside_a_block),
      cmocka_unit_test(unrolled_passes_serve_binius64_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
