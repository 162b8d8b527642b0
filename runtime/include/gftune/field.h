/* Arithmetic on single elements of a plan's field, on the CPU: what a verifier or a transcript
 * needs between launches. Its time depends on the values, so keep secrets out of it.
 *
 * Each pointer is to gft_plan_element_bytes of host memory, at any alignment, and `out` may be one
 * of the inputs. An input that is no element of the field is refused. */
#ifndef GFTUNE_FIELD_H
#define GFTUNE_FIELD_H

#include "plan.h"

/* The p of a prime field, or 0 for a binary one. */
GFT_API uint64_t gft_field_prime(const gft_plan *plan);

/* *out = a + b. */
GFT_API gft_status gft_field_add(const gft_plan *plan, void *out, const void *a, const void *b,
                                 gft_error *error);

/* *out = a - b. */
GFT_API gft_status gft_field_sub(const gft_plan *plan, void *out, const void *a, const void *b,
                                 gft_error *error);

/* *out = a b. */
GFT_API gft_status gft_field_mul(const gft_plan *plan, void *out, const void *a, const void *b,
                                 gft_error *error);

/* *out = 1 / a, or zero if a is. */
GFT_API gft_status gft_field_inverse(const gft_plan *plan, void *out, const void *a,
                                     gft_error *error);

/* Some texts are valid but easily mistaken: the field "283" is a modulus of degree 8, and in the
 * expression "x2+x10" the first variable is x10. For those, these write a sentence to show the user
 * into `note`, cut to `capacity` bytes with its NUL. They return its whole length, which is
 * 0 if there is nothing to say, and if the text is invalid. */
GFT_API size_t gft_field_note(const char *field, char *note, size_t capacity);
GFT_API size_t gft_expr_note(const char *expr, const char *field, char *note, size_t capacity);

#endif
