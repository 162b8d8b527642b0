/* What `sumcheck`, `eq`, `fold` and `evaluate` share. */
#ifndef RUNTIME_OPS_MULTILINEAR_MULTILINEAR_H
#define RUNTIME_OPS_MULTILINEAR_MULTILINEAR_H

#include "runtime/core/plan.h"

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

/* For `describe`: checks the size, and checks `bind` too and adds it to the problem. */
gft_status multilinear_describe_size(Request *request, gft_error *error);
gft_status multilinear_describe_bind(Request *request, gft_error *error);

bool multilinear_binds_low(const Request *request);

/* The variables of a table of the request's size. */
unsigned multilinear_variables(const Request *request);

/* A workload's buffer of `count` elements, on the device or on the host. */
Buffer multilinear_table(const Request *request, const char *name, BufferRole role, uint64_t count);
Buffer multilinear_host_buffer(const Request *request, const char *name, BufferRole role,
                               uint64_t count);

/* Awkward shapes for `eq` and `evaluate`. */
bool multilinear_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
