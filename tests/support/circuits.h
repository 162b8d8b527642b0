/* flock's circuits, and its known answers for them. */
#ifndef TESTS_SUPPORT_CIRCUITS_H
#define TESTS_SUPPORT_CIRCUITS_H

#include "provers/flock/circuit.h"
#include "tests/support/vectors.h"

/* Where flock's files lie, seen from the folder of the other vectors. */
#define FLOCK_FOLDER "../flock/vectors/"

/* A row of flock_circuits.txt, with its circuit and inputs drawn. */
typedef struct DrawnRow {
  FlockCircuit circuit;
  unsigned log_bits;
  FlockLayout layout;
  FlockInputs inputs;
} DrawnRow;

DrawnRow drawn_row(const Vectors *vectors);
void drawn_row_free(DrawnRow *row);

/* Draws the circuit of a row of flock_sparse.txt, and returns alpha e and then e, for free(). */
void *drawn_weights(FlockCircuit *circuit, const Vectors *vectors);

void assert_sha256_is(const char *hex, const void *data, size_t bytes);

#endif
