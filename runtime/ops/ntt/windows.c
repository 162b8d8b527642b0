#include "runtime/ops/ntt/windows.h"

#include "base/numbers.h"

enum {
  COALESCED_BITS = 2 /* a window below this would give global memory runs that are too short */
};

/* Appends a window that does the layers of the bits from `low` up to `end`. */
static void add_window(Pass *pass, unsigned low_bit, unsigned low, unsigned end) {
  Window *window = &pass->windows[pass->window_count++];
  window->low_bit = low_bit;
  for (unsigned bit = low; bit < end; bit++) {
    window->layers[bit - low_bit].kind = LAYER_FULL;
  }
}

/* As LAYERS_LEFT, except that with tables the later windows get the layers that do not share out
 * evenly. That keeps them higher in the tile, where more lanes share each twiddle. */
static unsigned layers_left(const Tiling *tiling, unsigned layers, unsigned count, unsigned index) {
  return tiling->twiddle_tables ? layers - LAYERS_LEFT(layers, count, count - index)
                                : LAYERS_LEFT(layers, count, index);
}

/* The last window is full, since none holds column bits. The others share the rest of the layers,
 * each at its top, where layers have the fewest twiddles. */
static void add_layer_windows(Stage *stage, const Tiling *tiling) {
  unsigned size = tiling->window_bits;
  unsigned end = stage->first_layer_bit + 1;
  unsigned low = end - stage->pass.layer_count;
  unsigned last_low_bit = (unsigned)min_u64(low, tiling->tile_bits - size);
  unsigned last_end = (unsigned)min_u64(end, last_low_bit + size);
  unsigned count = (unsigned)divide_up(end - last_end, size);
  for (unsigned i = 0; i < count; i++) {
    unsigned top = last_end + layers_left(tiling, end - last_end, count, i);
    unsigned bottom = last_end + layers_left(tiling, end - last_end, count, i + 1);
    add_window(&stage->pass, top - size, bottom, top);
  }
  add_window(&stage->pass, last_low_bit, low, last_end);
}

static void reverse_windows(Pass *pass) {
  for (unsigned i = 0; i < pass->window_count / 2; i++) {
    Window window = pass->windows[i];
    pass->windows[i] = pass->windows[pass->window_count - 1 - i];
    pass->windows[pass->window_count - 1 - i] = window;
  }
}

/* How far apart in the array two elements are whose tile indices differ in this bit. */
static uint64_t bit_stride(const Pass *pass, const Layout *layout, unsigned bit) {
  uint64_t natural = (uint64_t)1 << bit;
  if (bit >= pass->column_bits) {
    natural = (natural >> pass->column_bits & layout->row_mask) * pass->columns;
  } else if (natural >= pass->columns) {
    natural = 0;
  }
  if (natural == 0) {
    return 0;
  }
  unsigned place = floor_log2(natural);
  if (layout->reversed_bits != 0) {
    return (uint64_t)1 << (layout->reversed_bits - 1 - place);
  }
  unsigned middle = layout->kept_bits + layout->raised_bits;
  if (place < layout->kept_bits || place >= middle + layout->lowered_bits) {
    return natural;
  }
  return place < middle ? natural << layout->lowered_bits : natural >> layout->raised_bits;
}

static void set_window(const Pass *pass, Layout *layout, unsigned low_bit, unsigned element_bytes) {
  layout->window_bit = low_bit;
  for (unsigned bit = 0; bit < MAX_WINDOW_BITS; bit++) {
    layout->strides[bit] = bit_stride(pass, layout, low_bit + bit) * element_bytes;
  }
}

void windows_lay_out(Stage *stage, const Tiling *tiling, bool inverse, unsigned element_bytes) {
  Pass *pass = &stage->pass;
  bool staged = tiling->async_loads;
  add_layer_windows(stage, tiling);
  /* With few lanes, a window without layers turns the tile so that each warp moves one run. */
  bool scattered = pass->windows[pass->window_count - 1].low_bit < COALESCED_BITS;
  if (scattered && pass->column_tiles == 1 && !(inverse && staged)) {
    add_window(pass, WARP_BITS, 0, 0);
  }
  if (inverse) {
    reverse_windows(pass);
  }
  for (Window *window = pass->windows; window < pass->windows + pass->window_count; window++) {
    for (unsigned bit = 0; bit < tiling->window_bits; bit++) {
      unsigned index = 1U << (window->low_bit + bit);
      window->strides[bit] =
          PADDED_INDEX(index, tiling->tile_bits, tiling->window_bits) * element_bytes;
    }
  }
  unsigned first_low_bit =
      staged ? tiling->tile_bits - tiling->window_bits : pass->windows[0].low_bit;
  set_window(pass, &pass->from, pass->from.reversed_bits != 0 ? 0 : first_low_bit, element_bytes);
  set_window(pass, &pass->to, pass->windows[pass->window_count - 1].low_bit, element_bytes);
}
