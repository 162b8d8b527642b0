/* Portable arithmetic in any supported field: the CPU references' own, sharing nothing with the
 * generator. */
#ifndef RUNTIME_FIELD_H
#define RUNTIME_FIELD_H

#include "base/random.h"
#include "base/text.h"

enum {
  FIELD_MAX_DEGREE = 1024,
  FIELD_MAX_WORDS = FIELD_MAX_DEGREE / 64,
  FIELD_NAME_CAPACITY = FIELD_MAX_DEGREE / 4 + 8
};

/* Bit i is the coefficient of x^i, or of the tower's i-th basis element. In a prime field the
 * first word is what memory holds, below p. Unused words are zero. */
typedef struct Element {
  uint64_t words[FIELD_MAX_WORDS];
} Element;

typedef struct Field {
  char name[FIELD_NAME_CAPACITY]; /* canonical: its name if it has one, else "0x..." or "prime:P" */
  unsigned degree;                /* of a prime field, the bits in p */
  unsigned words;
  unsigned bytes; /* of an element in memory */
  bool tower;
  Element tail; /* the modulus without its leading term; zero for a tower */

  /* A prime field's. Memory holds x times the form, which is 2^form_bits mod p. */
  uint64_t prime; /* zero for a binary field */
  uint64_t generator;
  unsigned form_bits;
  uint64_t form;
  uint64_t form_inverse;

  /* What multiplication works from. */
  bool accelerated;     /* by the CPU's carry-less multiply; clear it to get portable C */
  Element aligned_tail; /* of the modulus shifted up to a degree of 64 words */
  Element reciprocal;   /* x^(128 words) over that modulus, without its leading term */
  /* In tower8, for a tower. The logarithm of 0 is 510, where the exponentials turn to zeros. */
  uint16_t logarithm[256];
  uint8_t exponential[2 * 510 + 1];
} Field;

/* Reads a name or a modulus, as docs/conventions.md has them; NULL is gf128. A reducible modulus is
 * refused with a factor named. A named field costs no test of irreducibility. */
gft_status field_parse(Field *field, const char *text, gft_error *error);

/* The name of the i-th named field, or NULL past the last. */
const char *field_name_at(size_t index);

/* Other names for a field, such as those of the curves over it. */
typedef struct FieldAliases {
  const char *meaning;  /* a name, or a modulus */
  const char *names[6]; /* up to a NULL */
} FieldAliases;

/* NULL past the last. */
const FieldAliases *field_aliases_at(size_t index);

/* Appends a sentence if `text` gives a field, but its writer may well have meant another. */
void field_write_note(const char *text, Text *note);

/* Appends the field's modulus, or words for a field that has none. */
void field_write_definition(const Field *field, Text *text);

/* Appends what the generator needs, such as "modulus=0x11b" or "tower=128". */
void field_write_facts(const Field *field, Text *facts);

/* Element `index` of an array in memory, at any alignment. Goldilocks' is brought below p. */
Element field_load(const Field *field, const void *array, uint64_t index);
void field_store(const Field *field, void *array, uint64_t index, Element value);

Element field_from_word(uint64_t word);

/* The element that a constant stands for: its bits, or in a prime field its value. */
Element field_constant(const Field *field, Element number);

bool field_equal(const Field *field, Element a, Element b);
Element field_add(const Field *field, Element a, Element b);
Element field_sub(const Field *field, Element a, Element b);
Element field_mul(const Field *field, Element a, Element b);
Element field_power(const Field *field, Element a, uint64_t exponent);

/* The inverse of zero is zero. */
Element field_inverse(const Field *field, Element a);

/* Fills an array with uniformly random elements. */
void field_random(const Field *field, Random *random, void *array, uint64_t count);

/* The index of the first element with a bit at or above the degree, or that is p or more, or else
 * `count`. Any 64 bits are an element of Goldilocks. */
uint64_t field_find_invalid(const Field *field, const void *array, uint64_t count);

/* Refuses such an element, naming the array, the index and the fault. The array's first element has
 * the index `first` in the message. */
gft_status field_check_elements(const Field *field, const char *name, const void *array,
                                uint64_t first, uint64_t count, gft_error *error);

#endif
