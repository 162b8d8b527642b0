#include "runtime/ops/merkle/blake3.h"

#include "base/numbers.h"

#include <string.h>

enum {
  BLOCK_BYTES = 64,
  CHUNK_BYTES = 1024,
  CHUNK_START = 1,
  CHUNK_END = 2,
  PARENT = 4,
  ROOT = 8
};

static const uint32_t IV[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                               0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static const uint8_t PERMUTATION[16] = {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};

/* The state's columns, then its diagonals. */
static const uint8_t QUARTERS[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14},
                                       {3, 7, 11, 15}, {0, 5, 10, 15}, {1, 6, 11, 12},
                                       {2, 7, 8, 13},  {3, 4, 9, 14}};

static uint32_t rotate(uint32_t word, unsigned bits) {
  return word >> bits | word << (32 - bits);
}

static void quarter_round(uint32_t state[16], const uint8_t at[4], uint32_t x, uint32_t y) {
  uint32_t a = state[at[0]] + state[at[1]] + x;
  uint32_t d = rotate(state[at[3]] ^ a, 16);
  uint32_t c = state[at[2]] + d;
  uint32_t b = rotate(state[at[1]] ^ c, 12);
  state[at[0]] = a + b + y;
  state[at[3]] = rotate(d ^ state[at[0]], 8);
  state[at[2]] = c + state[at[3]];
  state[at[1]] = rotate(b ^ state[at[2]], 7);
}

static void compress(uint8_t chain[32], const uint8_t *block, size_t length, uint64_t chunk,
                     uint32_t flags) {
  uint32_t state[16] = {[12] = (uint32_t)chunk, (uint32_t)(chunk >> 32), (uint32_t)length, flags};
  memcpy(state, chain, 32);
  memcpy(state + 8, IV, 16);
  uint32_t words[16] = {0};
  memcpy(words, block, length);
  for (int round = 0; round < 7; round++) {
    for (size_t i = 0; i < 8; i++) {
      quarter_round(state, QUARTERS[i], words[2 * i], words[2 * i + 1]);
    }
    uint32_t before[16];
    memcpy(before, words, sizeof words);
    for (size_t i = 0; i < 16; i++) {
      words[i] = before[PERMUTATION[i]];
    }
  }
  for (size_t i = 0; i < 8; i++) {
    state[i] ^= state[8 + i];
  }
  memcpy(chain, state, 32);
}

/* The left subtree holds the largest power of two of bytes that leaves some for the right. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the length
static void hash_subtree(const uint8_t *message, size_t bytes, uint64_t chunk, uint32_t root,
                         uint8_t out[32]) {
  memcpy(out, IV, sizeof IV);
  if (bytes > CHUNK_BYTES) {
    size_t left = (size_t)1 << floor_log2(bytes - 1);
    uint8_t children[BLOCK_BYTES];
    hash_subtree(message, left, chunk, 0, children);
    hash_subtree(message + left, bytes - left, chunk + left / CHUNK_BYTES, 0, children + 32);
    compress(out, children, BLOCK_BYTES, 0, PARENT | root);
    return;
  }
  uint32_t start = CHUNK_START;
  for (; bytes > BLOCK_BYTES; bytes -= BLOCK_BYTES, message += BLOCK_BYTES) {
    compress(out, message, BLOCK_BYTES, chunk, start);
    start = 0;
  }
  compress(out, message, bytes, chunk, start | CHUNK_END | root);
}

void blake3(const void *message, size_t bytes, uint8_t out[32]) {
  hash_subtree(message, bytes, 0, ROOT, out);
}

void blake3_chaining_value(const void *message, size_t bytes, uint8_t out[32]) {
  hash_subtree(message, bytes, 0, 0, out);
}

void blake3_parent(const uint8_t children[64], uint8_t out[32]) {
  memcpy(out, IV, sizeof IV);
  compress(out, children, BLOCK_BYTES, 0, PARENT);
}
