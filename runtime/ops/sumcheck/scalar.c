#include "runtime/ops/sumcheck/scalar.h"

#include "runtime/field/carryless.h"

static bool is_gf128(const Field *field) {
  return field->degree == 128 && field->tail.words[0] == 0x87 && field->tail.words[1] == 0;
}

/* Replaces words[2] x^128 by words[2] (x^7 + x^2 + x + 1). */
static void fold_word(uint64_t *words) {
  uint64_t top = words[2];
  words[0] ^= top ^ top << 1 ^ top << 2 ^ top << 7;
  words[1] ^= top >> 63 ^ top >> 62 ^ top >> 57;
}

void scalar_add_product(const Field *field, Element *sum, const Element *a, const Element *b) {
  if (!is_gf128(field)) {
    *sum = field_add(field, *sum, field_mul(field, *a, *b));
    return;
  }
  uint64_t product[4];
  carryless_multiply(field->accelerated, product, a->words, b->words, 2);
  fold_word(product + 1);
  fold_word(product);
  sum->words[0] ^= product[0];
  sum->words[1] ^= product[1];
}

void scalar_eq_table(const Field *field, Element *table, const Element *point, unsigned count) {
  table[0] = (Element){{1}};
  for (unsigned done = 0; done < count; done++) {
    unsigned half = 1U << done;
    for (unsigned j = 0; j < half; j++) {
      table[half + j] = (Element){{0}};
      scalar_add_product(field, &table[half + j], &table[j], &point[count - 1 - done]);
      scalar_add(field, &table[j], &table[half + j]);
    }
  }
}

unsigned scalar_reverse_digits(unsigned index, unsigned base, unsigned digits) {
  unsigned reversed = 0;
  for (unsigned i = 0; i < digits; i++) {
    reversed = reversed * base + index % base;
    index /= base;
  }
  return reversed;
}
