/* Which bits of a position each pass of a prime field's transform takes, and which of those each of
 * its steps holds in registers. templates/prime_ntt/passes.cu has the picture. */
#ifndef RUNTIME_OPS_PRIME_NTT_SCHEDULE_H
#define RUNTIME_OPS_PRIME_NTT_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

#include "templates/prime_ntt/arguments.h"

enum {
  MAX_POSITION_BITS = 32,
  MAX_THREAD_BITS = 10,
  MAX_PRIME_PASSES = 8
};

/* What a variant fixes. Each is a log. */
typedef struct Geometry {
  unsigned tile_bits;
  unsigned radix_bits;
  unsigned run_bits; /* of adjacent elements */
  unsigned sector_bits;
  unsigned table_bits;
} Geometry;

/* One transform, from one array to another. Coefficients are always in natural order. */
typedef struct Sweep {
  uint64_t lanes;
  unsigned layers;
  unsigned log_copies; /* the source stands for this many copies of itself, end to end */
  bool inverse;
  bool natural; /* the order of the evaluations */
  uint64_t coset;
} Sweep;

/* A bit of an index is a mask, with a position in its low half and a lane in its high half. A
 * register bit that a short transform has no use for is zero, and repeats the thread's work. */
typedef uint64_t IndexBit;

typedef struct StepPlan {
  unsigned layers;
  unsigned low_layer;                 /* the position bit of its lowest layer */
  IndexBit registers[MAX_RADIX_BITS]; /* the layers' are the last */
  IndexBit threads[MAX_THREAD_BITS];
} StepPlan;

typedef struct PassPlan {
  bool source_reversed; /* the address of a position is its bits' reverse */
  bool target_reversed;
  uint64_t rows; /* the position bits that it transforms */
  uint64_t tile; /* every index bit that varies within a tile */
  unsigned step_count;
  StepPlan steps[MAX_STEPS];
} PassPlan;

/* Returns the number of passes. Only the first can change the order, and so not work in place,
 * unless it is the only one. */
unsigned schedule_sweep(PassPlan passes[MAX_PRIME_PASSES], const Sweep *sweep, Geometry geometry);

/* The XOR of the words that the set bits of `index` pick. */
static inline uint64_t combine_bits(const uint64_t *words, uint64_t index) {
  uint64_t sum = 0;
  for (; index != 0; index &= index - 1) {
    sum ^= words[__builtin_ctzll(index)];
  }
  return sum;
}

static inline uint64_t low_mask(unsigned bits) {
  return (UINT64_C(1) << bits) - 1;
}

static inline unsigned count_bits(uint64_t mask) {
  return (unsigned)__builtin_popcountll(mask);
}

static inline uint64_t reverse_position(uint64_t position, unsigned bits) {
  uint64_t reverse = 0;
  for (unsigned bit = 0; bit < bits; bit++) {
    reverse = reverse << 1 | (position >> bit & 1);
  }
  return reverse;
}

#endif
