/* Elements of GF(2)[x]/(x^128+x^7+x^2+x+1) on the CPU, and the tables and maps made of them. */
#ifndef PROVERS_FLOCK_ELEMENT_H
#define PROVERS_FLOCK_ELEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "memory must hold flock's own bytes");

/* Bit t is the coefficient of x^t. */
typedef struct Gf128 {
  uint64_t low;
  uint64_t high;
} Gf128;

#define GF_ZERO ((Gf128){0, 0})
#define GF_ONE ((Gf128){1, 0})

enum {
  ELEMENT_BITS = 128,
  LOG_ELEMENT_BITS = 7,
  SKIP_NODES = 64, /* the bits of a row in the skip round */
  LOG_SKIP_NODES = 6
};

static inline Gf128 gf_add(Gf128 a, Gf128 b) {
  return (Gf128){a.low ^ b.low, a.high ^ b.high};
}

static inline bool gf_equal(Gf128 a, Gf128 b) {
  return a.low == b.low && a.high == b.high;
}

static inline bool gf_bit(Gf128 a, unsigned t) {
  return (t < 64 ? a.low >> t : a.high >> (t - 64)) & 1;
}

/* x^t, for t < 128. */
static inline Gf128 gf_monomial(unsigned t) {
  return t < 64 ? (Gf128){UINT64_C(1) << t, 0} : (Gf128){0, UINT64_C(1) << (t - 64)};
}

static inline Gf128 gf_times_x(Gf128 a) {
  return (Gf128){a.low << 1 ^ (a.high >> 63) * 0x87, a.high << 1 | a.low >> 63};
}

/* Whether the CPU has PCLMULQDQ or PMULL. It is set as the library loads. */
extern bool gf_has_instruction;

Gf128 gf_carryless_portable(uint64_t a, uint64_t b);

/* The product of two polynomials of degree below 64. Assembly, unlike an intrinsic, can be inlined
 * into code that is compiled for CPUs without the instruction. */
static inline Gf128 gf_carryless(uint64_t a, uint64_t b) {
#if defined(__x86_64__) || defined(__aarch64__)
  if (__builtin_expect(gf_has_instruction, true)) {
    typedef uint64_t Vector __attribute__((vector_size(16)));
    Vector product = {a, 0};
    Vector factor = {b, 0};
#if defined(__x86_64__)
    __asm__ volatile("pclmulqdq $0, %1, %0" : "+x"(product) : "x"(factor));
#else
    __asm__ volatile(".arch_extension aes\npmull %0.1q, %0.1d, %1.1d"
                     : "+w"(product)
                     : "w"(factor));
#endif
    return (Gf128){product[0], product[1]};
  }
#endif
  return gf_carryless_portable(a, b);
}

/* Karatsuba's three products, and then x^128 = x^7+x^2+x+1 for each of the two top words. */
static inline Gf128 gf_mul(Gf128 a, Gf128 b) {
  Gf128 low = gf_carryless(a.low, b.low);
  Gf128 high = gf_carryless(a.high, b.high);
  Gf128 middle = gf_add(gf_carryless(a.low ^ a.high, b.low ^ b.high), gf_add(low, high));
  middle = gf_add(middle, gf_carryless(high.high, 0x87));
  low = gf_add(low, gf_carryless(high.low ^ middle.high, 0x87));
  return (Gf128){low.low, low.high ^ middle.low};
}

/* a + b c. */
static inline Gf128 gf_add_product(Gf128 a, Gf128 b, Gf128 c) {
  return gf_add(a, gf_mul(b, c));
}

/* The inverse, or zero for zero. It takes about 140 products. */
Gf128 gf_inverse(Gf128 a);

/* <u, v>. */
Gf128 gf_dot(const Gf128 *u, const Gf128 *v, size_t count);

/* Multiplies a table by `factor`. */
void gf_scale(Gf128 *table, size_t count, Gf128 factor);

/* Writes the 2^n entries of eq(point). */
void gf_eq(Gf128 *table, const Gf128 *point, unsigned n);

/* Fold a table of `count` elements in place, leaving half as many. */
void gf_fold_low(Gf128 *table, size_t count, Gf128 r);
void gf_fold_top(Gf128 *table, size_t count, Gf128 r);

/* map(weights, row): the sum of the weights at the row's set bits. */
Gf128 gf_map(const Gf128 weights[ELEMENT_BITS], Gf128 row);

/* Bit u of result[t] is bit t of s[u]. The two may be one array. */
void gf_transpose(Gf128 result[ELEMENT_BITS], const Gf128 s[ELEMENT_BITS]);

/* The embedding of the AES field. */
Gf128 gf_phi(uint8_t byte);

/* Writes the Lagrange weights at y for the nodes phi(first) ... phi(first + 63). `first` is 0 for
 * L(y), and 64 for L'(y). It takes 200 products and no inverse. */
void gf_lagrange(Gf128 weights[SKIP_NODES], Gf128 y, uint8_t first);

/* Writes the 64 * 2^n entries of skipeq(y, point). */
void gf_skipeq(Gf128 *table, Gf128 y, const Gf128 *point, unsigned n);

#endif
