#include "tests/support/transforms.h"

#include "base/numbers.h"
#include "runtime/core/verify.h"
#include "runtime/ops/ntt/schedule.h"

#include <stdio.h>

gft_plan *transform_relaunch(const gft_plan *plan, gft_plan_options options, Random *random) {
  gft_plan changed = *plan;
  Tiling tiling = tiling_from_variant(plan->variant);
  snprintf(changed.variant, sizeof changed.variant,
           "tile=%u,layers=%u,twiddles=%s,short=%s,width=%s,passes=%s,split=%s,layout=%s,"
           "load=%s,prefetch=%s",
           1U << tiling.tile_bits, tiling.window_bits,
           tiling.stored_twiddles ? "stored" : "computed",
           tiling.short_twiddles ? PICK(random, "yes", "yes", "no") : "no",
           PICK(random, "4", "4", "8", "16"), PICK(random, "fewest", "more"),
           PICK(random, "early", "late"), PICK(random, "natural", "blocked"),
           tiling.async_loads ? "async" : "direct", PICK(random, "0", "128"));
  gft_plan *made = NULL;
  ASSERT_OK(plan_reshape(&made, &changed, &options, &test_error));
  return made;
}

gft_plan_options transform_random_shape(const gft_plan *plan, Random *random) {
  static const uint64_t LANES[] = {1, 1, 2, 3, 4, 7, 32, 46, 128, 1001};
  gft_plan_options options = plan->request->options;
  const Transform *transform = plan->request->detail;
  unsigned degree = plan->request->field.degree;
  options.lanes = LANES[random_next(random) % COUNT_OF(LANES)];
  options.lanes = transform->reversed ? 1U << floor_log2(options.lanes) : options.lanes;
  uint64_t most = min_u64((test_on_gpu() ? 15 : 14) - floor_log2(options.lanes), degree);
  uint64_t layers = 1 + max_u64(random_next(random) % most, random_next(random) % most);
  uint64_t skip = min_u64(random_next(random) % (layers + 1), random_next(random) % (layers + 1));
  options.second_buffer = 1;
  options.size = options.lanes << layers;
  if (options.preset != NULL) {
    options.log_inv_rate = min_u64(max_u64(skip, 1), MAX_LOG_INV_RATE);
    options.size >>= options.log_inv_rate;
  } else {
    options.skip = skip;
    options.log_domain = min_u64(layers + random_next(random) % 3 * 7, degree);
  }
  return options;
}

void assert_random_shapes_right(const char *operation, gft_plan_options options, const char *pins,
                                int count) {
  static Random random = {1};
  options.variant = pins;
  gft_plan *plan = test_plan(operation, options);
  for (int i = 0; i < count; i++) {
    gft_plan *other = transform_relaunch(plan, transform_random_shape(plan, &random), &random);
    ASSERT_OK(verify_plan(other, random_next(&random), &test_error));
    gft_plan_free(other);
  }
  gft_plan_free(plan);
}
