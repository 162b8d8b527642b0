/* The integers modulo an odd prime below 2^64. */
#ifndef RUNTIME_FIELD_PRIME_H
#define RUNTIME_FIELD_PRIME_H

#include "runtime/field.h"

#define GOLDILOCKS UINT64_C(0xffffffff00000001)

/* For residues below the modulus. */
static inline uint64_t residue_sub(uint64_t a, uint64_t b, uint64_t modulus) {
  return a < b ? a - b + modulus : a - b;
}

static inline uint64_t residue_add(uint64_t a, uint64_t b, uint64_t modulus) {
  return residue_sub(a, modulus - b, modulus);
}

/* For any words. */
static inline uint64_t residue_mul(uint64_t a, uint64_t b, uint64_t modulus) {
  __extension__ typedef unsigned __int128 Product;
  return (uint64_t)((Product)a * b % modulus);
}

uint64_t residue_power(uint64_t base, uint64_t exponent, uint64_t modulus);

static inline uint64_t residue_inverse(uint64_t a, uint64_t prime) {
  return residue_power(a, prime - 2, prime);
}

/* The least prime that divides a number above 1. */
uint64_t least_prime_factor(uint64_t number);

/* Sets up all but the name. Memory holds x 2^form_bits mod p. */
void prime_set_up(Field *field, uint64_t prime, unsigned form_bits);

/* The log of the longest transform: how often 2 divides p - 1. */
unsigned prime_two_adicity(const Field *field);

/* The integer g^((p - 1) / 2^log_order), for a log_order up to that. */
uint64_t prime_root_of_unity(const Field *field, unsigned log_order);

#endif
