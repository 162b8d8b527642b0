/* The references of `operands`, `slotsums` and `wordsums`: term by term, in the circuit's order. */
#ifndef RUNTIME_OPS_SHIFTED_REFERENCE_H
#define RUNTIME_OPS_SHIFTED_REFERENCE_H

#include "runtime/ops/shifted/circuit.h"

/* The operands of all three. `operands` has no weights. */
enum {
  SHIFTED_OUT,
  SHIFTED_VALUES, /* the words, or for `wordsums` the factors */
  SHIFTED_WEIGHTS
};

gft_status reference_operands(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_slotsums(const Request *request, void *const *buffers, gft_error *error);
gft_status reference_wordsums(const Request *request, void *const *buffers, gft_error *error);

#endif
