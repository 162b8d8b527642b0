#include "runtime/ops/bits/residues.h"

#include "runtime/ops/bits/aes_field.h"

/* The product of 64 + s over the nodes s, over the product of those that are not zero. */
#define KAPPA 0x84

static void embed(uint64_t *words, size_t index, const Field *field, uint8_t byte) {
  field_store(field, words, index, aes_embed(field, byte));
}

/* Where `digits[v]` writes v in the basis 1, h, h^2, ...: the block that bit `from` of a row's byte
 * adds to D, `distance` bytes away. */
static uint64_t block_of(const uint8_t digits[256], unsigned distance, unsigned from) {
  uint64_t block = 0;
  for (unsigned to = 0; to < 8; to++) {
    uint8_t term = digits[aes_inverse((uint8_t)(8 * distance + (from ^ to)))];
    for (unsigned plane = 0; plane < 8; plane++) {
      block |= (uint64_t)(term >> plane & 1) << (8 * plane + to);
    }
  }
  return block;
}

/* A table adds up the maps whose upper distance has a 1 wherever the table's number has a 0. */
static void find_images(uint64_t *images, const uint8_t digits[256]) {
  for (unsigned table = 0; table < SKIP_TABLES; table++) {
    for (unsigned distance = 0; distance < 8; distance++) {
      for (unsigned bit = 0; bit < 8 && (distance / 2 | table) == SKIP_TABLES - 1; bit++) {
        images[2 * (8 * table + bit) + distance % 2] ^= block_of(digits, distance, bit);
      }
    }
  }
}

void ratio_init(Ratio *ratio, const Field *field, uint8_t h) {
  *ratio = (Ratio){.inverse = aes_embed(field, aes_inverse(h))};
  uint8_t first_weight = 1;
  uint8_t power = h;
  for (size_t i = 0; i < GROUP_VARIABLES; i++) {
    uint8_t coordinate = aes_mul(power, aes_inverse(power ^ 1));
    embed(ratio->start, i, field, coordinate);
    first_weight = aes_mul(first_weight, coordinate ^ 1);
    power = aes_mul(power, power);
  }
  ratio->first_weight = aes_embed(field, first_weight);

  uint8_t values[256] = {0};
  uint8_t digits[256] = {0};
  power = 1;
  for (unsigned plane = 0; plane < 8; plane++) {
    for (unsigned lower = 0; lower < 1U << plane; lower++) {
      unsigned digit = 1U << plane | lower;
      values[digit] = values[lower] ^ power;
      digits[values[digit]] = (uint8_t)digit;
    }
    embed(ratio->extend.planes, plane, field, aes_mul(power, KAPPA));
    power = aes_mul(power, h);
  }
  for (unsigned plane = 0; plane < 8; plane++) {
    ratio->residues.feedback[plane / 4] |= ((unsigned)digits[power] >> plane & 1) * 0xff
                                           << plane % 4 * 8;
  }
  find_images(ratio->residues.images, digits);
  for (unsigned d = 0; d < SKIP_NODES; d++) {
    embed(ratio->extend.lagrange, d, field, aes_mul(KAPPA, aes_inverse((uint8_t)(SKIP_NODES + d))));
  }
}
