/* Adds up, for each column of bits, the weights of the rows in which it is set.
 *
 * A tile is DEPTH rows of VECTORS columns. Each thread transposes one square of it, so that the
 * columns become the vectors of tile.cu. A block keeps to its columns, and goes down a span of
 * tiles:
 *
 *       tile 0    block 0 | block 1 | block 2
 *       tile 1    block 0 | block 1 | block 2
 *       tile 2    block 3 | block 4 | block 5
 *
 * Stored weights need a new map for each tile. With eq, one map serves them all, and its results
 * are multiplied by the tile's weight. */
#include "templates/bits/square.cu"

enum {
  SQUARES_ACROSS = VECTORS / 32
};

/* Column c of the square number s across is the vector c SQUARES_ACROSS + s, so that a warp's
 * stores fall in different banks. */
DEVICE u32 column_of(u32 vector) {
  return vector % SQUARES_ACROSS * 32 + vector / SQUARES_ACROSS;
}

DEVICE u64 own_matrix(const ColsumsArguments *arguments) {
  return block_index() / arguments->matrix_blocks;
}

DEVICE Square load_own_square(const ColsumsArguments *arguments, u64 tile, u64 first_column) {
  u64 row = tile * DEPTH + thread_index() / SQUARES_ACROSS * 32;
  u64 byte = first_column / 8 + thread_index() % SQUARES_ACROSS * 4;
  BitRows rows = arguments->rows;
  rows.bits = (const u8 *)rows.bits + own_matrix(arguments) * rows.bytes;
  Square square = load_square(rows, row, byte);
#if MASKED
  if (arguments->mask) {
    rows.bits = arguments->mask;
    Square mask = load_square(rows, row, byte);
    UNROLL
    for (u32 i = 0; i < 32; i++) {
      square.word[i] &= mask.word[i];
    }
  }
#endif
  return square;
}

DEVICE void stage_columns(Shared *shared, Square square) {
  square = transposed(square);
  u32 *word = shared->tile + thread_index() / SQUARES_ACROSS * PITCH;
  UNROLL
  for (u32 column = 0; column < 32; column++) {
    word[column * SQUARES_ACROSS + thread_index() % SQUARES_ACROSS] = square.word[column];
  }
}

DEVICE void map_stored_weights(const ColsumsArguments *arguments, Shared *shared, u64 tile) {
  NO_UNROLL
  for (u32 bit = thread_index(); bit < DEPTH; bit += BLOCK) {
    Element weight = gf_zero();
    if (tile * DEPTH + bit < arguments->row_count) {
      weight = ((const Element *)arguments->weights)[tile * DEPTH + bit];
    }
    *weight_slot(shared->map, bit) = weight;
  }
  complete_map(shared->map);
}

DEVICE void map_eq_weights(const ColsumsArguments *arguments, Shared *shared, Span span) {
  u32 low_variables = arguments->log_joined + LOG_DEPTH;
  share_tile_weights(shared, span, arguments->point + 2 * low_variables,
                     arguments->variables > low_variables ? arguments->variables - low_variables
                                                          : 0);
  Element scale = {{arguments->scale[0], arguments->scale[1]}};
  NO_UNROLL
  for (u32 bit = thread_index(); bit < DEPTH; bit += BLOCK) {
    Element weight = eq_weight(arguments->point + 2 * arguments->log_joined, LOG_DEPTH, bit);
    *weight_slot(shared->map, bit) = gf_mul(weight, scale);
  }
  complete_map(shared->map);
}

/* Adds the block's sums, which lie in the order of their columns, to the output. Where rows were
 * joined, several columns are the same one of the caller's, in rows with different weights. */
DEVICE void add_to_output(const ColsumsArguments *arguments, Element *sums, u64 first_column) {
  u64 width = arguments->width;
  u64 left = 8 * arguments->rows.row_bytes - first_column;
  u32 columns = left < VECTORS ? (u32)left : VECTORS;
  NO_UNROLL
  for (u32 i = thread_index(); i < columns && arguments->log_joined > 0; i += BLOCK) {
    u32 row = (u32)(first_column + i) / (u32)width;
    sums[i] = gf_mul(sums[i], eq_weight(arguments->point, arguments->log_joined, row));
  }
  block_barrier();
  NO_UNROLL
  for (u32 i = thread_index(); i < columns && i < width; i += BLOCK) {
    Element sum = gf_zero();
    for (u64 same = i; same < columns; same += width) {
      sum = gf_add(sum, sums[same]);
    }
    u32 column = (u32)(first_column + i) % (u32)width;
    if (column < arguments->outputs) {
      Element *out =
          (Element *)arguments->out + own_matrix(arguments) * arguments->outputs + column;
      atomic_xor64(&out->word[0], sum.word[0]);
      atomic_xor64(&out->word[1], sum.word[1]);
    }
  }
}

DEVICE void colsums(const ColsumsArguments *arguments) {
  Shared *shared = (Shared *)shared_memory();
  u32 across = (u32)((8 * arguments->rows.row_bytes + VECTORS - 1) / VECTORS);
  u64 first_column = (u64)(block_index() % across) * VECTORS;
  Span span = share_of((arguments->row_count + DEPTH - 1) / DEPTH,
                       block_index() % arguments->matrix_blocks / across,
                       arguments->matrix_blocks / across);
  Square square = load_own_square(arguments, span.first, first_column);
  if (!arguments->weights) {
    map_eq_weights(arguments, shared, span);
  }
  Element sums[ITEMS] = {{{0}}};
  for (u64 tile = span.first; tile < span.end; tile++) {
    stage_columns(shared, square);
    if (tile + 1 < span.end) {
      square = load_own_square(arguments, tile + 1, first_column);
    }
    if (arguments->weights) {
      map_stored_weights(arguments, shared, tile);
    } else {
      block_barrier();
    }
    UNROLL
    for (u32 item = 0; item < ITEMS; item++) {
      Element sum = apply_map(shared->map, shared->tile + item * BLOCK + thread_index());
      if (!arguments->weights) {
        sum = gf_mul(sum, shared->tile_weights[tile - span.first]);
      }
      sums[item] = gf_add(sums[item], sum);
    }
    block_barrier();
  }

  /* The map and the tile are done with, and have room for the sums between them. */
  Element *by_column = (Element *)shared_memory();
  static_assert(VECTORS * sizeof(Element) <= sizeof(Shared), "the sums must fit");
  UNROLL
  for (u32 item = 0; item < ITEMS; item++) {
    by_column[column_of(item * BLOCK + thread_index())] = sums[item];
  }
  block_barrier();
  add_to_output(arguments, by_column, first_column);
}
