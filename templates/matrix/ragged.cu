/* Pieces at any address, of which only the first `count` bytes may exist. Neither function touches
 * a byte outside the row. */
#include "templates/matrix/arguments.h"

/* `before` and `count` are the row's bytes before the address, and from it on. */
DEVICE Bytes16 load_ragged(const u8 *address, u64 before, u64 count) {
  u32 skew = (u32)(u64)address % 4;
  Bytes16 piece = {0, 0};
  if (before >= skew && count >= PIECE_BYTES + 4) {
    const u32 *words = (const u32 *)(address - skew);
    piece.low = join32(funnel_right(words[0], words[1], 8 * skew),
                       funnel_right(words[1], words[2], 8 * skew));
    piece.high = join32(funnel_right(words[2], words[3], 8 * skew),
                        funnel_right(words[3], words[4], 8 * skew));
    return piece;
  }
  NO_UNROLL
  for (u32 i = count < PIECE_BYTES ? (u32)count : PIECE_BYTES; i > 0; i--) {
    piece.high = piece.high << 8 | piece.low >> 56;
    piece.low = piece.low << 8 | address[i - 1];
  }
  return piece;
}

DEVICE_NO_INLINE void store_ragged(u8 *address, u64 count, Bytes16 piece) {
  u32 left = count < PIECE_BYTES ? (u32)count : PIECE_BYTES;
  while (left > 0) {
    u32 step = (u64)address % 4 == 0 && left >= 4 ? 4 : 1;
    if (step == 4) {
      *(u32 *)address = low32(piece.low);
    } else {
      *address = (u8)piece.low;
    }
    piece.low = piece.low >> 8 * step | piece.high << (64 - 8 * step);
    piece.high >>= 8 * step;
    address += step;
    left -= step;
  }
}
