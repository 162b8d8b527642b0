/* Blocks as they lie on the wire: loading them at any alignment, and their values in gf128.
 *
 * A GHASH block is an element with the bits of each byte reversed. A POLYVAL block is one with all
 * 128 bits reversed, provided that the key is also multiplied by x (RFC 8452, appendix A). */

#include "templates/common/bits.cu"
#include "templates/hash/arguments.h"

DEVICE u64 reverse_bits_of_each_byte(u64 word) {
  return join32(reverse_bits(reverse_bytes(low32(word))),
                reverse_bits(reverse_bytes(high32(word))));
}

/* From the wire's order to the field's, and back. */
DEVICE Bytes16 reflect(Bytes16 block) {
  Bytes16 result;
  result.low = POLYVAL ? reverse_word_bits(block.high) : reverse_bits_of_each_byte(block.low);
  result.high = POLYVAL ? reverse_word_bits(block.low) : reverse_bits_of_each_byte(block.high);
  return result;
}

DEVICE Element from_wire(Bytes16 block) {
  Bytes16 words = reflect(block);
  Element value = {{words.low, words.high}};
  return value;
}

DEVICE Bytes16 to_wire(Element value) {
  Bytes16 words = {value.word[0], value.word[1]};
  return reflect(words);
}

DEVICE Element times_x(Element value) {
  u64 low = value.word[0];
  u64 high = value.word[1];
  u64 overflow = 0 - (high >> 63);
  Element product = {{low << 1 ^ (overflow & 0x87), high << 1 | low >> 63}};
  return product;
}

DEVICE Element key_of(const HashMessage *message) {
  Bytes16 block = {message->key[0], message->key[1]};
  return POLYVAL ? times_x(from_wire(block)) : from_wire(block);
}

/* GHASH's last block: two big-endian counts of bits. */
DEVICE Element lengths_block(const u64 *bytes) {
  Element value = {{reverse_word_bits(8 * bytes[0]), reverse_word_bits(8 * bytes[1])}};
  return value;
}

/* A run of bytes, seen as blocks: `lead` zeros go before it, and zeros fill its last block. */
typedef struct Span {
  const u8 *data;
  u64 bytes;
  u32 lead;
  u32 skew; /* every block's address, modulo 16 */
  u64 blocks;
  /* The blocks from inner_start up to inner_end can be loaded in whole words without touching a
   * byte outside the run. */
  u32 inner_start;
  u64 inner_end;
} Span;

DEVICE u64 blocks_holding(u64 bytes) {
  return (bytes + HASH_BLOCK_BYTES - 1) / HASH_BLOCK_BYTES;
}

DEVICE Span span_of(const void *data, u64 bytes, u32 lead) {
  Span span;
  span.data = (const u8 *)data;
  span.bytes = bytes;
  span.lead = lead;
  span.skew = ((u32)(u64)data - lead) % HASH_BLOCK_BYTES;
  u64 end = lead + bytes;
  u32 read_before = span.skew % 8;
  u32 read_after = span.skew == 0 ? 0 : 8 - read_before;
  span.blocks = blocks_holding(end);
  span.inner_start = (u32)blocks_holding(lead + read_before);
  span.inner_end = end < read_after ? 0 : (end - read_after) / HASH_BLOCK_BYTES;
  return span;
}

/* An inner block of a span with skew, cut from the three aligned words that hold it. Neighbouring
 * threads share a word, so these loads go through the cache. */
DEVICE Bytes16 load_skewed(const u8 *block, u32 skew) {
  const u64 *words = (const u64 *)(block - skew % 8);
  u32 halves[6];
  UNROLL
  for (u32 i = 0; i < 3; i++) {
    u64 word = words[i];
    halves[2 * i] = low32(word);
    halves[2 * i + 1] = high32(word);
  }
  UNROLL
  for (u32 i = 0; i < 5; i++) {
    halves[i] = (skew & 4) != 0 ? halves[i + 1] : halves[i];
  }
  UNROLL
  for (u32 i = 0; i < 4; i++) {
    halves[i] = funnel_right(halves[i], halves[i + 1], 8 * (skew % 4));
  }
  Bytes16 result = {join32(halves[0], halves[1]), join32(halves[2], halves[3])};
  return result;
}

DEVICE const u8 *inner_block(const Span *span, u64 index) {
  return span->data + (index * HASH_BLOCK_BYTES - span->lead);
}

/* Any block, a byte at a time. An offset before the run wraps round, and so counts as outside. */
DEVICE Bytes16 load_outer(const Span *span, u64 index) {
  u64 offset = index * HASH_BLOCK_BYTES - span->lead;
  u64 words[2] = {0, 0};
  UNROLL
  for (u32 i = 0; i < HASH_BLOCK_BYTES; i++) {
    u64 byte = offset + i < span->bytes ? span->data[offset + i] : 0;
    words[i / 8] |= byte << 8 * (i % 8);
  }
  Bytes16 result = {words[0], words[1]};
  return result;
}

/* Any block from inner_start on. */
DEVICE Bytes16 load_block(const Span *span, u64 index) {
  if (index >= span->inner_end) {
    return load_outer(span, index);
  }
  const u8 *block = inner_block(span, index);
  return span->skew == 0 ? load_streaming(block) : load_skewed(block, span->skew);
}
