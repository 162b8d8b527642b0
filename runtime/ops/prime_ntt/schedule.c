#include "runtime/ops/prime_ntt/schedule.h"

#include "base/numbers.h"

typedef struct Scheduler {
  const Sweep *sweep;
  Geometry geometry;
  unsigned lane_bits; /* that number the lanes */
} Scheduler;

/* The position bit with the rank-th shortest stride. */
static IndexBit by_stride(const Scheduler *scheduler, bool reversed, unsigned rank) {
  return UINT64_C(1) << (reversed ? scheduler->sweep->layers - 1 - rank : rank);
}

/* The position bits whose strides are below 2^bits elements. */
static uint64_t closer_than(const Scheduler *scheduler, bool reversed, unsigned bits) {
  uint64_t mask = 0;
  for (unsigned rank = 0; rank + scheduler->lane_bits < bits && rank < scheduler->sweep->layers;
       rank++) {
    mask |= by_stride(scheduler, reversed, rank);
  }
  return mask;
}

/* Lanes share their twiddles, so a tile takes as many as it can without much overhang. */
static unsigned choose_lane_bits(const Scheduler *scheduler, unsigned rows) {
  const Geometry *geometry = &scheduler->geometry;
  uint64_t lanes = scheduler->sweep->lanes;
  uint64_t bits =
      min_u64(scheduler->lane_bits, geometry->tile_bits - max_u64(rows, geometry->radix_bits));
  while (bits > geometry->run_bits && round_up(lanes, UINT64_C(1) << bits) > lanes + lanes / 8) {
    bits--;
  }
  uint64_t position_bits = max_u64(scheduler->sweep->layers, geometry->radix_bits);
  return (unsigned)(geometry->tile_bits - min_u64(geometry->tile_bits - bits, position_bits));
}

/* The rows, the lanes, and then the positions that lie closest together in the source. */
static uint64_t choose_tile(const Scheduler *scheduler, const PassPlan *pass) {
  unsigned lane_bits = choose_lane_bits(scheduler, count_bits(pass->rows));
  uint64_t tile = pass->rows | low_mask(lane_bits) << MAX_POSITION_BITS;
  for (unsigned rank = 0;
       rank < scheduler->sweep->layers && count_bits(tile) < scheduler->geometry.tile_bits;
       rank++) {
    tile |= by_stride(scheduler, pass->source_reversed, rank);
  }
  return tile;
}

/* Gives the registers a step's layers and the positions of the longest strides, and gives the
 * threads the rest, from the shortest stride up. */
static StepPlan make_step(const Scheduler *scheduler, const PassPlan *pass, bool reversed,
                          unsigned low_layer, unsigned layers) {
  StepPlan step = {.layers = layers, .low_layer = low_layer};
  unsigned spare = scheduler->geometry.radix_bits - layers;
  uint64_t rest = pass->tile & ~(low_mask(layers) << low_layer);
  for (unsigned i = 0; i < layers; i++) {
    step.registers[spare + i] = UINT64_C(1) << (low_layer + i);
  }
  for (unsigned rank = scheduler->sweep->layers; spare > 0 && rank-- > 0;) {
    IndexBit bit = by_stride(scheduler, reversed, rank);
    if ((rest & bit) != 0) {
      step.registers[--spare] = bit;
      rest ^= bit;
    }
  }
  unsigned count = 0;
  for (IndexBit bit = UINT64_C(1) << MAX_POSITION_BITS; (rest & bit) != 0; bit *= 2) {
    step.threads[count++] = bit;
  }
  for (unsigned rank = 0; rank < scheduler->sweep->layers; rank++) {
    IndexBit bit = by_stride(scheduler, reversed, rank);
    if ((rest & bit) != 0) {
      step.threads[count++] = bit;
    }
  }
  return step;
}

/* Whether a warp would touch parts of sectors, if it moved an array while it holds these layers. */
static bool splits_sectors(const Scheduler *scheduler, bool reversed, const StepPlan *step) {
  uint64_t layers = low_mask(step->layers) << step->low_layer;
  return (layers & closer_than(scheduler, reversed, scheduler->geometry.sector_bits)) != 0;
}

/* The highest layers are the ones that may not fill a step. Steps with no layers serve only to load
 * or store whole sectors. */
static void choose_steps(const Scheduler *scheduler, PassPlan *pass) {
  unsigned most = scheduler->geometry.radix_bits;
  unsigned rows = count_bits(pass->rows);
  unsigned count = (unsigned)divide_up(rows, most);
  for (unsigned i = 0; i < count; i++) {
    unsigned below = (scheduler->sweep->inverse ? i : count - 1 - i) * most;
    unsigned low_layer = (unsigned)__builtin_ctzll(pass->rows) + below;
    unsigned layers = (unsigned)min_u64(most, rows - below);
    StepPlan step = make_step(scheduler, pass, pass->source_reversed, low_layer, layers);
    if (i == 0 && splits_sectors(scheduler, pass->source_reversed, &step)) {
      pass->steps[pass->step_count++] = make_step(scheduler, pass, pass->source_reversed, 0, 0);
    }
    if (pass->step_count > 0) {
      step = make_step(scheduler, pass, pass->target_reversed, low_layer, layers);
    }
    pass->steps[pass->step_count++] = step;
  }
  if (count == 0 ||
      splits_sectors(scheduler, pass->target_reversed, &pass->steps[pass->step_count - 1])) {
    pass->steps[pass->step_count++] = make_step(scheduler, pass, pass->target_reversed, 0, 0);
  }
}

/* A pass's share of the layers that are left: about equal, and in whole steps if it can be. */
static unsigned share_of(unsigned left, unsigned passes, unsigned most, unsigned later_most,
                         unsigned radix_bits) {
  uint64_t share = round_up(left / passes, radix_bits);
  share = share <= most ? share : most / radix_bits * radix_bits;
  return (unsigned)min_u64(max_u64(share, left > later_most ? left - later_most : 1),
                           left - (passes - 1));
}

unsigned schedule_sweep(PassPlan passes[MAX_PRIME_PASSES], const Sweep *sweep, Geometry geometry) {
  Scheduler scheduler = {sweep, geometry, ceiling_log2(sweep->lanes)};
  /* A tile needs columns to make its runs, unless its rows lie side by side themselves. */
  unsigned strided = geometry.tile_bits - geometry.run_bits;
  unsigned adjacent =
      geometry.tile_bits - (unsigned)min_u64(geometry.run_bits, scheduler.lane_bits);
  unsigned lowest_most = sweep->natural && sweep->layers > adjacent ? strided : adjacent;
  unsigned left = sweep->layers;
  unsigned count = 1 + (left > lowest_most ? (unsigned)divide_up(left - lowest_most, strided) : 0);
  for (unsigned i = 0; i < count; i++) {
    unsigned later = count - 1 - i;
    unsigned layers = later == 0
                          ? left
                          : share_of(left, later + 1, strided, lowest_most + (later - 1) * strided,
                                     geometry.radix_bits);
    left -= layers;
    PassPlan *pass = &passes[sweep->inverse ? later : i];
    *pass = (PassPlan){.target_reversed = sweep->natural && !sweep->inverse,
                       .rows = low_mask(layers) << left};
    pass->source_reversed =
        pass == passes ? sweep->natural && sweep->inverse : pass->target_reversed;
    pass->tile = choose_tile(&scheduler, pass);
    choose_steps(&scheduler, pass);
  }
  return count;
}
