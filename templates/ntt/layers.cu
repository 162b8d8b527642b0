/* The layers of one window, on the elements that a thread holds. */
#include "templates/ntt/parts.cu"

/* PRODUCT is DEVICE_NO_INLINE for long products: copies of those would take many seconds to
 * compile, and overflow the instruction cache. */
PRODUCT Element full_product_add(Element a, Factor twiddle, Element c) {
  return gf_mul_prepared_add(a, twiddle, c);
}

#if SHORT_TWIDDLES
PRODUCT Element short_product_add(Element a, Element twiddle, Element c) {
  return gf_mul_short57_add(a, twiddle, c);
}
#endif

/* a twiddle + c. Here LAYER_NONE stands for a twiddle that is known to be zero. */
DEVICE Element multiply_add(Element a, Twiddle twiddle, Element c, LayerKind kind) {
#if SHORT_TWIDDLES
  if (kind == LAYER_SHORT) {
    return short_product_add(a, twiddle.element, c);
  }
#endif
#if TWIDDLE_TABLES
  if (kind == LAYER_TEAM_4) {
    return gf_mul_team4_add(a, twiddle.factor, c);
  }
  if (kind == LAYER_TEAM_8) {
    return gf_mul_team8_add(a, twiddle.factor, c);
  }
  if (kind == LAYER_TEAM_32) {
    return gf_mul_team32_add(a, twiddle.factor, c);
  }
  if (kind == LAYER_SPARING) {
    return gf_mul_team32_sparing_add(a, twiddle.factor, c);
  }
#endif
  return kind == LAYER_NONE ? c : full_product_add(a, twiddle.factor, c);
}

/* The transpose takes its layers in the inverse's order, so INVERSE is set for it too. */
DEVICE void butterfly(Element *u, Element *v, Twiddle twiddle, LayerKind kind) {
#if TRANSPOSED
  *u = gf_add(*u, *v);
  *v = multiply_add(*u, twiddle, *v, kind);
#elif INVERSE
  *v = gf_add(*v, *u);
  *u = multiply_add(*v, twiddle, *u, kind);
#else
  *u = multiply_add(*v, twiddle, *u, kind);
  *v = gf_add(*v, *u);
#endif
}

/* Where a bit's parts start among its window's. Each has one for every bit of the window above it,
 * and the higher bits' come first. */
DEVICE u32 bit_parts_offset(u32 bit) {
  return (WINDOW_BITS - 1 - bit) * (WINDOW_BITS - 2 - bit) / 2;
}

/* The twiddle of the thread's first block in a layer. */
DEVICE Twiddle first_twiddle(const Window *window, const Layer *layer, const Tile *tile) {
  Twiddle twiddle;
  twiddle.part = warp_parts(tile)[layer->number];
  if (window->low_bit < WARP_BITS) {
    Part part =
        tile->parts[LANE_PARTS + layer->first_part + (tile->thread % WARP >> window->low_bit)];
    twiddle = twiddle_add(twiddle, part.word);
  }
  return twiddle;
}

/* A block has 2^bit butterflies. Four repay the making of a sparing product's second tables. With
 * two, the pipes are equally busy if every other block is sparing. */
DEVICE LayerKind block_kind(LayerKind kind, u32 bit, u32 block) {
  bool repays = bit >= 2 || (bit == 1 && block % 2 == 1);
  return SPARING_PRODUCTS && kind == LAYER_TEAM_32 && repays ? LAYER_SPARING : kind;
}

/* Takes the blocks in Gray code order, so that one part leads from a twiddle to the next. With
 * `from_zero`, the first block's twiddle is known to be zero. */
DEVICE void transform_layer(const Pass *pass, const Window *window, const Tile *tile, Element *held,
                            u32 bit, LayerKind kind, bool stored, bool from_zero) {
  const Layer *layer = &window->layers[bit];
  const u64 *bit_parts =
      pass->bit_parts + window->first_bit_part * PART_WORDS + bit_parts_offset(bit) * PART_WORDS;
  const Part *table = (const Part *)pass->table;
  Twiddle twiddle = {{{0}}};
  if (stored) {
    u64 group = ((u64)tile->band << THREAD_BITS | tile->thread) >> window->low_bit;
    table += layer->first_part + (group << (WINDOW_BITS - 1 - bit));
  } else if (!from_zero) {
    twiddle = first_twiddle(window, layer, tile);
  }
  UNROLL
  for (u32 pair = 0; pair < HELD / 2; pair++) {
    u32 count = pair >> bit;
    u32 block = count ^ count >> 1;
    u32 within = pair - (count << bit);
    if (within == 0 && stored) {
      twiddle.part = table[block];
    } else if (within == 0 && count > 0) {
      twiddle = twiddle_add(twiddle, bit_parts + lowest_bit(count) * PART_WORDS);
    }
    Element *u = &held[block << (bit + 1) | within];
    bool is_zero = from_zero && count == 0;
    butterfly(u, u + (1 << bit), twiddle, is_zero ? LAYER_NONE : block_kind(kind, bit, block));
  }
}

/* Lanes that differ only below the window share their twiddles, and so can share tables. */
DEVICE void transform_full_layer(const Pass *pass, const Window *window, const Tile *tile,
                                 Element *held, u32 bit, bool stored, bool from_zero) {
  u32 team = TWIDDLE_TABLES ? 1U << window->low_bit : 1;
  if (team >= WARP) {
    transform_layer(pass, window, tile, held, bit, LAYER_TEAM_32, stored, from_zero);
  } else if (team >= 8) {
    transform_layer(pass, window, tile, held, bit, LAYER_TEAM_8, stored, from_zero);
  } else if (team >= 4) {
    transform_layer(pass, window, tile, held, bit, LAYER_TEAM_4, stored, from_zero);
  } else {
    transform_layer(pass, window, tile, held, bit, LAYER_FULL, stored, from_zero);
  }
}

/* The forward transform takes the window's bits from the top down, and the inverse from below. */
DEVICE void transform_window(const Pass *pass, const Window *window, const Tile *tile,
                             Element *held, bool stored, bool from_zero) {
  UNROLL
  for (u32 turn = 0; turn < WINDOW_BITS; turn++) {
    u32 bit = INVERSE ? turn : WINDOW_BITS - 1 - turn;
    u32 kind = window->layers[bit].kind;
    if (SHORT_TWIDDLES && !stored && bit < SHORT_LAYERS && kind == LAYER_SHORT) {
      transform_layer(pass, window, tile, held, bit, LAYER_SHORT, false, from_zero);
    } else if (kind != LAYER_NONE) {
      transform_full_layer(pass, window, tile, held, bit, stored, from_zero);
    }
  }
}
