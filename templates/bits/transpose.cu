/* Transposes matrices of bits. A block takes SIDE by SIDE squares, one for each thread, and turns
 * them through shared memory, so that it both reads and writes runs of 4 SIDE bytes. */
#include "templates/bits/square.cu"

enum {
  TILE_BITS = 32 * SIDE,
  PITCH = SIDE * SIDE + 1
};

/* Writes those of a word's bytes that lie within `room`, at any alignment. */
DEVICE void store_word(u8 *address, u32 word, u64 room) {
  if (room >= 4 && (u64)address % 4 == 0) {
    *(u32 *)address = word;
    return;
  }
  NO_UNROLL
  for (u32 i = 0; i < 4 && i < room; i++) {
    address[i] = (u8)(word >> 8 * i);
  }
}

DEVICE void transpose_tile(const TransposeArguments *arguments, u64 matrix, u64 row, u64 column) {
  u32 *words = (u32 *)shared_memory(); /* by column within a square, square across, square down */
  u32 fast = thread_index() % SIDE;
  u32 slow = thread_index() / SIDE;
  u64 columns = 8 * arguments->rows.row_bytes;
  Square square = {{0}};
  if (row + 32 * slow < arguments->row_count) {
    u64 first_row = matrix * arguments->row_count + row + 32 * slow;
    square = transposed(load_square(arguments->rows, first_row, column / 8 + 4 * fast));
  }
  UNROLL
  for (u32 i = 0; i < 32; i++) {
    words[i * PITCH + fast * SIDE + (slow + fast) % SIDE] = square.word[i];
  }
  block_barrier();

  u64 out_row_bytes = arguments->row_count / 8;
  u64 byte = row / 8 + 4 * fast;
  u64 first = column + 32 * slow;
  u8 *out = (u8 *)arguments->out + (matrix * columns + first) * out_row_bytes + byte;
  for (u32 i = 0; i < 32 && first + i < columns && byte < out_row_bytes; i++) {
    u32 word = words[i * PITCH + slow * SIDE + (fast + slow) % SIDE];
    store_word(out + i * out_row_bytes, word, out_row_bytes - byte);
  }
  block_barrier();
}

DEVICE void transpose(const TransposeArguments *arguments) {
  u64 across = (8 * arguments->rows.row_bytes + TILE_BITS - 1) / TILE_BITS;
  u64 down = (arguments->row_count + TILE_BITS - 1) / TILE_BITS;
  for (u64 tile = block_index(); tile < arguments->matrices * down * across;
       tile += block_count()) {
    transpose_tile(arguments, tile / across / down, tile / across % down * TILE_BITS,
                   tile % across * TILE_BITS);
  }
}
