/* Refusals of a field's text, which offer what may have been meant. */
#ifndef RUNTIME_FIELD_HINTS_H
#define RUNTIME_FIELD_HINTS_H

#include "runtime/field.h"

gft_status hints_refuse_name(const char *text, gft_error *error);

/* For a text such as "GF(2^8)", which leaves the modulus open. */
gft_status hints_refuse_size(const char *text, unsigned degree, gft_error *error);

/* `ring` is what modular_set_up made of the modulus. */
gft_status hints_refuse_reducible(const Field *ring, const char *text, gft_error *error);

#endif
