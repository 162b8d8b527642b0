#include "runtime/field/modular.h"
#include "runtime/field/prime.h"
#include "runtime/field/tower.h"

#include <string.h>

Element field_from_word(uint64_t word) {
  return (Element){{word}};
}

Element field_constant(const Field *field, Element number) {
  return field->prime != 0
             ? field_from_word(residue_mul(number.words[0], field->form, field->prime))
             : number;
}

/* The integer that an element of a prime field stands for. */
static uint64_t integer_of(const Field *field, Element a) {
  return residue_mul(a.words[0], field->form_inverse, field->prime);
}

bool field_equal(const Field *field, Element a, Element b) {
  return memcmp(a.words, b.words, field->words * sizeof a.words[0]) == 0;
}

Element field_add(const Field *field, Element a, Element b) {
  if (field->prime != 0) {
    return field_from_word(residue_add(a.words[0], b.words[0], field->prime));
  }
  for (unsigned i = 0; i < field->words; i++) {
    a.words[i] ^= b.words[i];
  }
  return a;
}

Element field_sub(const Field *field, Element a, Element b) {
  return field->prime != 0 ? field_from_word(residue_sub(a.words[0], b.words[0], field->prime))
                           : field_add(field, a, b);
}

Element field_mul(const Field *field, Element a, Element b) {
  if (field->prime != 0) {
    a.words[0] = residue_mul(integer_of(field, a), b.words[0], field->prime);
  } else if (field->tower) {
    tower_mul(field, &a, &a, &b);
  } else {
    modular_mul(field, &a, &a, &b);
  }
  return a;
}

Element field_power(const Field *field, Element a, uint64_t exponent) {
  Element power = field_constant(field, field_from_word(1));
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) {
      power = field_mul(field, power, a);
    }
    a = field_mul(field, a, a);
  }
  return power;
}

Element field_inverse(const Field *field, Element a) {
  if (field->prime != 0) {
    uint64_t inverse = residue_inverse(integer_of(field, a), field->prime);
    return field_constant(field, field_from_word(inverse));
  }
  return field->tower ? tower_inverse(field, a) : modular_inverse(field, a);
}
