/* The additive NTT on the CPU, a layer at a time, with each twiddle evaluated by its definition. */
#ifndef RUNTIME_OPS_NTT_REFERENCE_H
#define RUNTIME_OPS_NTT_REFERENCE_H

#include "runtime/ops/ntt/transform.h"

/* Transforms or encodes, as `transform` says. `out` must not overlap `in`. */
void reference_transform(const Transform *transform, const Field *field, void *out, const void *in);

/* An Operation's `reference`, for the output and then the input. */
gft_status transform_reference(const Request *request, void *const *buffers, gft_error *error);

#endif
