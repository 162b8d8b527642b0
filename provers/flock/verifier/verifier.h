/* The verifier. It replays the transcript with the proof's values, a stage at a time:
 *
 *   bind -> zerocheck -> lincheck -> ring switch -> Ligerito */
#ifndef PROVERS_FLOCK_VERIFIER_VERIFIER_H
#define PROVERS_FLOCK_VERIFIER_VERIFIER_H

#include "provers/flock/protocol.h"

/* Says that `value` is the sum of skipeq(y, p) over the set bits of z. */
typedef struct Claim {
  Gf128 y;
  Gf128 p[MAX_COORDINATES];
  Gf128 value;
} Claim;

/* The transcript's states along the way, which show where two provers part. One that was not
 * reached is zero. */
typedef struct Milestones {
  Hash after_zeta;
  Hash after_zerocheck;
  Hash after_lincheck;
  Hash after_ring_switch;
  Hash after_root[MAX_LEVELS]; /* from level 1 on */
  Hash end;
} Milestones;

/* What each stage leaves to the next. */
typedef struct Verifier {
  const Statement *statement;
  const Proof *proof;
  Transcript transcript;
  Milestones *milestones;
  Gf128 rho[MAX_COORDINATES];
  Claim claims[CLAIMS];
  Gf128 weights[CLAIMS][ELEMENT_BITS]; /* each claim's W */
  Gf128 target;
} Verifier;

/* gft_flock_verify, for a proof that has been read. */
gft_status verify_proof(const Statement *statement, const Proof *proof, Milestones *milestones,
                        gft_error *error);

/* The first stage: a AND b = z. It leaves rho, and claim C. */
gft_status verify_zerocheck(Verifier *verifier, gft_error *error);

/* Every stage but the last. They reduce the statement to one inner product. */
gft_status verify_claims(Verifier *verifier, gft_error *error);

/* The last stage: <f, w> = target, for the committed f and the w of the ring switch. */
gft_status verify_ligerito(Verifier *verifier, gft_error *error);

/* Whether the leaves at these sorted positions, and exactly their multiproof, lead to the root. */
bool verify_opening(const LevelProof *proof, const Level *level, const uint32_t *positions);

/* g(x), for the quadratic with these g(0), g(0) + g(1) and g(inf). */
static inline Gf128 quadratic_at(Gf128 at_zero, Gf128 sum, Gf128 at_infinity, Gf128 x) {
  return gf_add_product(at_zero, x, gf_add_product(gf_add(sum, at_infinity), x, at_infinity));
}

#endif
