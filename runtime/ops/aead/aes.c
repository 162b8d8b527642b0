#include "runtime/ops/aead/aes.h"

#include <string.h>

/* The functions on 64 bits treat each of the eight bytes alone. */
#define EACH_BYTE UINT64_C(0x0101010101010101)

/* All ones in each byte whose lowest bit is set. */
static uint64_t spread(uint64_t bits) {
  bits &= EACH_BYTE;
  return (bits << 8) - bits;
}

static uint64_t times_x(uint64_t bytes) {
  return (bytes & 0x7f * EACH_BYTE) << 1 ^ (spread(bytes >> 7) & 0x1b * EACH_BYTE);
}

static uint64_t multiply(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  for (unsigned bit = 0; bit < 8; bit++, a = times_x(a)) {
    product ^= a & spread(b >> bit);
  }
  return product;
}

/* The S-box: the inverse, which is the power 254, and then an affine map. */
static uint64_t substitute(uint64_t bytes) {
  uint64_t power = bytes;
  for (unsigned ones = 1; ones < 7; ones++) {
    power = multiply(multiply(power, power), bytes);
  }
  power = multiply(power, power);
  uint64_t result = 0x63 * EACH_BYTE;
  for (unsigned turn = 0; turn < 5; turn++) {
    result ^= power;
    power = (power & 0x7f * EACH_BYTE) << 1 | (power >> 7 & EACH_BYTE);
  }
  return result;
}

/* Each row takes the byte of the row below. */
static uint32_t rotate_up(uint32_t column) {
  return column >> 8 | column << 24;
}

void aes_expand(AesKey *schedule, const void *key, uint64_t key_bytes) {
  uint32_t words[4 * (AES_MAX_ROUNDS + 1)] = {0};
  size_t length = key_bytes / sizeof *words;
  size_t rounds = length + 6;
  uint32_t constant = 1;
  memcpy(words, key, key_bytes);
  for (size_t i = length, place = 0; i < 4 * (rounds + 1); i++) {
    uint32_t word = words[i - 1];
    if (place == 0) {
      word = (uint32_t)substitute(rotate_up(word)) ^ constant;
      constant = (uint32_t)times_x(constant);
    } else if (length == 8 && place == 4) {
      word = (uint32_t)substitute(word);
    }
    words[i] = word ^ words[i - length];
    place = place + 1 < length ? place + 1 : 0;
  }
  memcpy(schedule->round, words, sizeof words);
  memcpy(&schedule->round[AES_MAX_ROUNDS], &words[4 * rounds], sizeof(AesBlock));
  schedule->rounds = (uint32_t)rounds;
  explicit_bzero(words, sizeof words);
}

static AesBlock substitute_and_shift(AesBlock state) {
  uint64_t halves[2];
  memcpy(halves, &state, sizeof state);
  halves[0] = substitute(halves[0]);
  halves[1] = substitute(halves[1]);
  memcpy(&state, halves, sizeof state);
  AesBlock shifted = {{0}};
  for (unsigned column = 0; column < 4; column++) {
    for (unsigned row = 0; row < 4; row++) {
      shifted.word[column] |= state.word[(column + row) % 4] & 0xffU << 8 * row;
    }
  }
  return shifted;
}

static uint32_t mix(uint32_t column) {
  uint32_t next = rotate_up(column);
  return (uint32_t)times_x(column ^ next) ^ next ^ rotate_up(rotate_up(column ^ next));
}

AesBlock aes_encrypt(const AesKey *schedule, AesBlock block) {
  for (unsigned round = 0; round < schedule->rounds; round++) {
    for (unsigned column = 0; column < 4; column++) {
      uint32_t word = round > 0 ? mix(block.word[column]) : block.word[column];
      block.word[column] = word ^ schedule->round[round].word[column];
    }
    block = substitute_and_shift(block);
  }
  for (unsigned column = 0; column < 4; column++) {
    block.word[column] ^= schedule->round[AES_MAX_ROUNDS].word[column];
  }
  return block;
}
