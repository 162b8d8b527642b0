#include "base/numbers.h"
#include "runtime/core/verify.h"
#include "runtime/ops/ntt/passes.h"
#include "tests/support/transforms.h"

static const gft_plan_options FLOCK = {.size = 2, .preset = "flock", .log_inv_rate = 1};
static const gft_plan_options BINIUS = {.size = 2, .preset = "binius64", .log_inv_rate = 1};

static void every_tiling_matches_the_reference_at_random_shapes(void **state) {
  (void)state;
  static const char *const TILINGS[] = {
      "tile=1024,layers=3,twiddles=stored,load=direct",
      "tile=2048,layers=5,twiddles=computed,load=async",
      "tile=4096,layers=4,twiddles=computed,load=async,unroll=no",
      "tile=8192,layers=3,twiddles=computed,load=direct",
  };
  const gft_plan_options problems[] = {{.size = 2}, {.size = 2, .inverse = 1}, FLOCK, BINIUS};
  for (size_t i = 0; i < COUNT_OF(problems); i++) {
    for (size_t j = 0; j < COUNT_OF(TILINGS); j++) {
      bool fits = j < 3 || device_info(test_context()->device)->max_shared_bytes > 160000;
      if (fits && ((i + j) % 2 == 0 || j == 0)) {
        const char *operation = problems[i].preset != NULL ? "encode" : "ntt";
        assert_random_shapes_right(operation, problems[i], TILINGS[j], 16);
      }
    }
  }
}

/* With 7 or 8 layers to a pass, each form of this tile occurs, first and last. */
static void unrolled_passes_match_the_reference(void **state) {
  (void)state;
  static const struct {
    uint64_t lanes;
    unsigned layers;
  } SHAPES[] = {{4, 8}, {8, 7}, {46, 8}, {11, 7}, {1, 15}};
  Random random = {4};
  const gft_plan_options problems[] = {{.size = 2}, {.size = 2, .inverse = 1}, BINIUS};
  for (size_t i = 0; i < COUNT_OF(problems); i++) {
    gft_plan_options options = problems[i];
    options.variant = "tile=1024,layers=4,unroll=yes";
    gft_plan *plan = test_plan(options.preset != NULL ? "encode" : "ntt", options);
    ASSERT_OK(verify_awkward_shapes(plan, SIZE_MAX, &test_error));
    size_t unrolled = 0;
    for (size_t j = 0; j < 3 * COUNT_OF(SHAPES); j++) {
      options.lanes =
          options.preset != NULL ? 1U << floor_log2(SHAPES[j / 3].lanes) : SHAPES[j / 3].lanes;
      options.skip = options.preset != NULL ? 0 : j % 2;
      options.size = options.lanes << (SHAPES[j / 3].layers + options.skip);
      gft_plan *other = transform_relaunch(plan, options, &random);
      const Passes *passes = other->state;
      unrolled += strcmp(passes->kernels[0]->entry.name, "pass_any") != 0;
      ASSERT_OK(verify_plan(other, j, &test_error));
      gft_plan_free(other);
    }
    assert_true(unrolled > 0);
    gft_plan_free(plan);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_tiling_matches_the_reference_at_random_shapes),
      cmocka_unit_test(unrolled_passes_match_the_reference),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
