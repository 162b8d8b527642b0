#include "provers/flock/verifier/verifier.h"

#include "provers/flock/failure.h"

#include <stdlib.h>
#include <string.h>

static gft_status require_equal(Gf128 a, Gf128 b, const char *check, gft_error *error) {
  return gf_equal(a, b) ? GFT_OK
                        : FAIL(error, GFT_ERROR_VERIFICATION,
                               "the proof fails %s: it is false, damaged, or of another circuit, "
                               "layout or domain",
                               check);
}

/* <L(y), values> if `first` is 0, and <L'(y), values> if it is 64. */
static Gf128 interpolate(const Gf128 values[SKIP_NODES], Gf128 y, uint8_t first) {
  Gf128 weights[SKIP_NODES];
  gf_lagrange(weights, y, first);
  return gf_dot(weights, values, SKIP_NODES);
}

/* The polynomial of degree 64 that is 0 at phi(0) ... phi(63). It is additive, and so has a single
 * value on phi(64) ... phi(127). */
static Gf128 vanishing(Gf128 y) {
  Gf128 product = GF_ONE;
  for (unsigned s = 0; s < SKIP_NODES; s++) {
    product = gf_mul(product, gf_add(y, gf_phi((uint8_t)s)));
  }
  return product;
}

/* P(zeta), where P is 0 on the first 64 nodes and P_ab + P_c on the next 64. */
static Gf128 skip_polynomial_at(const ZerocheckProof *proof, Gf128 zeta) {
  Gf128 sum = gf_add(interpolate(proof->p_ab, zeta, SKIP_NODES), proof->v_c);
  return gf_mul(sum, gf_mul(vanishing(zeta), gf_inverse(vanishing(gf_phi(SKIP_NODES)))));
}

gft_status verify_zerocheck(Verifier *verifier, gft_error *error) {
  const ZerocheckProof *proof = &verifier->proof->zerocheck;
  Transcript *transcript = &verifier->transcript;
  Claim *claim = &verifier->claims[CLAIM_C];
  const Gf128 *r = claim->p;
  protocol_start_zerocheck(transcript, verifier->statement->m, claim->p);
  transcript_putv(transcript, proof->p_ab, SKIP_NODES);
  transcript_putv(transcript, proof->p_c, SKIP_NODES);
  Gf128 zeta = transcript_get(transcript);
  verifier->milestones->after_zeta = transcript_state(transcript);
  claim->y = zeta;
  claim->value = proof->v_c;
  TRY(require_equal(proof->v_c, interpolate(proof->p_c, zeta, SKIP_NODES), "the skip round",
                    error));

  Gf128 t = gf_add(skip_polynomial_at(proof, zeta), proof->v_c);
  for (unsigned i = 0; i < verifier->statement->m - LOG_SKIP_NODES; i++) {
    Pair g = proof->rounds[i];
    Gf128 at_zero = gf_mul(gf_add_product(t, r[i], g.value), gf_inverse(gf_add(GF_ONE, r[i])));
    protocol_put_pair(transcript, g);
    verifier->rho[i] = transcript_get(transcript);
    t = quadratic_at(at_zero, gf_add(at_zero, g.value), g.infinity, verifier->rho[i]);
  }
  transcript_put(transcript, proof->v_a);
  transcript_put(transcript, proof->v_b);
  verifier->milestones->after_zerocheck = transcript_state(transcript);
  return require_equal(t, gf_mul(proof->v_a, proof->v_b), "the zerocheck", error);
}

/* Writes u = alpha A^T e + B^T e, where e = skipeq(zeta, inner). */
static gft_status weigh_columns(const Statement *statement, Gf128 *u, Gf128 alpha, Gf128 zeta,
                                const Gf128 *inner, gft_error *error) {
  size_t wires = (size_t)1 << statement->k;
  Gf128 *rows = malloc(2 * wires * sizeof *rows);
  if (rows == NULL) {
    return FAIL_MEMORY(error);
  }
  gf_skipeq(rows, zeta, inner, statement->k - LOG_SKIP_NODES);
  memcpy(rows + wires, rows, wires * sizeof *rows);
  gf_scale(rows, wires, alpha);
  gft_status status = flock_network_apply(&statement->circuit.transposed, u, rows, error);
  free(rows);
  return status;
}

/* a = A z and b = B z. Leaves claim AB. `u` has room for an element for each wire. */
static gft_status verify_lincheck(Verifier *verifier, Gf128 *u, gft_error *error) {
  const Statement *statement = verifier->statement;
  const ZerocheckProof *zerocheck = &verifier->proof->zerocheck;
  const LincheckProof *proof = &verifier->proof->lincheck;
  Transcript *transcript = &verifier->transcript;
  Gf128 inner[MAX_COORDINATES];
  Gf128 outer[MAX_COORDINATES];
  protocol_split_point(statement, verifier->rho, inner, outer);
  transcript_label(transcript, "flock-lincheck-v0");
  Gf128 alpha = transcript_get(transcript);
  TRY(weigh_columns(statement, u, alpha, verifier->claims[CLAIM_C].y, inner, error));
  Gf128 t = gf_add_product(zerocheck->v_b, alpha, zerocheck->v_a);
  if (statement->circuit.pin != FLOCK_NO_PIN) {
    Gf128 beta = transcript_get(transcript);
    u[statement->circuit.pin] = gf_add(u[statement->circuit.pin], beta);
    t = gf_add(t, beta);
  }

  Gf128 sigma[MAX_COORDINATES];
  unsigned rounds = statement->k - LOG_SKIP_NODES;
  for (unsigned i = 0; i < rounds; i++) {
    Pair g = proof->rounds[i];
    protocol_put_pair(transcript, g);
    Gf128 challenge = transcript_get(transcript);
    t = quadratic_at(gf_add(t, g.value), t, g.infinity, challenge);
    gf_fold_top(u, (size_t)1 << (statement->k - i), challenge);
    sigma[rounds - 1 - i] = challenge;
  }

  Claim *claim = &verifier->claims[CLAIM_AB];
  transcript_putv(transcript, proof->v, SKIP_NODES);
  claim->y = transcript_get(transcript);
  claim->value = interpolate(proof->v, claim->y, 0);
  protocol_join_point(statement, claim->p, sigma, outer);
  verifier->milestones->after_lincheck = transcript_state(transcript);
  return require_equal(t, gf_dot(u, proof->v, SKIP_NODES), "the lincheck", error);
}

/* Each claim follows from its s. Leaves W, and the target. */
static gft_status verify_ring_switch(Verifier *verifier, gft_error *error) {
  verifier->target =
      protocol_switch_rings(&verifier->transcript, verifier->proof, verifier->weights);
  verifier->milestones->after_ring_switch = transcript_state(&verifier->transcript);
  for (unsigned i = 0; i < CLAIMS; i++) {
    const Claim *claim = &verifier->claims[i];
    Gf128 weights[ELEMENT_BITS];
    gf_skipeq(weights, claim->y, claim->p, 1);
    TRY(require_equal(gf_dot(weights, verifier->proof->s[i], ELEMENT_BITS), claim->value,
                      "the ring switch", error));
  }
  return GFT_OK;
}

gft_status verify_claims(Verifier *verifier, gft_error *error) {
  verifier->transcript = protocol_bind(verifier->statement, &verifier->proof->levels[0].root);
  TRY(verify_zerocheck(verifier, error));
  Gf128 *u = malloc(sizeof *u << verifier->statement->k);
  gft_status status = u != NULL ? verify_lincheck(verifier, u, error) : FAIL_MEMORY(error);
  free(u);
  TRY(status);
  return verify_ring_switch(verifier, error);
}

gft_status verify_proof(const Statement *statement, const Proof *proof, Milestones *milestones,
                        gft_error *error) {
  *milestones = (Milestones){0};
  Verifier verifier = {.statement = statement, .proof = proof, .milestones = milestones};
  TRY(verify_claims(&verifier, error));
  return verify_ligerito(&verifier, error);
}

gft_status gft_flock_verify(const gft_flock_statement *statement, const void *proof,
                            uint64_t proof_bytes, gft_error *error) {
  REQUIRE(statement, error);
  if (proof_bytes > 0) {
    REQUIRE(proof, error);
  }
  Proof *parsed = malloc(sizeof *parsed);
  if (parsed == NULL) {
    return FAIL_MEMORY(error);
  }
  Milestones milestones;
  gft_status status = proof_read(parsed, statement, proof, proof_bytes, error);
  if (status == GFT_OK) {
    status = verify_proof(statement, parsed, &milestones, error);
  }
  free(parsed);
  return status;
}
