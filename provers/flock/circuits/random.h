/* The seeded circuits and witnesses that flock's known answers use. They are for tests. */
#ifndef PROVERS_FLOCK_CIRCUITS_RANDOM_H
#define PROVERS_FLOCK_CIRCUITS_RANDOM_H

#include "provers/flock/circuit.h"

/* The next output of SplitMix64. */
uint64_t stream_next(uint64_t *stream);

/* Sets all but the transposed network, from a name of the form "random:k:U:pinned". */
gft_status random_circuit(FlockCircuit *circuit, const char *name, uint64_t *stream,
                          gft_error *error);

/* Writes the table z of such a circuit. */
gft_status random_witness(uint8_t *z, const FlockCircuit *circuit, unsigned log_bits,
                          FlockLayout layout, uint64_t *stream, gft_error *error);

#endif
