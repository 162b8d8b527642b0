#include "runtime/ops/ntt/rounds.h"

#include "base/numbers.h"

enum {
  COALESCED_BITS = 2 /* a window below this would give global memory runs that are too short */
};

/* Appends a round that does the layers of the bits from `low` up to `end`. */
static void add_round(Pass *pass, unsigned window, unsigned low, unsigned end) {
  Round *round = &pass->rounds[pass->round_count++];
  round->window = window;
  for (unsigned bit = low; bit < end; bit++) {
    round->layers[bit - window].kind = LAYER_FULL;
  }
}

/* The last round is full, since windows hold no column bits. The others share the rest, each at
 * the top of its window, where layers have the fewest twiddles. */
static void add_layer_rounds(Stage *stage, const Tiling *tiling) {
  unsigned size = tiling->window_bits;
  unsigned end = stage->first_layer_bit + 1;
  unsigned low = end - stage->pass.layer_count;
  unsigned last_window = (unsigned)min_u64(low, tiling->tile_bits - size);
  unsigned last_end = (unsigned)min_u64(end, last_window + size);
  unsigned count = (unsigned)divide_up(end - last_end, size);
  for (unsigned i = 0; i < count; i++) {
    unsigned top = last_end + LAYERS_LEFT(end - last_end, count, i);
    add_round(&stage->pass, top - size, last_end + LAYERS_LEFT(end - last_end, count, i + 1), top);
  }
  add_round(&stage->pass, last_window, low, last_end);
}

static void reverse_rounds(Pass *pass) {
  for (unsigned i = 0; i < pass->round_count / 2; i++) {
    Round round = pass->rounds[i];
    pass->rounds[i] = pass->rounds[pass->round_count - 1 - i];
    pass->rounds[pass->round_count - 1 - i] = round;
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

static void set_window(const Pass *pass, Layout *layout, unsigned window, unsigned element_bytes) {
  layout->window = window;
  for (unsigned bit = 0; bit < MAX_WINDOW_BITS; bit++) {
    layout->strides[bit] = bit_stride(pass, layout, window + bit) * element_bytes;
  }
}

void rounds_lay_out(Stage *stage, const Tiling *tiling, bool inverse, unsigned element_bytes) {
  Pass *pass = &stage->pass;
  bool staged = tiling->async_loads;
  add_layer_rounds(stage, tiling);
  /* With few lanes, a round without layers turns the tile so that each warp moves one run. */
  bool scattered = pass->rounds[pass->round_count - 1].window < COALESCED_BITS;
  if (scattered && pass->column_tiles == 1 && !(inverse && staged)) {
    add_round(pass, WARP_BITS, 0, 0);
  }
  if (inverse) {
    reverse_rounds(pass);
  }
  for (Round *round = pass->rounds; round < pass->rounds + pass->round_count; round++) {
    for (unsigned bit = 0; bit < tiling->window_bits; bit++) {
      unsigned index = 1U << (round->window + bit);
      round->strides[bit] =
          PADDED_INDEX(index, tiling->tile_bits, tiling->window_bits) * element_bytes;
    }
  }
  unsigned first_window = staged ? tiling->tile_bits - tiling->window_bits : pass->rounds[0].window;
  set_window(pass, &pass->from, pass->from.reversed_bits != 0 ? 0 : first_window, element_bytes);
  set_window(pass, &pass->to, pass->rounds[pass->round_count - 1].window, element_bytes);
}
