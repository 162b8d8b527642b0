/* Squares of 32 by 32 bits, which a thread loads and transposes in its registers. */
#include "templates/bits/arguments.h"
#include "templates/common/runs.cu"

typedef struct Square {
  u32 word[32];
} Square;

/* Shifts a square's words down, and makes the last of four bytes at any alignment. So a loop that
 * is not unrolled can fill a square that stays in registers. */
DEVICE void append_ragged(Square *square, BitRows rows, u64 offset) {
  UNROLL
  for (u32 i = 0; i < 31; i++) {
    square->word[i] = square->word[i + 1];
  }
  square->word[31] = 0;
  NO_UNROLL
  for (u32 i = 0; i < 4 && offset + i < rows.bytes; i++) {
    square->word[31] |= (u32)((const u8 *)rows.bits)[offset + i] << 8 * i;
  }
}

/* Four bytes of each of 32 rows, from `byte`, a multiple of four, on. Columns past the end of a row
 * hold anything. */
DEVICE Square load_square(BitRows rows, u64 first_row, u64 byte) {
  Square square = {{0}};
  const u8 *bits = (const u8 *)rows.bits;
  u64 offset = first_row * rows.row_bytes + byte;
  if (byte >= rows.row_bytes || offset >= rows.bytes) {
    return square;
  }
  if (((u64)bits | rows.row_bytes) % 4 == 0 && offset + 31 * rows.row_bytes + 4 <= rows.bytes) {
    const u8 *address = bits + offset;
    UNROLL
    for (u32 i = 0; i < 32; i++) {
      square.word[i] = *(const u32 *)address;
      address += rows.row_bytes;
    }
    return square;
  }
  NO_UNROLL
  for (u32 i = 0; i < 32; i++) {
    append_ragged(&square, rows, offset + i * rows.row_bytes);
  }
  return square;
}

DEVICE Square transposed(Square square) {
  UNROLL
  for (u32 level = 0; level < 5; level++) {
    u32 run = 16 >> level;
    UNROLL
    for (u32 i = 0; i < 32; i++) {
      if ((i & run) == 0) {
        exchange_runs(&square.word[i], &square.word[i + run], run);
      }
    }
  }
  return square;
}
