/* The host's share of sumcheck is sums of products. The GPU is idle meanwhile, so these work in
 * place, and take a short cut in gf128. */
#ifndef RUNTIME_OPS_SUMCHECK_SCALAR_H
#define RUNTIME_OPS_SUMCHECK_SCALAR_H

#include "runtime/field.h"

enum {
  SUMCHECK_MAX_DEGREE = 8,
  SUMCHECK_MAX_POINTS = SUMCHECK_MAX_DEGREE + 1
};

/* *sum += *term. */
static inline void scalar_add(const Field *field, Element *sum, const Element *term) {
  for (unsigned i = 0; i < field->words; i++) {
    sum->words[i] ^= term->words[i];
  }
}

/* *sum += *a *b. */
void scalar_add_product(const Field *field, Element *sum, const Element *a, const Element *b);

/* Writes the 2^count values of eq at a point whose first element is for the highest index bit. */
void scalar_eq_table(const Field *field, Element *table, const Element *point, unsigned count);

/* The host keeps the variable that it binds next in the highest digit of an index. This gives the
 * place there of the device's `index`, whose lowest digit is that variable's. */
unsigned scalar_reverse_digits(unsigned index, unsigned base, unsigned digits);

#endif
