#include "runtime/ops/ntt/prefetch.h"

#include "base/numbers.h"

enum {
  RUN_ALIGNMENT = 16,
  LEAST_ROW_BITS = 4 /* as many neighbours divide their rows as leaves each 2^this */
};

/* The runs that a tile sends for, in natural order. */
static Prefetch natural_runs(const Pass *pass, unsigned row_bits) {
  unsigned widest = row_bits - (unsigned)min_u64(row_bits, LEAST_ROW_BITS);
  unsigned whole = ceiling_log2(pass->column_tiles);
  if (whole <= widest) { /* the neighbours span the matrix, so a tile's rows adjoin */
    uint64_t elements = pass->columns << (row_bits - whole);
    return (Prefetch){.neighbour_bits = whole, .runs = 1, .run_length = (uint32_t)elements};
  }
  unsigned even_bits = (unsigned)__builtin_ctzll(pass->columns);
  if (even_bits <= pass->column_bits) {
    return (Prefetch){0};
  }
  unsigned neighbour_bits = (unsigned)min_u64(even_bits - pass->column_bits, widest);
  return (Prefetch){.neighbour_bits = neighbour_bits,
                    .runs = 1U << (row_bits - neighbour_bits),
                    .run_bits = pass->column_bits,
                    .run_length = 1U << (neighbour_bits + pass->column_bits)};
}

/* The runs that a tile sends for, in whichever layout the pass reads. */
static Prefetch runs(const Pass *pass, unsigned tile_bits) {
  const Layout *from = &pass->from;
  unsigned row_bits = tile_bits - pass->column_bits;
  if ((from->row_mask + 1) >> row_bits == 0) { /* rows repeat within a tile */
    return (Prefetch){0};
  }
  if (from->reversed_bits != 0) { /* each column is in one piece */
    return (Prefetch){.runs = 1U << pass->column_bits, .run_length = 1U << row_bits};
  }
  if (from->raised_bits != 0) { /* blocked: the tile is one piece, if blocked for this pass */
    bool own = pass->column_tiles == 1U << from->raised_bits && from->lowered_bits == row_bits;
    return (Prefetch){.runs = own, .run_length = 1U << tile_bits};
  }
  return natural_runs(pass, row_bits);
}

Prefetch prefetch_plan(const Pass *pass, const Tiling *tiling, unsigned element_bytes) {
  if (tiling->prefetch_bytes == 0 || element_bytes % RUN_ALIGNMENT != 0) {
    return (Prefetch){0};
  }
  Prefetch prefetch = runs(pass, tiling->tile_bits);
  prefetch.distance = tiling->prefetch_bytes / element_bytes >> tiling->tile_bits;
  return prefetch;
}
