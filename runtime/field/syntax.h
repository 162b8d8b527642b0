/* Reads a modulus as people write one. */
#ifndef RUNTIME_FIELD_SYNTAX_H
#define RUNTIME_FIELD_SYNTAX_H

#include "runtime/field/polynomial.h"

/* Reads a modulus of a degree in range: a polynomial in any one letter, a list of its exponents, or
 * an integer. Spaces between terms and case are ignored. An error names its column. */
gft_status modulus_parse(Polynomial *modulus, const char *text, gft_error *error);

/* If `text` is an integer without a prefix, the base that modulus_parse takes it in; else 0. */
unsigned modulus_bare_base(const char *text);

/* Reads such an integer in a base of the caller's choice. */
bool modulus_parse_bare(Polynomial *modulus, const char *text, unsigned base);

/* The degree in a field's size, or 0. That is a power, as in "GF(2^8)", or a count: "GF(256)". */
unsigned size_parse(const char *text, bool *as_power);

#endif
