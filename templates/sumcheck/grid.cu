/* Sums the composition over a tile at each point of the grid, which has POINTS points along each
 * dimension. */
#include "templates/common/unpack.cu"
#include "templates/sumcheck/tile.cu"

/* The sum at one point, which is reduced only at the end of the pass. */
typedef struct Sum {
  Unreduced products;
  Element others;
} Sum;

DEVICE void clear_sums(Pass pass, Sum *sums) {
  UNROLL
  for (u32 point = 0; point < pass.points; point++) {
    sums[point].products = gf_unreduced_zero();
    sums[point].others = gf_zero();
  }
}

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
  Element value = gf_mul_short3_add(slope, gf_enter(even), low);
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

/* Adds a cell to the sums of a slice. `corners` has each table's over the slice's `inner`
 * dimensions. */
DEVICE void add_corners(Pass pass, const PassArguments *arguments, u32 slice, u32 inner,
                        const Element *corners, const Element *weight, Sum *sums) {
  UNROLL
  for (u32 point = 0; point < pass.points; point++) {
    Element variables[TABLES + SCALARS];
    UNROLL
    for (u32 i = 0; i < TABLES + SCALARS; i++) {
      variables[i] = i < TABLES ? multilinear_at(corners + (i << inner), 1, inner, point)
                                : gf_enter(unpack_element(arguments->constants, i - TABLES));
    }
    bool infinite = reaches_infinity(point) || reaches_infinity(slice);
    add_point(&sums[point], variables, infinite, weight);
  }
}

DEVICE void add_cell(Pass pass, const PassArguments *arguments, u32 slice, const Element *buffer,
                     u32 cell, Sum *sums) {
  u32 outer = pass.rounds - INNER;
  Element corners[TABLES << INNER];
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    Element values[1 << MAX_PASS_ROUNDS];
    UNROLL
    for (u32 corner = 0; corner < corner_count(pass); corner++) {
      values[corner] = buffer[table_offset(pass, table) + value_offset(pass, corner, cell)];
    }
    UNROLL
    for (u32 corner = 0; corner < 1 << INNER; corner++) {
      corners[table << INNER | corner] = multilinear_at(values + corner, 1 << INNER, outer, slice);
    }
  }
  add_corners(pass, arguments, slice, INNER, corners, buffer + table_offset(pass, TABLES) + cell,
              sums);
}

DEVICE void add_slice(Pass pass, const PassArguments *arguments, u32 slice, u32 cells,
                      const Element *buffer, Sum *sums) {
  NO_UNROLL
  for (u32 cell = thread_index() % pass.slice_threads; cell < cells; cell += pass.slice_threads) {
    add_cell(pass, arguments, slice, buffer, cell, sums);
  }
}

/* Where the code stays small, each slice gets a copy of its own with the points as constants. */
DEVICE void add_tile(Pass pass, const PassArguments *arguments, const Element *buffer, Sum *sums) {
  u32 cells = filled_cells(pass, arguments);
  u32 own = thread_index() / pass.slice_threads;
#if SPECIALISE
#define SLICE_CASE(slice)                                                                          \
  case slice:                                                                                      \
    if ((slice) < pass.slices) {                                                                   \
      add_slice(pass, arguments, slice, cells, buffer, sums);                                      \
    }                                                                                              \
    break;
  switch (own) { SLICE_CASES }
#else
  add_slice(pass, arguments, own, cells, buffer, sums);
#endif
}
