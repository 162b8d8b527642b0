/* The zerocheck, which proves that a AND b = z. */
#include "provers/flock/prover/prover.h"

#include "provers/flock/verifier/verifier.h"

#include <string.h>

gft_status prove_skip_round(Prover *prover, gft_error *error) {
  const Tables *tables = &prover->tables;
  ZerocheckProof *proof = &prover->proof.zerocheck;
  Gf128(*message)[SKIP_NODES] = prover->mailbox->skip_message;
  ClaimPoint *claim = &prover->claims[CLAIM_C];
  unsigned variables = prover->statement->m - LOG_SKIP_NODES;

  protocol_start_zerocheck(&prover->transcript, prover->statement->m, claim->p);
  /* One pass over z serves both the ring switch and, as z is a AND b, this round. */
  TRY(ring_switch_sum(prover, CLAIM_C, error));
  TRY(prover_evaluate_top(prover, tables->weights, tables->wide_sums + CLAIM_C * WIDE_ROW, WIDE_ROW,
                          claim->p, LOG_WIDE_ROW - LOG_SKIP_NODES, error));
  TRY(gft_skipround(prover->plans.skipround, message, tables->a, tables->b, NULL, tables->weights,
                    UINT64_C(1) << variables, claim->p, variables, &prover->launch, error));
  TRY(prover_wait(prover, error));
  memcpy(proof->p_ab, message[0], sizeof proof->p_ab);
  memcpy(proof->p_c, message[1], sizeof proof->p_c);
  transcript_putv(&prover->transcript, proof->p_ab, SKIP_NODES);
  transcript_putv(&prover->transcript, proof->p_c, SKIP_NODES);
  claim->y = transcript_get(&prover->transcript);
  return GFT_OK;
}

gft_status prover_round(Prover *prover, gft_sumcheck *sumcheck, Pair *message, Gf128 *challenge,
                        gft_error *error) {
  Gf128 g[3];
  TRY(gft_sumcheck_round(sumcheck, g, error));
  *message = (Pair){gf_add(gf_add(g[0], g[1]), g[2]), g[2]};
  protocol_put_pair(&prover->transcript, *message);
  *challenge = transcript_get(&prover->transcript);
  return GFT_OK;
}

/* The stage is sound, so its verifier tells whether a caller's witness keeps its constraints. */
static bool zerocheck_holds(const Prover *prover) {
  Milestones milestones;
  Verifier verifier = {.statement = prover->statement,
                       .proof = &prover->proof,
                       .transcript =
                           protocol_bind(prover->statement, &prover->proof.levels[0].root),
                       .milestones = &milestones};
  return verify_zerocheck(&verifier, NULL) == GFT_OK;
}

gft_status prove_zerocheck(Prover *prover, gft_error *error) {
  ZerocheckProof *proof = &prover->proof.zerocheck;
  const ClaimPoint *claim = &prover->claims[CLAIM_C];
  unsigned variables = prover->statement->m - LOG_SKIP_NODES;

  Gf128 lagrange[SKIP_NODES];
  gf_lagrange(lagrange, claim->y, 0);
  const void *rows[] = {prover->tables.a, prover->tables.b};
  TRY(gft_sumcheck_begin_bits(prover->zerocheck, rows, COUNT_OF(rows), UINT64_C(1) << variables,
                              lagrange, claim->p, variables, &prover->launch, error));
  gf_lagrange(lagrange, claim->y, SKIP_NODES);
  proof->v_c = gf_dot(lagrange, proof->p_c, SKIP_NODES);

  for (unsigned i = 0; i < variables; i++) {
    TRY(prover_round(prover, prover->zerocheck, &proof->rounds[i], &prover->rho[i], error));
    TRY(gft_sumcheck_bind(prover->zerocheck, &prover->rho[i], error));
  }
  Gf128 values[2];
  TRY(gft_sumcheck_finish(prover->zerocheck, values, error));
  proof->v_a = values[0];
  proof->v_b = values[1];
  transcript_put(&prover->transcript, proof->v_a);
  transcript_put(&prover->transcript, proof->v_b);
  return prover->options->witness == NULL || zerocheck_holds(prover)
             ? GFT_OK
             : report_broken_constraint(prover, error);
}
