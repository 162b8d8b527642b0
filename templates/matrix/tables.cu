/* A matrix of ByteMaps, which arrives as an argument, times rows of bytes. A thread holds its share
 * of every output, and has its share of the next AHEAD inputs on the way. */
#include "templates/matrix/share.cu"

DEVICE void add_input(Share *sums, const ByteMap *maps, Share input, u32 output_count) {
  UNROLL
  for (u32 p = 0; p < SHARE_PAIRS; p++) {
    Nibbles nibbles = cut_into_nibbles(input.pair[p]);
    UNROLL
    for (u32 i = 0; i < output_count; i++) {
      sums[i].pair[p] = add_images(sums[i].pair[p], maps[i], nibbles);
    }
  }
}

DEVICE void finish_output(const ProductArguments *arguments, const Place *place, u32 output,
                          Share sum, bool is_ragged) {
  Share held = {0};
  if (arguments->accumulates) {
    held = load_share(arguments, place, arguments->outputs[output], place->in_output, is_ragged);
  }
  UNROLL
  for (u32 p = 0; p < SHARE_PAIRS; p++) {
    sum.pair[p] = pair_of(bytes_of(put_in_order(sum.pair[p])) ^ bytes_of(held.pair[p]));
  }
  store_output(arguments, place, output, sum, is_ragged);
}

/* `output_count` is a constant, and at least the arguments'. */
DEVICE void multiply_by_tables(const ProductArguments *arguments, u32 output_count, u32 ahead,
                               bool is_ragged) {
  Place place = find_place(arguments);
  u32 count = arguments->input_count;
  Share sums[TILE_OUTPUTS] = {0};
  Share coming[AHEAD];
  UNROLL
  for (u32 slot = 0; slot < ahead; slot++) {
    coming[slot] = load_input(arguments, &place, slot < count ? slot : 0, is_ragged);
  }
  NO_UNROLL
  for (u32 first = 0; first < count; first += ahead) {
    UNROLL
    for (u32 slot = 0; slot < ahead && first + slot < count; slot++) {
      Share input = coming[slot];
      if (first + slot + ahead < count) {
        coming[slot] = load_input(arguments, &place, first + slot + ahead, is_ragged);
      }
      add_input(sums, arguments->matrix.maps[first + slot], input, output_count);
    }
  }
  UNROLL
  for (u32 i = 0; i < output_count; i++) {
    if (i < arguments->output_count) {
      finish_output(arguments, &place, i, sums[i], is_ragged);
    }
  }
}

DEVICE void tables(const ProductArguments *arguments) {
  if (arguments->output_count <= 2) {
    multiply_by_tables(arguments, 2, AHEAD, false);
  } else {
    multiply_by_tables(arguments, TILE_OUTPUTS, AHEAD, false);
  }
}

/* For rows at any address and of any length. */
DEVICE void ragged(const ProductArguments *arguments) {
  multiply_by_tables(arguments, TILE_OUTPUTS, 1, true);
}
