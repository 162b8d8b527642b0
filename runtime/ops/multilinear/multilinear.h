/* What `sumcheck`, `eq`, `fold` and `evaluate` share. */
#ifndef RUNTIME_OPS_MULTILINEAR_MULTILINEAR_H
#define RUNTIME_OPS_MULTILINEAR_MULTILINEAR_H

#include "runtime/core/call.h"

// clang-format off
#define PARAMETER_BIND \
  {MEMBER(bind), IN_PROBLEM, "the index bit that is bound first", CHOICES("top", "low")}
// clang-format on

/* The usual members of an operand: a table of 2^n elements, or n of them in host memory. */
#define AS_TABLE .gives = MEMBER(size), .power_of_two = true
#define AS_POINT(unit)                                                                             \
  .noun = {unit, unit "s"}, .on_host = true, .gives = MEMBER(size), .as_exponent = true

/* Refuses a table's length unless it is a power of two. `name` is for the message. */
gft_status multilinear_check_count(const char *name, uint64_t count, gft_error *error);

/* Refuses a point, or challenges, that are NULL or not elements of the field. */
gft_status multilinear_check_point(const gft_plan *plan, const char *name, const void *point,
                                   uint64_t count, gft_error *error);

/* Refuses a point that does not have one element for each variable of a table. */
gft_status multilinear_check_variables(uint64_t count, uint64_t variables, gft_error *error);

/* Whether two arrays of elements share any memory. */
bool multilinear_overlap(const gft_plan *plan, const void *a, uint64_t a_count, const void *b,
                         uint64_t b_count);

/* Writes elements as kernels take a point. Challenges that bind `top` go in `reversed`. */
void multilinear_pack_point(const Field *field, uint64_t *words, const void *elements,
                            unsigned count, bool reversed);

/* For a request that takes PARAMETER_BIND. */
bool multilinear_binds_low(const Request *request);

/* The variables of a table of the request's size. */
unsigned multilinear_variables(const Request *request);

/* Awkward shapes for `eq` and `evaluate`. */
bool multilinear_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
