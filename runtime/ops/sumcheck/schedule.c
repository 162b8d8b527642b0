#include "runtime/ops/sumcheck/schedule.h"

#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/sumcheck/grid.h"

/* `tile_values` is only an upper bound, since the template shrinks tiles where shared memory is
 * short. That is safe: blocks take tiles in turn until none is left. */
static gft_status find_tile_kernel(const gft_plan *plan, const char *name, unsigned rounds,
                                   uint64_t items, TileKernel *found, gft_error *error) {
  TRY(plan_kernel(plan, name, &found->kernel, error));
  unsigned inner = (unsigned)settings_number(plan->variant, "inner", 0);
  unsigned slices = grid_points(expr_degree(plan->request->expr), rounds - inner);
  found->tile_values = found->kernel->entry.block / slices * items << rounds;
  found->block_limit = found->kernel->resident_blocks;
  return GFT_OK;
}

/* A thread takes a cell at a time. */
static gft_status find_bits_kernel(const gft_plan *plan, const char *name, unsigned rounds,
                                   TileKernel *found, gft_error *error) {
  TRY(plan_kernel(plan, name, &found->kernel, error));
  found->tile_values = (uint64_t)found->kernel->entry.block << rounds;
  found->block_limit = found->kernel->resident_blocks;
  return GFT_OK;
}

/* The kernels that read the caller's tables. */
static gft_status find_first_kernels(PassSchedule *schedule, const gft_plan *plan,
                                     gft_error *error) {
  unsigned first = schedule->first_rounds;
  if (plan->request->options.row_bits != 0) {
    TRY(find_bits_kernel(plan, "bits_sums", first, &schedule->first_sums, error));
    return find_bits_kernel(plan, "bits_fold_and_sums", first, &schedule->bits_fold_and_sums,
                            error);
  }
  uint64_t items = settings_number(plan->variant, "items", 1);
  TRY(find_tile_kernel(plan, "first_sums", first, items, &schedule->first_sums, error));
  return find_tile_kernel(plan, "add_and_sums", schedule->later_rounds, 1, &schedule->add_and_sums,
                          error);
}

gft_status sumcheck_schedule(PassSchedule *schedule, const gft_plan *plan, gft_error *error) {
  const char *variant = plan->variant;
  unsigned first = (unsigned)settings_number(variant, "first", 1);
  unsigned later = (unsigned)settings_number(variant, "rounds", 1);
  *schedule = (PassSchedule){
      .first_rounds = first,
      .later_rounds = later,
      .tail_rounds = (unsigned)min_u64(settings_number(variant, "tail", later), MAX_TAIL_ROUNDS),
      .low = multilinear_binds_low(plan->request),
  };
  TRY(find_first_kernels(schedule, plan, error));
  if (settings_is(variant, "fuse", "1")) {
    TRY(find_tile_kernel(plan, "fold_and_sums", later, 1, &schedule->later_sums, error));
  } else {
    TRY(find_tile_kernel(plan, "fold", later, 1, &schedule->fold, error));
    TRY(find_tile_kernel(plan, "later_sums", later, 1, &schedule->later_sums, error));
  }

  if (plan->request->options.eq_weighted) {
    TRY(plan_kernel(plan, "eq_factors", &schedule->eq_factors, error));
  }
  return plan_kernel(plan, "hand_over", &schedule->hand_over, error);
}

ScratchLayout sumcheck_lay_out_scratch(const gft_plan *plan, uint64_t size) {
  const PassSchedule *schedule = plan->state;
  uint64_t bytes = plan->request->field.bytes;

  ScratchLayout layout = {0};
  if (size >> schedule->tail_rounds <= 1) {
    return layout;
  }
  if (schedule->eq_factors != NULL) {
    /* An addition before the first challenge has a later pass sum the whole tables. */
    uint64_t most_cells = size >> min_u64(schedule->first_rounds, schedule->later_rounds);
    layout.pyramid_levels = (floor_log2(most_cells) + 1) / 2;
    layout.pyramids_bytes = round_up(4 * bytes << layout.pyramid_levels, CACHE_LINE);
  }
  /* Binding `low`, all tables have the same gaps, so if one is copied then all are. */
  uint32_t kept = sumcheck_kept_tables(plan->request);
  uint32_t all = (1U << expr_variable_count(plan->request->expr)) - 1;
  layout.copied = schedule->low && kept != 0 ? all : kept;
  layout.copy_bytes = (size >> schedule->first_rounds) * bytes;
  return layout;
}

uint64_t sumcheck_scratch_bytes(const gft_plan *plan, uint64_t size) {
  ScratchLayout layout = sumcheck_lay_out_scratch(plan, min_u64(size, MAX_SIZE));
  return layout.pyramids_bytes + (unsigned)__builtin_popcount(layout.copied) * layout.copy_bytes;
}
