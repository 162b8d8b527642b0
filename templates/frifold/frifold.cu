/* A warp folds a tile of WARP ITEMS neighbours, through all of a launch's steps. It reads them from
 * the word once, and hands each step's results to the next through shared memory.
 *
 * Twiddles are linear in a pair's number, whose bits are, from the top:
 *
 *   | the tile | which of the thread's pairs | the lane |
 *
 * Each step has one bit fewer: first of the middle part, and then of the lane. */
#include "templates/common/sum.cu"
#include "templates/common/unpack.cu"
#include "templates/frifold/arguments.h"

enum {
  LOG_WARP = 5,
  PAIRS = ITEMS / 2,
  TILE = WARP * ITEMS
};

typedef struct Folder {
  const FrifoldArguments *arguments;
  u32 lane;
  Element of_lane;     /* the twiddle of the lane's number */
  Element of_lane_bit; /* and of two to that number */
} Folder;

/* The twiddle of a number that has only bits from `first` to below `end`. */
DEVICE Element add_twiddles(const FrifoldArguments *arguments, u32 number, u32 first, u32 end) {
  Element sum = gf_zero();
  UNROLL
  for (u32 bit = first; bit < end; bit++) {
    if (number >> bit & 1) {
      sum = gf_add(sum, unpack_element(arguments->twiddles, bit));
    }
  }
  return sum;
}

/* The twiddle of a number that the whole warp shares: each lane looks at one bit. */
DEVICE Element shared_twiddle(const Folder *folder, u32 number) {
  return warp_sum(number >> folder->lane & 1 ? folder->of_lane_bit : gf_zero());
}

/* Folds the first `count` elements of `from`, a tile's at this step. Result i WARP + lane goes to
 * folded[i]; those past count / 2 mean nothing. */
DEVICE void fold_step(const Folder *folder, Element *folded, const Element *from, u32 count,
                      u32 tile, u32 step) {
  const FrifoldArguments *arguments = folder->arguments;
  Element seconds[PAIRS];
  UNROLL
  for (u32 i = 0; i * WARP < TILE / 2 >> step; i++) {
    const Element *pair = from + (2 * (i * WARP + folder->lane) & (count - 1));
    folded[i] = pair[0];
    seconds[i] = pair[1];
  }
  Element start = gf_add(shared_twiddle(folder, tile * (TILE / 2 >> step)), folder->of_lane);
  start = gf_add(start, unpack_element(arguments->offsets, step));
  UNROLL
  for (u32 i = 0; i * WARP < TILE / 2 >> step; i++) {
    Element factor = gf_add(start, add_twiddles(arguments, i * WARP, LOG_WARP, 2 * LOG_WARP));
    Element v = gf_add(folded[i], seconds[i]);
    folded[i] = arguments->ones >> step & 1 ? v : gf_mul_add(v, factor, folded[i]);
  }
}

/* Passes the `count` results of a step to the next. */
DEVICE void hand_on(const Folder *folder, Element *shared, const Element *folded, u32 count) {
  warp_barrier();
  UNROLL
  for (u32 i = 0; i * WARP < count; i++) {
    shared[i * WARP + folder->lane] = folded[i];
  }
  warp_barrier();
}

DEVICE void fold_tile(const Folder *folder, Element *shared, u32 tile) {
  const FrifoldArguments *arguments = folder->arguments;
  u32 count = arguments->count < TILE ? (u32)arguments->count : TILE;
  Element folded[PAIRS];
  fold_step(folder, folded, (const Element *)arguments->word + (u64)tile * TILE, count, tile, 0);
  UNROLL
  for (u32 step = 1; step < FRIFOLD_LAUNCH_STEPS; step++) {
    if (step < arguments->steps) {
      hand_on(folder, shared, folded, TILE >> step);
      fold_step(folder, folded, shared, TILE >> step, tile, step);
    }
  }
  count >>= arguments->steps;
  Element *out = (Element *)arguments->out + (u64)tile * count;
  UNROLL
  for (u32 i = 0; i < PAIRS; i++) {
    if (i * WARP + folder->lane < count) {
      out[i * WARP + folder->lane] = gf_mul(folded[i], unpack_element(arguments->scale, 0));
    }
  }
}

DEVICE void frifold(const FrifoldArguments *arguments) {
  u32 lane = thread_index() % WARP;
  u32 warp = thread_index() / WARP;
  Folder folder = {arguments, lane, add_twiddles(arguments, lane, 0, LOG_WARP),
                   unpack_element(arguments->twiddles, lane)};
  Element *shared = (Element *)shared_memory() + warp * (TILE / 2);
  NO_UNROLL
  for (u32 tile = block_index() * (BLOCK / WARP) + warp; (u64)tile * TILE < arguments->count;
       tile += block_count() * (BLOCK / WARP)) {
    fold_tile(&folder, shared, tile);
  }
}
