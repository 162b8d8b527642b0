/* The network of a request for `sparse`: the user's, once it is checked, or a sample. */
#ifndef RUNTIME_OPS_CIRCUIT_NETWORK_H
#define RUNTIME_OPS_CIRCUIT_NETWORK_H

#include "gftune/circuit.h"
#include "runtime/core/request.h"

enum {
  MAX_LOG_ROWS = 28, /* of inputs, and of nodes */
  MAX_LOG_TERMS = 30
};

/* Checks the lengths of the options `starts` and `terms`, and that the starts cut the terms into
 * lists, which it counts. `noun` is what messages call those. */
gft_status network_check_lists(const gft_plan_options *options, const char *noun, size_t term_bytes,
                               uint64_t *lists, gft_error *error);

/* Makes the request's `detail` a valid gft_network. */
gft_status network_read(Request *request, gft_error *error);

/* Adds up each node as it is written. */
gft_status reference_sparse(const gft_network *network, uint64_t row_bytes, uint8_t *out,
                            const uint8_t *in, gft_error *error);

#endif
