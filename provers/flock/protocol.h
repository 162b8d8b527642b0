/* The steps of the protocol that prover and verifier take alike. */
#ifndef PROVERS_FLOCK_PROTOCOL_H
#define PROVERS_FLOCK_PROTOCOL_H

#include "provers/flock/proof.h"

/* The transcript of a proof that has committed to its witness. */
Transcript protocol_bind(const Statement *statement, const Hash *root);

/* Puts a sumcheck's message. */
void protocol_put_pair(Transcript *transcript, Pair message);

/* Starts the zerocheck, and writes its point r: seven constants, and then m - 13 challenges. */
void protocol_start_zerocheck(Transcript *transcript, unsigned m, Gf128 r[MAX_COORDINATES]);

/* Splits a point in address order into a wire's k - 6 coordinates and a block's n. */
void protocol_split_point(const Statement *statement, const Gf128 *point, Gf128 *inner,
                          Gf128 *outer);

/* Puts them back in address order. */
void protocol_join_point(const Statement *statement, Gf128 *point, const Gf128 *inner,
                         const Gf128 *outer);

/* All that the ring switch does to the transcript, given the proof's s. Writes each claim's W,
 * already multiplied by its challenge, and returns the target. */
Gf128 protocol_switch_rings(Transcript *transcript, const Proof *proof,
                            Gf128 weights[CLAIMS][ELEMENT_BITS]);

/* Starts Ligerito's sumcheck of <f, w> = target. */
void protocol_start_ligerito(Transcript *transcript, Gf128 target, const Hash *root);

#endif
