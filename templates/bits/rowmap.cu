/* Maps each row of bits to the sum of the weights of its set bits. A row of more than DEPTH bits is
 * taken a piece at a time, and the later pieces add to the output. */
#include "templates/bits/square.cu"

/* The pieces from `byte` on of a thread's rows in a tile. Bits past a row's end hold anything. */
DEVICE Square load_rows(const RowmapArguments *arguments, u64 tile, u64 byte) {
  Square pieces = {{0}};
  BitRows rows = arguments->rows;
  const u8 *bits = (const u8 *)rows.bits;
  u64 first = (tile * VECTORS + thread_index()) * rows.row_bytes + byte;
  if (((u64)bits | rows.row_bytes) % 8 != 0 || (tile + 1) * VECTORS > arguments->row_count) {
    NO_UNROLL
    for (u32 i = 0; i < 32; i++) {
      append_ragged(&pieces, rows,
                    first + i / VECTOR_WORDS * BLOCK * rows.row_bytes + i % VECTOR_WORDS * 4);
    }
    return pieces;
  }
  UNROLL
  for (u32 i = 0; i < 32; i += 2) {
    u32 within = i % VECTOR_WORDS * 4;
    if (within == 0 || byte + within < rows.row_bytes) {
      u64 word = *(const u64 *)(bits + first + i / VECTOR_WORDS * BLOCK * rows.row_bytes + within);
      pieces.word[i] = low32(word);
      pieces.word[i + 1] = high32(word);
    }
  }
  return pieces;
}

DEVICE void store_mapped(const RowmapArguments *arguments, u64 row, u64 byte, Element value) {
  if (row < arguments->row_count) {
    Element *out = (Element *)arguments->out + row;
    *out = byte > 0 ? gf_add(*out, value) : value;
  }
}

DEVICE void map_stored_rows(const RowmapArguments *arguments, Shared *shared, Span span, u64 byte) {
  u32 *vectors = shared->tile + thread_index();
  Square pieces = load_rows(arguments, span.first, byte);
  for (u64 tile = span.first; tile < span.end; tile++) {
    UNROLL
    for (u32 i = 0; i < 32; i++) {
      vectors[i % VECTOR_WORDS * PITCH + i / VECTOR_WORDS * BLOCK] = pieces.word[i];
    }
    if (tile + 1 < span.end) {
      pieces = load_rows(arguments, tile + 1, byte);
    }
    NO_UNROLL
    for (u32 item = 0; item < ITEMS; item++) {
      Element value = apply_map(shared->map, vectors + item * BLOCK);
      store_mapped(arguments, tile * VECTORS + item * BLOCK + thread_index(), byte, value);
    }
  }
}

/* Nothing is loaded, so a tile needs only one row for each thread. */
DEVICE void map_eq_rows(const RowmapArguments *arguments, Shared *shared, Span span, u64 byte) {
  u32 *vector = shared->tile + thread_index();
  Element low = eq_weight(arguments->point, LOG_BLOCK, thread_index());
  for (u64 tile = span.first; tile < span.end; tile++) {
    Element row = gf_mul(low, shared->tile_weights[tile - span.first]);
    UNROLL
    for (u32 i = 0; i < VECTOR_WORDS && i < 4; i++) {
      u64 word = byte > 0 ? row.word[1] : row.word[i / 2];
      vector[i * PITCH] = i % 2 == 0 ? low32(word) : high32(word);
    }
    store_mapped(arguments, tile * BLOCK + thread_index(), byte, apply_map(shared->map, vector));
  }
}

DEVICE void rowmap(const RowmapArguments *arguments) {
  Shared *shared = (Shared *)shared_memory();
  u64 row_bytes = arguments->rows.row_bytes;
  u32 tile_rows = arguments->rows.bits ? VECTORS : BLOCK;
  Span span =
      share_of((arguments->row_count + tile_rows - 1) / tile_rows, block_index(), block_count());
  if (!arguments->rows.bits) {
    u32 variables = (u32)arguments->variables;
    share_tile_weights(shared, span, arguments->point + 2 * LOG_BLOCK,
                       variables > LOG_BLOCK ? variables - LOG_BLOCK : 0);
  }
  for (u64 byte = 0; byte < row_bytes; byte += DEPTH / 8) {
    NO_UNROLL
    for (u32 bit = thread_index(); bit < DEPTH; bit += BLOCK) {
      Element weight = gf_zero();
      if (8 * byte + bit < arguments->row_bits) {
        weight = ((const Element *)arguments->weights)[8 * byte + bit];
      }
      *weight_slot(shared->map, bit) = weight;
    }
    complete_map(shared->map);
    if (arguments->rows.bits) {
      map_stored_rows(arguments, shared, span, byte);
    } else {
      map_eq_rows(arguments, shared, span, byte);
    }
    block_barrier();
  }
}
