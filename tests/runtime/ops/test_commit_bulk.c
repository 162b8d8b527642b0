/* commit's tiles, moved by the bulk copy engine. On `host` a copy happens only at its wait, so a
 * buffer that is used too early gives wrong bytes. */
#include "runtime/core/verify.h"
#include "runtime/ops/commit/committer.h"
#include "tests/support/plans.h"

/* Tiles of 128 rows, so that a last pass of seven layers moves in bulk. */
#define SMALL_TILES "copy=bulk,tile=1024,"

enum {
  ROWS = 128
};

static void need_the_engine(void) {
  if (test_on_gpu() && device_info(test_context()->device)->model.capability < 90) {
    skip();
  }
}

static void assert_commits(gft_plan_options options, uint64_t lanes, uint64_t positions,
                           bool in_bulk) {
  options.lanes = lanes;
  options.size = lanes * positions;
  gft_plan *plan = test_plan("commit", options);
  assert_int_equal(((const Committer *)plan->state)->in_bulk, in_bulk);
  ASSERT_OK(verify_plan(plan, 1, &test_error));
  ASSERT_OK(verify_plan(plan, 2, &test_error));
  gft_plan_free(plan);
}

/* Enough for every block to take several bands. */
static uint64_t many_positions(void) {
  return test_on_gpu() ? 1 << 14 : 1 << 10;
}

static void blocks_go_round_their_buffers(void **state) {
  (void)state;
  need_the_engine();
  gft_plan_options options = {.preset = "flock", .suite = "flock-blake3", .log_inv_rate = 2};
  options.variant = SMALL_TILES "consumers=4,buffers=2";
  assert_commits(options, 16, many_positions(), true);
  options.variant = SMALL_TILES "consumers=8,buffers=3";
  assert_commits(options, 16, many_positions(), true);
}

/* SHA-256's padding goes where the missing lanes would be, and must not reach the codeword. */
static void a_leaf_may_end_anywhere_in_a_tile(void **state) {
  (void)state;
  need_the_engine();
  gft_plan_options options = {.preset = "flock", .suite = "flock-sha256", .log_inv_rate = 2};
  options.variant = SMALL_TILES "consumers=4,width=8";
  for (uint64_t lanes = 5; lanes <= 13; lanes++) {
    assert_commits(options, lanes, ROWS, true);
  }
}

static void other_layouts_are_left_to_the_threads(void **state) {
  (void)state;
  need_the_engine();
  gft_plan_options options = {.preset = "binius64", .suite = "b64-blake3", .log_inv_rate = 2};
  options.variant = SMALL_TILES "consumers=4";
  assert_commits(options, 16, many_positions(), true);
  assert_commits(options, 8, ROWS, false); /* the only pass reads the message reversed */
  options.second_buffer = true;
  options.variant = SMALL_TILES "consumers=4,layout=blocked";
  assert_commits(options, 16, many_positions(), false);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blocks_go_round_their_buffers),
      cmocka_unit_test(a_leaf_may_end_anywhere_in_a_tile),
      cmocka_unit_test(other_layouts_are_left_to_the_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
