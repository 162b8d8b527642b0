/* Sums the composition over a tile at each point of the grid, which has POINTS points along each
 * dimension. */
#include "templates/common/sum.cu"
#include "templates/sumcheck/tile.cu"

/* The sum at one point, which is reduced only at the end of the pass. */
typedef struct Sum {
  Unreduced products;
  Element others;
} Sum;

/* A digit stands for the element with the same bits, but the last one for infinity, unless it is 1.
 * That makes the first three points free, and the rest products by very short elements. */
DEVICE bool is_infinity(u32 digit) {
  return POINTS > 2 && digit == POINTS - 1;
}

DEVICE bool reaches_infinity(u32 point) {
  u32 infinite_digits = 0;
  UNROLL
  for (u32 dimension = 0; dimension < MAX_PASS_ROUNDS; dimension++) {
    infinite_digits += is_infinity(point % POINTS);
    point /= POINTS;
  }
  return infinite_digits > 0;
}

/* The line through `low` and `high` at a digit; at infinity, its slope. An odd digit goes by way of
 * the even one before it, so that the two share their product. */
DEVICE Element line_at(Element low, Element high, u32 digit) {
  if (digit < 2) {
    return digit == 0 ? low : high;
  }
  Element slope = gf_add(low, high);
  if (POINTS <= 3 || is_infinity(digit)) {
    return slope;
  }
  Element even = gf_zero();
  even.word[0] = (Word)(digit & ~1U);
  Element value = gf_mul_short3_add(slope, even, low);
  return digit % 2 == 0 ? value : gf_add(value, slope);
}

/* The multilinear with these corners, at a point. Where the point is a constant, the compiler drops
 * the corners that it does not need, and shares work between points. */
DEVICE Element multilinear_at(const Element *corners, u32 stride, u32 dimensions, u32 point) {
  Element values[1 << MAX_PASS_ROUNDS];
  UNROLL
  for (u32 corner = 0; corner < 1U << dimensions; corner++) {
    values[corner] = corners[corner * stride];
  }
  UNROLL
  for (u32 left = dimensions; left > 0; left--) {
    UNROLL
    for (u32 pair = 0; pair < 1U << dimensions >> 1; pair++) {
      if (pair < 1U << left >> 1) {
        values[pair] = line_at(values[2 * pair], values[2 * pair + 1], point % POINTS);
      }
    }
    point /= POINTS;
  }
  return values[0];
}

/* At infinity in any dimension, only the composition's terms of the highest degree count. */
DEVICE void add_point(Sum *sum, const Element *variables, bool infinite, const Element *weight) {
#if WEIGHTED
  Element value = infinite && !HOMOGENEOUS ? leading_value(variables) : whole_value(variables);
  sum->products = gf_accumulate(sum->products, value, *weight);
#else
  if (infinite && !HOMOGENEOUS) {
    add_leading(&sum->products, &sum->others, variables);
  } else {
    add_whole(&sum->products, &sum->others, variables);
  }
#endif
}

DEVICE void add_cell(Pass pass, u32 slice, const Element *buffer, u32 cell, Sum *sums) {
  u32 outer = pass.rounds - INNER;
  Element corners[TABLES][1 << INNER];
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    Element values[1 << MAX_PASS_ROUNDS];
    UNROLL
    for (u32 corner = 0; corner < corner_count(pass); corner++) {
      values[corner] = buffer[table_offset(pass, table) + value_offset(pass, corner, cell)];
    }
    UNROLL
    for (u32 corner = 0; corner < 1 << INNER; corner++) {
      corners[table][corner] = multilinear_at(values + corner, 1 << INNER, outer, slice);
    }
  }
  UNROLL
  for (u32 point = 0; point < INNER_POINTS; point++) {
    Element variables[TABLES];
    UNROLL
    for (u32 table = 0; table < TABLES; table++) {
      variables[table] = multilinear_at(corners[table], 1, INNER, point);
    }
    bool infinite = reaches_infinity(point) || reaches_infinity(slice);
    add_point(&sums[point], variables, infinite, buffer + table_offset(pass, TABLES) + cell);
  }
}

DEVICE void add_slice(Pass pass, u32 slice, u32 cells, const Element *buffer, Sum *sums) {
  NO_UNROLL
  for (u32 cell = thread_index() % pass.slice_threads; cell < cells; cell += pass.slice_threads) {
    add_cell(pass, slice, buffer, cell, sums);
  }
}

/* Where the code stays small, each slice gets a copy of its own with the points as constants. */
DEVICE void add_tile(Pass pass, u32 cells, const Element *buffer, Sum *sums) {
  u32 own = thread_index() / pass.slice_threads;
#if SPECIALISE
#define SLICE_CASE(slice)                                                                          \
  case slice:                                                                                      \
    if ((slice) < pass.slices) {                                                                   \
      add_slice(pass, slice, cells, buffer, sums);                                                 \
    }                                                                                              \
    break;
  switch (own) { SLICE_CASES }
#else
  add_slice(pass, own, cells, buffer, sums);
#endif
}

/* Adds the block's sums to the totals. They go through shared memory so that the atomics of a warp
 * touch adjacent words. */
DEVICE void add_to_totals(Pass pass, const Sum *sums, Element *shared, Totals *totals) {
  UNROLL
  for (u32 point = 0; point < INNER_POINTS; point++) {
    Element sum = warp_sum(gf_reduce_add(sums[point].products, sums[point].others));
    if (thread_index() % WARP == 0) {
      shared[thread_index() / WARP * INNER_POINTS + point] = sum;
    }
  }
  block_barrier();
  u32 warps = pass.slice_threads / WARP;
  for (u32 word = thread_index(); word < pass.slices * INNER_POINTS * ELEMENT_WORDS;
       word += pass_threads(pass)) {
    u32 point = word / ELEMENT_WORDS;
    const Element *first = shared + point / INNER_POINTS * warps * INNER_POINTS;
    u64 total = 0;
    for (u32 warp = 0; warp < warps; warp++) {
      total ^= first[warp * INNER_POINTS + point % INNER_POINTS].word[word % ELEMENT_WORDS];
    }
    atomic_xor64(&totals->words[word], total);
  }
}
