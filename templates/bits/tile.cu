/* What `rowmap` and `colsums` share: both map vectors of DEPTH bits to elements, by DEPTH weights.
 * In `rowmap` a vector is a piece of a row, and in `colsums` a piece of a column.
 *
 * A block keeps a tile of VECTORS vectors in shared memory, word by word:
 *
 *                 thread 0, 1, ... of item 0 | of item 1 | ...  padding
 *       word 0    . . . . . . . . . . . . . . . . . . . . . . . . . .
 *       word 1    . . . . . . . . . . . . . . . . . . . . . . . . . .
 *
 * The file of each `method` defines:
 *
 *   weight_slot(map, bit)     where a thread writes the weight of a bit
 *   complete_map(map)         the whole block, once the weights are written
 *   apply_map(map, vector)    the whole warp, on vectors that lie side by side; it may change them
 */
#include "templates/bits/arguments.h"
#include "templates/multilinear/weights.cu"

enum {
  VECTOR_WORDS = DEPTH / 32,
  ITEMS = 32 / VECTOR_WORDS, /* a thread's vectors, which have 32 words in all */
  VECTORS = ITEMS * BLOCK,
  PITCH = VECTORS + 8 /* four words of eight vectors lie in different banks */
};

typedef struct Shared {
  Element map[MAP_ELEMENTS];
  Element tile_weights[MAX_BLOCK_TILES];
  ALIGNED(16) u32 tile[VECTOR_WORDS * PITCH];
} Shared;

static_assert(sizeof(Shared) == SHARED_BYTES, "mapping.lua must agree");

/* The tiles from `first` up to `end`. */
typedef struct Span {
  u64 first;
  u64 end;
} Span;

DEVICE Span share_of(u64 tiles, u32 part, u32 parts) {
  u64 each = (tiles + parts - 1) / parts;
  Span span = {part * each, (part + 1) * each < tiles ? (part + 1) * each : tiles};
  return span;
}

/* Eq at an index is its value at the low bits, which number a place in a tile, times its value at
 * the tile's number. This writes the latter for a span. `point` starts at the tile's variables. */
DEVICE void share_tile_weights(Shared *shared, Span span, const u64 *point, u32 variables) {
  NO_UNROLL
  for (u64 tile = span.first + thread_index(); tile < span.end; tile += BLOCK) {
    shared->tile_weights[tile - span.first] = eq_weight(point, variables, tile);
  }
}
