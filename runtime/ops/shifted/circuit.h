/* The circuit of shifted words that a request holds: the user's, once it is checked, or a sample.
 */
#ifndef RUNTIME_OPS_SHIFTED_CIRCUIT_H
#define RUNTIME_OPS_SHIFTED_CIRCUIT_H

#include "gftune/shifted.h"
#include "runtime/core/request.h"

enum {
  WORD_BITS = 64,
  MAX_SLOTS = 1 << 18 /* room for every pair of shifts */
};

/* Makes the request's `detail` a valid gft_shifted_circuit. */
gft_status shifted_read(Request *request, gft_error *error);

static inline uint64_t shifted_term_count(const gft_shifted_circuit *circuit) {
  return circuit->starts[circuit->rows];
}

#endif
