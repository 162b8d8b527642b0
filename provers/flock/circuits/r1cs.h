/* A .r1cs file is 16-bit little-endian numbers: k, then the 2^k rows of A, then those of B. A row
 * is `back`, `count`, and `count` gaps. It starts as a copy of the row `back` places earlier in the
 * same matrix, or empty if `back` is 0. Then the columns that the running sums of the gaps give are
 * flipped. */
#ifndef PROVERS_FLOCK_CIRCUITS_R1CS_H
#define PROVERS_FLOCK_CIRCUITS_R1CS_H

#include <gftune.h>

/* Reads the rows of A and then of B, which are to be freed even if this fails. */
gft_status r1cs_read(gft_network *matrices, const char *path, gft_error *error);

#endif
