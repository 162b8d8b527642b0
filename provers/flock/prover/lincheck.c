/* The lincheck, which turns the claims on a and b into one on z. */
#include "provers/flock/prover/prover.h"

#include <string.h>

/* u = alpha A^T e + B^T e, for e = skipeq(zeta, inner), and beta more at the pin. */
static gft_status make_u(Prover *prover, const Gf128 *inner, gft_error *error) {
  const Statement *statement = prover->statement;
  const Tables *tables = &prover->tables;
  Mailbox *mailbox = prover->mailbox;
  gf_lagrange(mailbox->lagrange[1], prover->claims[CLAIM_C].y, 0);
  memcpy(mailbox->lagrange[0], mailbox->lagrange[1], sizeof mailbox->lagrange[0]);
  gf_scale(mailbox->lagrange[0], SKIP_NODES, transcript_get(&prover->transcript));
  for (size_t matrix = 0; matrix < 2; matrix++) {
    Gf128 *e = tables->e + (matrix << statement->k);
    TRY(prover_copy(prover, e, mailbox->lagrange[matrix], sizeof mailbox->lagrange[0], error));
    TRY(gft_eq_extend(prover->plans.eq, e, SKIP_NODES, inner, statement->k - LOG_SKIP_NODES,
                      &prover->launch, error));
  }
  TRY(gft_sparse(prover->plans.transposed, tables->u, tables->e, &prover->launch, error));

  uint32_t pin = statement->circuit.pin;
  if (pin == FLOCK_NO_PIN) {
    return GFT_OK;
  }
  mailbox->beta = transcript_get(&prover->transcript);
  const void *terms[] = {tables->u + pin, &mailbox->beta};
  return gft_map(prover->plans.add, tables->u + pin, terms, 2, 1, &prover->launch, error);
}

/* v = sums(eq(outer), the blocks of z). */
static gft_status make_v(Prover *prover, const Gf128 *outer, gft_error *error) {
  const Statement *statement = prover->statement;
  TRY(gft_colsums_eq(prover->plans.block_sums, prover->tables.v, prover->z,
                     block_parts(statement) << statement->n, outer, statement->n, &prover->aside,
                     error));
  uint32_t pin = statement->circuit.pin;
  prover->mailbox->pin_sum = GF_ONE;
  return pin == FLOCK_NO_PIN
             ? GFT_OK
             : gft_copy(prover->context, &prover->mailbox->pin_sum, prover->tables.v + pin,
                        sizeof(Gf128), prover->aside.stream, error);
}

gft_status prove_lincheck(Prover *prover, gft_error *error) {
  const Statement *statement = prover->statement;
  const Tables *tables = &prover->tables;
  LincheckProof *proof = &prover->proof.lincheck;
  uint64_t wires = UINT64_C(1) << statement->k;
  unsigned rounds = statement->k - LOG_SKIP_NODES;

  Gf128 inner[MAX_COORDINATES];
  Gf128 outer[MAX_COORDINATES];
  protocol_split_point(statement, prover->rho, inner, outer);
  transcript_label(&prover->transcript, "flock-lincheck-v0");
  TRY(make_v(prover, outer, error));
  TRY(make_u(prover, inner, error));
  TRY(gft_synchronize(prover->context, prover->aside.stream, error));
  if (!gf_equal(prover->mailbox->pin_sum, GF_ONE)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the witness breaks its constraints: wire %u, the pin, must be 1 in every block, "
                "spare ones included",
                (unsigned)statement->circuit.pin);
  }

  Gf128 challenges[MAX_COORDINATES];
  Gf128 sigma[MAX_COORDINATES];
  void *both[] = {tables->u, tables->v};
  TRY(gft_sumcheck_begin(prover->lincheck, both, 2, wires, NULL, 0, &prover->launch, error));
  for (unsigned i = 0; i < rounds; i++) {
    TRY(prover_round(prover, prover->lincheck, &proof->rounds[i], &challenges[i], error));
    sigma[rounds - 1 - i] = challenges[i];
    TRY(i + 1 < rounds ? gft_sumcheck_bind(prover->lincheck, &challenges[i], error)
                       : gft_sumcheck_abandon(prover->lincheck, error));
  }
  protocol_join_point(statement, prover->claims[CLAIM_AB].p, sigma, outer);

  /* Claim AB's sums do not depend on tau, so they share the wait for the folded v. */
  TRY(gft_fold(prover->plans.fold_top, prover->mailbox->v, tables->v, wires, challenges, rounds,
               &prover->launch, error));
  TRY(ring_switch_sum(prover, CLAIM_AB, error));
  TRY(prover_wait(prover, error));
  memcpy(proof->v, prover->mailbox->v, sizeof proof->v);
  transcript_putv(&prover->transcript, proof->v, SKIP_NODES);
  prover->claims[CLAIM_AB].y = transcript_get(&prover->transcript);
  return GFT_OK;
}
