/* AES (FIPS 197) by tables in shared memory, of which each lane has a copy in a bank of its own. So
 * whatever the key and the data, a warp's look-up reads each bank once.
 *
 * Table r gives what a byte in row r adds to its column in a round. An entry's address is
 *
 *     bit  16      15..8      7       6..2    1..0
 *          r / 2   the byte   r % 2   lane    0
 *
 * so one byte permutation makes it, and r is a constant offset. With two TABLES, rows 2 and 3 use
 * the tables of rows 0 and 1, rotated. */

#include "templates/aead/arguments.h"

enum {
  TABLE_ENTRIES = 256,
  /* The byte of a counter block that changes most often. In both modes, the first round takes it
   * to column 0. */
  COUNTER_COLUMN = POLYVAL ? 0 : 3,
  COUNTER_ROW = POLYVAL ? 0 : 3
};

DEVICE u32 rotate_rows(u32 column, u32 rows) {
  return funnel_right(column, column, (32 - 8 * rows) % 32);
}

/* The entry for one of the bytes of `word`. */
DEVICE u32 *table_entry(u32 table, u32 word, u32 byte) {
  u32 offset = permute_bytes(word, thread_index() % WARP * 4, 0x5504 + 16 * byte);
  return (u32 *)((u8 *)shared_memory() + (table / 2 << 16 | table % 2 << 7) + offset);
}

/* Every thread of the block calls this first. */
DEVICE void aes_fill_tables(void) {
  for (u32 byte = thread_index() / WARP; byte < TABLE_ENTRIES; byte += BLOCK / WARP) {
    UNROLL
    for (u32 table = 0; table < TABLES; table++) {
      *table_entry(table, byte, 0) = rotate_rows(AES_TABLE[byte], table);
    }
  }
  block_barrier();
}

/* What one byte of a column adds to a column of the next round. */
DEVICE u32 aes_term(u32 column, u32 row) {
  return rotate_rows(*table_entry(row % TABLES, column, row), row - row % TABLES);
}

/* The S-box on row r of column `first` + r, for each r. The middle bytes of table 0 are the S-box.
 */
DEVICE u32 aes_substitute(AesBlock state, u32 first) {
  u32 entries[4];
  UNROLL
  for (u32 row = 0; row < 4; row++) {
    entries[row] = *table_entry(0, state.word[(first + row) % 4], row);
  }
  return permute_bytes(permute_bytes(entries[0], entries[1], 0x51),
                       permute_bytes(entries[2], entries[3], 0x51), 0x5410);
}

/* A round without the terms of some bytes: bit 4 c + r of the constant `omitted` is for row r of
 * column c. */
DEVICE AesBlock aes_round(AesBlock state, AesBlock key, u32 omitted) {
  UNROLL
  for (u32 column = 0; column < 4; column++) {
    UNROLL
    for (u32 row = 0; row < 4; row++) {
      u32 source = (column + row) % 4;
      if ((omitted >> (4 * source + row) & 1) == 0) {
        key.word[column] ^= aes_term(state.word[source], row);
      }
    }
  }
  return key;
}

DEVICE AesBlock aes_add(AesBlock a, AesBlock b) {
  UNROLL
  for (u32 column = 0; column < 4; column++) {
    a.word[column] ^= b.word[column];
  }
  return a;
}

DEVICE AesBlock aes_last_round(const AesKey *key, AesBlock state) {
  AesBlock last;
  UNROLL
  for (u32 column = 0; column < 4; column++) {
    last.word[column] = aes_substitute(state, column);
  }
  return aes_add(last, key->round[AES_MAX_ROUNDS]);
}

/* The rounds from the third on. */
DEVICE AesBlock aes_finish(const AesKey *key, AesBlock state) {
  UNROLL
  for (u32 round = 3; round < 10; round++) {
    state = aes_round(state, key->round[round], 0);
  }
  UNROLL
  for (u32 round = 10; round < AES_MAX_ROUNDS; round += 2) {
    if (round < key->rounds) {
      state = aes_round(aes_round(state, key->round[round], 0), key->round[round + 1], 0);
    }
  }
  return aes_last_round(key, state);
}

/* A loop, which compiles quickly. The key must be in memory. */
DEVICE AesBlock aes_encrypt_once(const AesKey *key, AesBlock block) {
  block = aes_add(block, key->round[0]);
  NO_UNROLL
  for (u32 round = 1; round < key->rounds; round++) {
    block = aes_round(block, key->round[round], 0);
  }
  return aes_last_round(key, block);
}

/* The key may be in registers. */
DEVICE AesBlock aes_encrypt(const AesKey *key, AesBlock block) {
  AesBlock first = aes_round(aes_add(block, key->round[0]), key->round[1], 0);
  return aes_finish(key, aes_round(first, key->round[2], 0));
}

/* The part of the first two rounds that 256 counters in a row share: 27 of their 32 look-ups. */
typedef struct CounterCache {
  u32 first; /* column 0 after one round */
  AesBlock second;
} CounterCache;

DEVICE CounterCache aes_cache_counter(const AesKey *key, AesBlock counter) {
  u32 changing = 1U << (4 * COUNTER_COLUMN + COUNTER_ROW);
  AesBlock first = aes_round(aes_add(counter, key->round[0]), key->round[1], changing);
  CounterCache cache = {first.word[0], aes_round(first, key->round[2], 0xf)};
  return cache;
}

/* Encrypts the block that was cached, but with the changing byte of `column`. */
DEVICE AesBlock aes_encrypt_counter(const AesKey *key, CounterCache cache, u32 column) {
  u32 first = cache.first ^ aes_term(column ^ key->round[0].word[COUNTER_COLUMN], COUNTER_ROW);
  UNROLL
  for (u32 row = 0; row < 4; row++) {
    cache.second.word[(4 - row) % 4] ^= aes_term(first, row);
  }
  return aes_finish(key, cache.second);
}

/* The schedule of a key of 4 or 8 words. `length` is a constant. */
DEVICE void aes_expand(AesKey *key, const u32 *words, u32 length) {
  u32 constant = 1;
  key->rounds = length + 6;
  UNROLL
  for (u32 i = 0; i < length; i++) {
    key->round[i / 4].word[i % 4] = words[i];
  }
  UNROLL
  for (u32 i = length; i < 4 * (length + 7); i++) {
    u32 word = key->round[(i - 1) / 4].word[(i - 1) % 4];
    if (i % 4 == 0) {
      AesBlock copies = {{word, word, word, word}};
      word = aes_substitute(copies, 0);
    }
    if (i % length == 0) {
      word = rotate_rows(word, 3) ^ constant;
      constant = constant << 1 ^ (constant >> 7) * 0x11b;
    }
    key->round[i / 4].word[i % 4] = word ^ key->round[(i - length) / 4].word[i % 4];
  }
  key->round[AES_MAX_ROUNDS] = key->round[length + 6];
}
