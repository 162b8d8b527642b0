/* The windows of a pass whose form fixes them. They must agree with what
 * runtime/ops/ntt/windows.c lays out for a variant without tables. */
#include "templates/ntt/transfers.cu"

DEVICE u32 unrolled_window_count(u32 form) {
  return (TILE_BITS - form / FORM_COLUMN_BIT + WINDOW_BITS - 1) / WINDOW_BITS;
}

/* The pass's index-th window, restated in constants that the compiler can fold. The forward
 * transform's last window has a layer for every bit, and the leading ones share out the others. */
DEVICE Window unrolled_window(const Pass *pass, u32 form, u32 index) {
  u32 leading = unrolled_window_count(form) - 1;
  u32 place = INVERSE ? leading - index : index;
  u32 column_bits = form / FORM_COLUMN_BIT;
  u32 shared_out = THREAD_BITS - column_bits;
  u32 left = LAYERS_LEFT(shared_out, leading, place);
  u32 layers = place == leading ? WINDOW_BITS : left - LAYERS_LEFT(shared_out, leading, place + 1);
  Window window = pass->windows[index];
  window.low_bit = column_bits + left;
  window.first_bit_part = index * (WINDOW_BITS * (WINDOW_BITS - 1) / 2);
  UNROLL
  for (u32 bit = 0; bit < WINDOW_BITS; bit++) {
    bool is_short = (form & FORM_SHORT) != 0 && place == leading && bit < SHORT_LAYERS;
    window.strides[bit] = padded_index(1U << (window.low_bit + bit)) * (u32)sizeof(Element);
    window.layers[bit].number = TILE_BITS - 1 - window.low_bit - bit;
    window.layers[bit].kind = is_short ? LAYER_SHORT : LAYER_FULL;
    if (bit + layers < WINDOW_BITS) {
      window.layers[bit].kind = LAYER_NONE;
    }
  }
  return window;
}

DEVICE Window last_window(const Pass *pass, u32 form) {
  return form < FORM_COLUMN_BIT ? pass->windows[pass->window_count - 1]
                                : unrolled_window(pass, form, unrolled_window_count(form) - 1);
}

DEVICE u32 tile_column_bits(const Pass *pass, u32 form) {
  return form < FORM_COLUMN_BIT ? pass->column_bits : form / FORM_COLUMN_BIT;
}
