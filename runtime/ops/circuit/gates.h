/* The gates of a request for `witness`: their checks, and their meaning on the CPU. */
#ifndef RUNTIME_OPS_CIRCUIT_GATES_H
#define RUNTIME_OPS_CIRCUIT_GATES_H

#include "base/error.h"
#include "gftune/circuit.h"

#include <stdbool.h>

enum {
  MIN_LOG_WIRES = 7,
  MAX_LOG_WIRES = 20,
  MAX_GATES = 1 << 16
};

typedef struct Circuit {
  const gft_gate *gates;
  size_t count;
  uint32_t wires;  /* in a block */
  uint32_t inputs; /* words in a block's input */
} Circuit;

/* Refuses gates that are malformed, or whose wires collide. The circuit points into the options. */
gft_status circuit_read(Circuit *circuit, const gft_plan_options *options, gft_error *error);

/* Fills z, a and b a bit at a time. */
gft_status reference_witness(const Circuit *circuit, bool batch, uint8_t *const tables[3],
                             const uint32_t *inputs, uint64_t input_words, uint64_t blocks,
                             gft_error *error);

#endif
