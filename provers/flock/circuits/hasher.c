#include "provers/flock/circuits/hasher.h"

#include <string.h>

enum {
  BLOCK_BYTES = 64,
  CHUNK_START = 1,
  CHUNK_END = 2,
  PARENT = 4,
  ROOT = 8
};

/* A word from each of several compressions. Where there is only one, it takes the first lane. */
typedef uint32_t Lanes __attribute__((vector_size(4 * HASHER_CHUNKS)));

static inline Lanes rotate(Lanes words, int bits) {
  return words >> bits | words << (32 - bits);
}

static inline void half_mix(Lanes v[16], const uint8_t at[4], Lanes word, int first, int second) {
  v[at[0]] += v[at[1]] + word;
  v[at[3]] = rotate(v[at[3]] ^ v[at[0]], first);
  v[at[2]] += v[at[3]];
  v[at[1]] = rotate(v[at[1]] ^ v[at[2]], second);
}

/* Lane i counts as chunk `counter + i`. A statement has far fewer than 2^32 chunks. */
static void compress(Lanes chain[8], const Lanes block[16], uint64_t counter, size_t length,
                     uint32_t flags) {
  Lanes v[16] = {[12] = {0, 1, 2, 3}};
  memcpy(v, chain, 8 * sizeof *chain);
  for (size_t i = 0; i < 4; i++) {
    v[8 + i] += BLAKE3_IV[i];
  }
  v[12] += (uint32_t)counter;
  v[14] += (uint32_t)length;
  v[15] += flags;
#pragma GCC unroll 56
  for (size_t call = 0; call < 8 * BLAKE3_ROUNDS; call++) {
    const uint8_t *order = &BLAKE3_SCHEDULE[call / 8][call % 8 * 2];
    half_mix(v, BLAKE3_QUARTERS[call % 8], block[order[0]], 16, 12);
    half_mix(v, BLAKE3_QUARTERS[call % 8], block[order[1]], 8, 7);
  }
  for (size_t i = 0; i < 8; i++) {
    chain[i] = v[i] ^ v[8 + i];
  }
}

static void start_chain(Lanes chain[8]) {
  for (size_t i = 0; i < 8; i++) {
    chain[i] = (Lanes){0} + BLAKE3_IV[i];
  }
}

static void take_lane(uint32_t value[8], const Lanes chain[8], size_t lane) {
  for (size_t i = 0; i < 8; i++) {
    value[i] = chain[i][lane];
  }
}

static uint32_t read_word(const uint8_t *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return word;
}

/* Hashes the first `bytes` of each of the pending chunks, which are padded with zeros. */
static void hash_chunks(const Hasher *hasher, uint64_t first, size_t bytes, uint32_t root,
                        Lanes chain[8]) {
  start_chain(chain);
  for (size_t at = 0; at == 0 || at < bytes; at += BLOCK_BYTES) {
    Lanes block[16];
    for (size_t i = 0; i < 16; i++) {
      const uint8_t *word = hasher->pending + at + 4 * i;
      block[i] = (Lanes){read_word(word), read_word(word + BLAKE3_CHUNK_BYTES),
                         read_word(word + 2 * BLAKE3_CHUNK_BYTES),
                         read_word(word + 3 * BLAKE3_CHUNK_BYTES)};
    }
    size_t length = bytes - at < BLOCK_BYTES ? bytes - at : BLOCK_BYTES;
    uint32_t flags = (at == 0 ? CHUNK_START : 0) | (at + length == bytes ? CHUNK_END | root : 0);
    compress(chain, block, first, length, flags);
  }
}

/* Replaces `right` with its parent. */
static void join(const uint32_t left[8], uint32_t right[8], uint32_t root) {
  Lanes chain[8];
  Lanes block[16];
  start_chain(chain);
  for (size_t i = 0; i < 16; i++) {
    block[i] = (Lanes){i < 8 ? left[i] : right[i - 8]};
  }
  compress(chain, block, 0, BLOCK_BYTES, PARENT | root);
  take_lane(right, chain, 0);
}

/* Adds the first `count` pending chunks, which are whole and not the last, to the subtrees. */
static void add_chunks(Hasher *hasher, size_t count) {
  Lanes chain[8];
  hash_chunks(hasher, hasher->chunks, BLAKE3_CHUNK_BYTES, 0, chain);
  for (size_t lane = 0; lane < count; lane++) {
    uint32_t value[8];
    take_lane(value, chain, lane);
    int top = __builtin_popcountll(hasher->chunks);
    for (uint64_t before = hasher->chunks++; before % 2 == 1; before /= 2) {
      join(hasher->subtrees[--top], value, 0);
    }
    memcpy(hasher->subtrees[top], value, sizeof value);
  }
}

void hasher_append(Hasher *hasher, const void *data, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    if (hasher->pending_bytes == sizeof hasher->pending) {
      add_chunks(hasher, HASHER_CHUNKS);
      hasher->pending_bytes = 0;
    }
    size_t room = sizeof hasher->pending - hasher->pending_bytes;
    size_t taken = bytes - done < room ? bytes - done : room;
    memcpy(hasher->pending + hasher->pending_bytes, (const uint8_t *)data + done, taken);
    hasher->pending_bytes += taken;
    done += taken;
  }
}

void hasher_finish(Hasher *hasher, uint8_t digest[32]) {
  size_t bytes = hasher->pending_bytes;
  memset(hasher->pending + bytes, 0, sizeof hasher->pending - bytes);
  uint64_t first = hasher->chunks;
  size_t last = bytes > 0 ? (bytes - 1) / BLAKE3_CHUNK_BYTES : 0;
  add_chunks(hasher, last);

  int top = __builtin_popcountll(hasher->chunks);
  Lanes chain[8];
  uint32_t value[8];
  hash_chunks(hasher, first, bytes - last * BLAKE3_CHUNK_BYTES, top == 0 ? ROOT : 0, chain);
  take_lane(value, chain, last);
  while (top-- > 0) {
    join(hasher->subtrees[top], value, top == 0 ? ROOT : 0);
  }
  memcpy(digest, value, sizeof value);
}
