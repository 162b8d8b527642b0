/* AES's blocks in memory, whole or partial and at any alignment. */

#include "templates/aead/arguments.h"

DEVICE u64 at_most(u64 value, u64 limit) {
  return value < limit ? value : limit;
}

DEVICE AesBlock block_of(Bytes16 bytes) {
  AesBlock block = {{low32(bytes.low), high32(bytes.low), low32(bytes.high), high32(bytes.high)}};
  return block;
}

DEVICE Bytes16 bytes_of(AesBlock block) {
  Bytes16 bytes = {join32(block.word[0], block.word[1]), join32(block.word[2], block.word[3])};
  return bytes;
}

/* These three take the first `bytes` of a block, or all of it if that is more. Zeros pad the rest.
 */
DEVICE AesBlock load_padded(const void *data, u64 bytes) {
  u32 count = (u32)at_most(bytes, AES_BLOCK_BYTES);
  AesBlock block = {{0}};
  UNROLL
  for (u32 i = 0; i < AES_BLOCK_BYTES; i++) {
    block.word[i / 4] |= (i < count ? (u32)((const u8 *)data)[i] : 0) << 8 * (i % 4);
  }
  return block;
}

DEVICE void store_bytes(u8 *out, AesBlock block, u64 bytes) {
  u32 count = (u32)at_most(bytes, AES_BLOCK_BYTES);
  UNROLL
  for (u32 i = 0; i < AES_BLOCK_BYTES; i++) {
    if (i < count) {
      out[i] = (u8)(block.word[i / 4] >> 8 * (i % 4));
    }
  }
}

DEVICE AesBlock keep_bytes(AesBlock block, u64 bytes) {
  u32 count = (u32)at_most(bytes, AES_BLOCK_BYTES);
  UNROLL
  for (u32 i = 0; i < 4; i++) {
    u32 kept = count > 4 * i ? count - 4 * i : 0;
    block.word[i] &= kept < 4 ? (1U << 8 * kept) - 1 : ~0U;
  }
  return block;
}
