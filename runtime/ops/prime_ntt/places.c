#include "runtime/ops/prime_ntt/places.h"

#include "base/numbers.h"

enum {
  INDEX_BITS = 64,
  BANKS_BYTES = 128 /* shared memory serves this much at once, if no two words share a bank */
};

/* Whether giving a bit this bank would make two threads meet in one, in a step where that bit tells
 * neighbours apart. Banks add up by XOR, and the bits that have none yet are zero. */
static bool conflicts(const StepPlan *step, unsigned bank_bits, const uint64_t *offsets,
                      IndexBit bit, uint64_t bank) {
  uint64_t banks[MAX_THREAD_BITS];
  bool among = false;
  for (unsigned i = 0; i < bank_bits; i++) {
    banks[i] = combine_bits(offsets, step->threads[i]) & low_mask(bank_bits);
    among = among || step->threads[i] == bit;
  }
  for (uint64_t thread = 0; among && thread >> bank_bits == 0; thread++) {
    if (combine_bits(banks, thread) == bank) {
      return true;
    }
  }
  return false;
}

/* The first bank that makes no conflict, or else 0. */
static uint64_t choose_bank(const PassPlan *plan, unsigned bank_bits, const uint64_t *offsets,
                            IndexBit bit) {
  for (uint64_t bank = 0; bank >> bank_bits == 0; bank++) {
    unsigned step = 0;
    while (step < plan->step_count &&
           !conflicts(&plan->steps[step], bank_bits, offsets, bit, bank)) {
      step++;
    }
    if (step == plan->step_count) {
      return bank;
    }
  }
  return 0;
}

/* Gives each index bit of the tile an offset in shared memory, in elements. The first step's
 * neighbours lie side by side, and each other bit has an address bit of its own and a bank. */
static void lay_out_shared(const PassSetting *setting, uint64_t offsets[INDEX_BITS]) {
  const PassPlan *plan = setting->plan;
  unsigned bank_bits = floor_log2(BANKS_BYTES / setting->field->bytes);
  unsigned next = 0;
  for (; next < bank_bits; next++) {
    offsets[floor_log2(plan->steps[0].threads[next])] = UINT64_C(1) << next;
  }
  for (unsigned i = 0; i < INDEX_BITS; i++) {
    IndexBit bit = UINT64_C(1) << i;
    if ((plan->tile & bit) != 0 && offsets[i] == 0) {
      offsets[i] = UINT64_C(1) << next++ | choose_bank(plan, bank_bits, offsets, bit);
    }
  }
}

static ArrayView view_of(const PassSetting *setting, bool reversed, const StepPlan *step,
                         unsigned position_bits) {
  const Sweep *sweep = setting->sweep;
  ArrayView view = {.position_mask = (uint32_t)low_mask(position_bits),
                    .reversed_bits = reversed ? sweep->layers : 0};
  for (unsigned i = 0; i < MAX_RADIX_BITS; i++) {
    uint64_t position =
        reversed ? reverse_position(step->registers[i], sweep->layers) : step->registers[i];
    view.strides[i] = position * sweep->lanes * setting->field->bytes;
  }
  return view;
}

static unsigned lowest_bit_or(uint64_t mask, unsigned fallback) {
  return mask != 0 ? (unsigned)__builtin_ctzll(mask) : fallback;
}

/* Tiles are numbered in the order of the target's addresses. Their bits lie in two runs at most. */
static TileWalk walk_of(const PassSetting *setting) {
  const PassPlan *plan = setting->plan;
  uint64_t between = places_between_tiles(setting);
  uint64_t address =
      plan->target_reversed ? reverse_position(between, setting->sweep->layers) : between;
  uint64_t high_run = address & (address + (address & (~address + 1)));
  unsigned lane_bits = count_bits(plan->tile >> MAX_POSITION_BITS);
  return (TileWalk){
      .low_bits = count_bits(address ^ high_run),
      .low_shift = lowest_bit_or(address, 0),
      .high_shift = lowest_bit_or(high_run, 0),
      .block_shift =
          lowest_bit_or(between & ~low_mask(lowest_bit_or(plan->rows, 0)), MAX_POSITION_BITS),
      .lane_bits = lane_bits,
      .lane_chunks = (uint32_t)divide_up(setting->sweep->lanes, UINT64_C(1) << lane_bits),
  };
}

static void write_step(const PassSetting *setting, const StepPlan *plan, const uint64_t *offsets,
                       Step *step, ThreadPlace *places) {
  unsigned thread_bits = setting->geometry.tile_bits - setting->geometry.radix_bits;
  unsigned bytes = setting->field->bytes;
  uint64_t twiddles[MAX_THREAD_BITS] = {0};
  for (unsigned i = 0, count = 0; i < thread_bits; i++) {
    twiddles[i] = numbers_blocks(plan, plan->threads[i]) ? UINT64_C(1) << count++ : 0;
  }
  for (uint64_t thread = 0; thread >> thread_bits == 0; thread++) {
    uint64_t index = combine_bits(plan->threads, thread);
    places[thread] = (ThreadPlace){
        .shared = (uint32_t)combine_bits(offsets, index) * bytes,
        .position = (uint32_t)index,
        .lane = (uint32_t)(index >> MAX_POSITION_BITS),
        .twiddle = (uint32_t)combine_bits(twiddles, thread),
    };
  }
  step->layers = plan->layers;
  for (unsigned i = 0; i < MAX_RADIX_BITS; i++) {
    step->shared[i] = (uint32_t)combine_bits(offsets, plan->registers[i]) * bytes;
  }
}

void places_write(const PassSetting *setting, PrimePassArguments *arguments, ThreadPlace *places) {
  const PassPlan *plan = setting->plan;
  unsigned position_bits = setting->sweep->layers + setting->sweep->log_copies;
  *arguments = (PrimePassArguments){
      .source = view_of(setting, plan->source_reversed, &plan->steps[0], position_bits),
      .target = view_of(setting, plan->target_reversed, &plan->steps[plan->step_count - 1],
                        position_bits),
      .lanes = setting->sweep->lanes,
      .walk = walk_of(setting),
      .step_count = plan->step_count,
  };
  uint64_t offsets[INDEX_BITS] = {0};
  lay_out_shared(setting, offsets);
  unsigned thread_bits = setting->geometry.tile_bits - setting->geometry.radix_bits;
  for (size_t i = 0; i < plan->step_count; i++) {
    write_step(setting, &plan->steps[i], offsets, &arguments->steps[i],
               places + (i << thread_bits));
  }
}
