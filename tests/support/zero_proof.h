/* A true flock proof that needs no prover: that of the witness which is all zeros. */
#ifndef TESTS_SUPPORT_ZERO_PROOF_H
#define TESTS_SUPPORT_ZERO_PROOF_H

#include "provers/flock/proof.h"

/* The circuit must have no pin. Every message is zero, so only the roots, the nonces and the
 * multiproofs are worked out. */
void zero_proof_make(Proof *proof, const Statement *statement);

#endif
