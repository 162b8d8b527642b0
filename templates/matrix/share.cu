/* A thread's share of every row: two pieces, a block apart. The pieces of all the stripes are
 * numbered in one run, so short stripes fill a block as well as long ones do. */
#include "templates/matrix/lookup.cu"
#include "templates/matrix/ragged.cu"

enum {
  SHARE_PAIRS = 2 * THREAD_PIECES
};

typedef struct Share {
  Pair pair[SHARE_PAIRS];
} Share;

/* A piece past the end stands on the first, and is not stored. */
typedef struct Place {
  bool exists[THREAD_PIECES];
  u64 in_row[THREAD_PIECES];
  u64 in_input[THREAD_PIECES];
  u64 in_output[THREAD_PIECES];
} Place;

DEVICE Place find_place(const ProductArguments *arguments) {
  u64 row_pieces = (arguments->bytes + PIECE_BYTES - 1) / PIECE_BYTES;
  Place place;
  UNROLL
  for (u32 i = 0; i < THREAD_PIECES; i++) {
    u64 piece = ((u64)block_index() * THREAD_PIECES + i) * BLOCK + thread_index();
    place.exists[i] = piece < arguments->pieces;
    piece = place.exists[i] ? piece : 0;
    u64 stripe = piece < row_pieces ? 0 : piece / row_pieces;
    place.in_row[i] = (piece - stripe * row_pieces) * PIECE_BYTES;
    place.in_input[i] = stripe * arguments->input_stride + place.in_row[i];
    place.in_output[i] = stripe * arguments->output_stride + place.in_row[i];
  }
  return place;
}

DEVICE Share load_share(const ProductArguments *arguments, const Place *place, const void *row,
                        const u64 *offsets, bool is_ragged) {
  Share share;
  UNROLL
  for (u32 i = 0; i < THREAD_PIECES; i++) {
    const u8 *address = (const u8 *)row + offsets[i];
    Bytes16 piece =
        is_ragged ? load_ragged(address, place->in_row[i], arguments->bytes - place->in_row[i])
                  : load_streaming(address);
    share.pair[2 * i] = pair_of(piece.low);
    share.pair[2 * i + 1] = pair_of(piece.high);
  }
  return share;
}

DEVICE Share load_input(const ProductArguments *arguments, const Place *place, u32 input,
                        bool is_ragged) {
  return load_share(arguments, place, arguments->inputs[input], place->in_input, is_ragged);
}

DEVICE void store_output(const ProductArguments *arguments, const Place *place, u32 output,
                         Share share, bool is_ragged) {
  UNROLL
  for (u32 i = 0; i < THREAD_PIECES; i++) {
    u8 *address = (u8 *)arguments->outputs[output] + place->in_output[i];
    Bytes16 piece = {bytes_of(share.pair[2 * i]), bytes_of(share.pair[2 * i + 1])};
    if (place->exists[i] && is_ragged) {
      store_ragged(address, arguments->bytes - place->in_row[i], piece);
    } else if (place->exists[i]) {
      store_streaming(address, piece);
    }
  }
}
