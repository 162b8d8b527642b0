#include "provers/flock/element.h"

#include <string.h>
#include <sys/auxv.h>

bool gf_has_instruction;

__attribute__((constructor)) static void find_instruction(void) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  gf_has_instruction = __builtin_cpu_supports("pclmul");
#elif defined(__aarch64__)
  gf_has_instruction = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#endif
}

Gf128 gf_carryless_portable(uint64_t a, uint64_t b) {
  Gf128 product = GF_ZERO;
  for (unsigned i = 0; i < 64; i++) {
    uint64_t term = a & -(b >> i & 1);
    product.low ^= term << i;
    product.high ^= term >> 1 >> (63 - i);
  }
  return product;
}

/* a^(2^128 - 2), by Itoh and Tsujii's chain: `power` is a^(2^ones - 1). */
Gf128 gf_inverse(Gf128 a) {
  Gf128 power = a;
  for (unsigned ones = 1; ones < ELEMENT_BITS - 1; ones = 2 * ones + 1) {
    Gf128 shifted = power;
    for (unsigned i = 0; i < ones; i++) {
      shifted = gf_mul(shifted, shifted);
    }
    power = gf_mul(shifted, power);
    power = gf_mul(gf_mul(power, power), a);
  }
  return gf_mul(power, power);
}

Gf128 gf_dot(const Gf128 *u, const Gf128 *v, size_t count) {
  Gf128 sum = GF_ZERO;
  for (size_t j = 0; j < count; j++) {
    sum = gf_add_product(sum, u[j], v[j]);
  }
  return sum;
}

void gf_scale(Gf128 *table, size_t count, Gf128 factor) {
  for (size_t j = 0; j < count; j++) {
    table[j] = gf_mul(table[j], factor);
  }
}

/* Makes a table of `count` entries 2^n times as long: copy j is multiplied by eq(point)[j]. */
static void expand(Gf128 *table, size_t count, const Gf128 *point, unsigned n) {
  for (unsigned i = 0; i < n; i++, count *= 2) {
    for (size_t j = 0; j < count; j++) {
      table[count + j] = gf_mul(table[j], point[i]);
      table[j] = gf_add(table[j], table[count + j]);
    }
  }
}

void gf_eq(Gf128 *table, const Gf128 *point, unsigned n) {
  table[0] = GF_ONE;
  expand(table, 1, point, n);
}

void gf_skipeq(Gf128 *table, Gf128 y, const Gf128 *point, unsigned n) {
  gf_lagrange(table, y, 0);
  expand(table, SKIP_NODES, point, n);
}

void gf_fold_low(Gf128 *table, size_t count, Gf128 r) {
  for (size_t j = 0; j < count / 2; j++) {
    table[j] = gf_add_product(table[2 * j], r, gf_add(table[2 * j], table[2 * j + 1]));
  }
}

void gf_fold_top(Gf128 *table, size_t count, Gf128 r) {
  for (size_t j = 0; j < count / 2; j++) {
    table[j] = gf_add_product(table[j], r, gf_add(table[j], table[j + count / 2]));
  }
}

static Gf128 map_word(const Gf128 *weights, uint64_t bits) {
  Gf128 sum = GF_ZERO;
  for (; bits != 0; bits &= bits - 1) {
    sum = gf_add(sum, weights[__builtin_ctzll(bits)]);
  }
  return sum;
}

Gf128 gf_map(const Gf128 weights[ELEMENT_BITS], Gf128 row) {
  return gf_add(map_word(weights, row.low), map_word(weights + 64, row.high));
}

static void swap_bits(uint64_t *upper, uint64_t *lower, unsigned width, uint64_t mask) {
  uint64_t difference = (*upper >> width ^ *lower) & mask;
  *upper ^= difference << width;
  *lower ^= difference;
}

/* Swaps the two off-diagonal quarters of every square, from the whole matrix down to 2 x 2. */
void gf_transpose(Gf128 result[ELEMENT_BITS], const Gf128 s[ELEMENT_BITS]) {
  memmove(result, s, ELEMENT_BITS * sizeof *s);
  for (unsigned t = 0; t < 64; t++) {
    swap_bits(&result[t].high, &result[t + 64].low, 0, UINT64_MAX);
  }
  uint64_t mask = UINT32_MAX;
  for (unsigned width = 32; width > 0; width /= 2, mask ^= mask << width) {
    for (unsigned t = 0; t < ELEMENT_BITS; t = (t + width + 1) & ~width) {
      swap_bits(&result[t].low, &result[t + width].low, width, mask);
      swap_bits(&result[t].high, &result[t + width].high, width, mask);
    }
  }
}

Gf128 gf_phi(uint8_t byte) {
  /* The powers of g = phi(2). */
  static const Gf128 POWERS[8] = {
      {0x0000000000000001, 0x0000000000000000}, {0x6b8330483c2e9849, 0x0dcb364640a222fe},
      {0x7573da4a5f7710ed, 0x3d5bd35c94646a24}, {0x41a12db1f974f3ac, 0x6d58c4e181f9199f},
      {0x5e2f716f4ede412f, 0xa72ec17764d7ced5}, {0x5cb10fbabcf00118, 0x4d52354a3a3d8c86},
      {0x95ed1f57f3632d4d, 0x553e92e8bc0ae9a7}, {0x512625b1f09fa87e, 0x93252331bf042b11},
  };
  return map_word(POWERS, byte);
}

/* The nodes are a coset of a subspace, so every weight has the same denominator: the product of
 * phi(1) ... phi(63). The numerators are products of the factors before a node and after it. */
void gf_lagrange(Gf128 weights[SKIP_NODES], Gf128 y, uint8_t first) {
  static const uint8_t INVERSE_DENOMINATOR = 0x6c;
  Gf128 factors[SKIP_NODES];
  Gf128 before = gf_phi(INVERSE_DENOMINATOR);
  for (unsigned s = 0; s < SKIP_NODES; s++) {
    factors[s] = gf_add(y, gf_phi((uint8_t)(first + s)));
    weights[s] = before;
    before = gf_mul(before, factors[s]);
  }
  Gf128 after = GF_ONE;
  for (unsigned s = SKIP_NODES; s-- > 0;) {
    weights[s] = gf_mul(weights[s], after);
    after = gf_mul(after, factors[s]);
  }
}
