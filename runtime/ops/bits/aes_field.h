/* The AES field, modulo x^8+x^4+x^3+x+1, and its place in gf128. */
#ifndef RUNTIME_OPS_BITS_AES_FIELD_H
#define RUNTIME_OPS_BITS_AES_FIELD_H

#include "runtime/field.h"

static inline uint8_t aes_mul(uint8_t a, uint8_t b) {
  unsigned product = 0;
  for (int bit = 7; bit >= 0; bit--) {
    product = product << 1 ^ (product >> 7) * 0x11b ^ ((unsigned)b >> bit & 1) * a;
  }
  return (uint8_t)product;
}

/* a^254, which is zero for zero. */
static inline uint8_t aes_inverse(uint8_t a) {
  uint8_t power = 1;
  for (int i = 0; i < 7; i++) {
    a = aes_mul(a, a);
    power = aes_mul(power, a);
  }
  return power;
}

/* The embedding that flock and binius64 use. `field` is gf128. */
static inline Element aes_embed(const Field *field, uint8_t byte) {
  const Element image_of_x = {{0x6b8330483c2e9849, 0x0dcb364640a222fe}};
  Element sum = {{0}};
  for (int bit = 7; bit >= 0; bit--) {
    sum = field_mul(field, sum, image_of_x);
    sum.words[0] ^= (unsigned)byte >> bit & 1;
  }
  return sum;
}

#endif
