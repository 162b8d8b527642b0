/* The CPU references of the elementwise operations. `buffers` holds the output, then the inputs. */
#ifndef RUNTIME_OPS_ELEMENTWISE_REFERENCE_H
#define RUNTIME_OPS_ELEMENTWISE_REFERENCE_H

#include "runtime/core/request.h"

gft_status reference_mul(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_square(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_inv(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_map(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_dot(const Request *request, void *const *buffers, gft_error *error);

/* The last of `chain` products, each of the two values before it. */
void reference_mulchain(const Request *request, uint32_t chain, void *const *buffers);

#endif
