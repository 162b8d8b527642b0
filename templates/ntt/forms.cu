/* The rounds of a pass whose form fixes them. They must agree with runtime/ops/ntt/rounds.c. */
#include "templates/ntt/transfers.cu"

DEVICE u32 unrolled_round_count(u32 form) {
  return (TILE_BITS - form / FORM_COLUMN_BIT + WINDOW_BITS - 1) / WINDOW_BITS;
}

/* The pass's index-th round, restated in constants that the compiler can fold. The forward
 * transform's last round does a whole window, and the leading ones share out the other layers. */
DEVICE Round unrolled_round(const Pass *pass, u32 form, u32 index) {
  u32 leading = unrolled_round_count(form) - 1;
  u32 place = INVERSE ? leading - index : index;
  u32 column_bits = form / FORM_COLUMN_BIT;
  u32 shared_out = THREAD_BITS - column_bits;
  u32 left = LAYERS_LEFT(shared_out, leading, place);
  u32 layers = place == leading ? WINDOW_BITS : left - LAYERS_LEFT(shared_out, leading, place + 1);
  Round round = pass->rounds[index];
  round.window = column_bits + left;
  round.first_step = index * (WINDOW_BITS * (WINDOW_BITS - 1) / 2);
  UNROLL
  for (u32 bit = 0; bit < WINDOW_BITS; bit++) {
    bool is_short = (form & FORM_SHORT) != 0 && place == leading && bit < SHORT_LAYERS;
    round.strides[bit] = tile_slot(1U << (round.window + bit)) * (u32)sizeof(Element);
    round.layers[bit].number = TILE_BITS - 1 - round.window - bit;
    round.layers[bit].kind = is_short ? LAYER_SHORT : LAYER_FULL;
    if (bit + layers < WINDOW_BITS) {
      round.layers[bit].kind = LAYER_NONE;
    }
  }
  return round;
}

DEVICE Round last_round(const Pass *pass, u32 form) {
  return form < FORM_COLUMN_BIT ? pass->rounds[pass->round_count - 1]
                                : unrolled_round(pass, form, unrolled_round_count(form) - 1);
}

DEVICE u32 tile_column_bits(const Pass *pass, u32 form) {
  return form < FORM_COLUMN_BIT ? pass->column_bits : form / FORM_COLUMN_BIT;
}
