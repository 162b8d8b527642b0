/* The ring switch, which turns the two claims on bits into <f, w> = target, with no long w.
 *
 * Split a claim's p[1:] into six low coordinates and the high ones, with the tables lo and hi of
 * eq. Let S = sums(hi, z as wide rows). For i below 64 and u below 128, let
 *
 *   G[u][i] = transpose(S[128 i : 128 i + 128])[u]        H[u][i] = map(W, lo[i] x^u)
 *
 * While i is being folded, the sumcheck of G H over both claims has the messages of f w. Then w[j]
 * is the sum over both claims of map(the folded H, hi[j]), a table 64 times shorter than f was. */
#include "provers/flock/prover/prover.h"

#include <string.h>

enum {
  LOW = 1, /* where each part starts in a claim's point */
  HIGH = LOW + FIRST_LOG_LANES
};

gft_status prover_evaluate_top(Prover *prover, Gf128 *out, const Gf128 *table, uint64_t count,
                               const Gf128 *point, unsigned variables, gft_error *error) {
  Gf128 challenges[MAX_COORDINATES];
  for (unsigned i = 0; i < variables; i++) {
    challenges[i] = point[variables - 1 - i];
  }
  return gft_fold(prover->plans.fold_top, out, table, count, challenges, variables, &prover->launch,
                  error);
}

/* Where a block is whole wide rows, the lincheck's v has summed over the blocks already. */
static gft_status sum_wide_rows(Prover *prover, unsigned claim, Gf128 *sums, gft_error *error) {
  const Statement *statement = prover->statement;
  const Gf128 *high = prover->claims[claim].p + HIGH;
  if (claim == CLAIM_AB && statement->layout == FLOCK_LAYOUT_ROW && statement->k >= LOG_WIDE_ROW) {
    return prover_evaluate_top(prover, sums, prover->tables.v, UINT64_C(1) << statement->k, high,
                               statement->k - LOG_WIDE_ROW, error);
  }
  unsigned variables = statement->m - LOG_WIDE_ROW;
  return gft_colsums_eq(prover->plans.wide_sums, sums, prover->z, UINT64_C(1) << variables, high,
                        variables, &prover->launch, error);
}

gft_status ring_switch_sum(Prover *prover, unsigned claim, gft_error *error) {
  Gf128 *sums = prover->tables.wide_sums + claim * WIDE_ROW;
  TRY(sum_wide_rows(prover, claim, sums, error));
  return prover_evaluate_top(prover, prover->mailbox->s[claim], sums, WIDE_ROW,
                             prover->claims[claim].p + LOW, FIRST_LOG_LANES, error);
}

/* The rows lo[i] x^u are a table of eq. A coordinate y / (1 + y) gives the factors 1 and y, both
 * over 1 + y, so seven with y = x, x^2, x^4, ... give x^u over some D. One more, D itself, cancels
 * that in the table's upper half. Each claim's lower half goes where H is not yet written. */
static gft_status make_h(Prover *prover, gft_error *error) {
  Gf128 point[LOG_WIDE_ROW + 1];
  memcpy(point + FIRST_LOG_LANES, prover->powers_point, sizeof prover->powers_point);
  for (unsigned claim = CLAIMS; claim-- > 0;) {
    memcpy(point, prover->claims[claim].p + LOW, FIRST_LOG_LANES * sizeof *point);
    TRY(gft_rowmap_eq(prover->plans.rowmap, prover->tables.h + claim * WIDE_ROW,
                      prover->tables.weights + claim * ELEMENT_BITS, point, COUNT_OF(point),
                      &prover->launch, error));
  }
  return GFT_OK;
}

void ring_switch_prepare(Prover *prover) {
  Gf128 divisor = GF_ONE;
  for (unsigned i = 0; i < LOG_ELEMENT_BITS; i++) {
    Gf128 y = gf_monomial(1U << i);
    prover->powers_point[i] = gf_mul(y, gf_inverse(gf_add(GF_ONE, y)));
    divisor = gf_mul(divisor, gf_add(GF_ONE, y));
  }
  prover->powers_point[LOG_ELEMENT_BITS] = divisor;
}

gft_status ring_switch_begin(Prover *prover, gft_error *error) {
  const Tables *tables = &prover->tables;
  Mailbox *mailbox = prover->mailbox;
  TRY(gft_transpose(prover->plans.transpose, tables->g, tables->wide_sums, CLAIMS * WIDE_ROW,
                    &prover->launch, error));
  memcpy(prover->proof.s, mailbox->s, sizeof mailbox->s);
  Gf128 target = protocol_switch_rings(&prover->transcript, &prover->proof, mailbox->weights);
  TRY(prover_copy(prover, tables->weights, mailbox->weights, sizeof mailbox->weights, error));
  TRY(make_h(prover, error));
  void *both[] = {tables->g, tables->h + WIDE_ROW};
  TRY(gft_sumcheck_begin(prover->glued, both, 2, CLAIMS * WIDE_ROW, NULL, 0,
                         &prover->ligerito_launch, error));
  protocol_start_ligerito(&prover->transcript, target, &prover->proof.levels[0].root);
  return GFT_OK;
}

gft_status ring_switch_finish(Prover *prover, const Gf128 *challenges, gft_error *error) {
  const Tables *tables = &prover->tables;
  unsigned c = prover->statement->m - LOG_WIDE_ROW;
  uint64_t count = UINT64_C(1) << c;
  TRY(gft_fold(prover->plans.fold_low, tables->f, prover->z, count << FIRST_LOG_LANES, challenges,
               FIRST_LOG_LANES, &prover->launch, error));
  TRY(gft_fold(prover->plans.fold_low, tables->weights, tables->h + WIDE_ROW, CLAIMS * WIDE_ROW,
               challenges, FIRST_LOG_LANES, &prover->launch, error));
  void *parts[CLAIMS] = {tables->w, tables->y};
  for (unsigned claim = 0; claim < CLAIMS; claim++) {
    TRY(gft_rowmap_eq(prover->plans.rowmap, parts[claim], tables->weights + claim * ELEMENT_BITS,
                      prover->claims[claim].p + HIGH, c, &prover->launch, error));
  }
  return gft_map(prover->plans.add, tables->w, (const void *const *)parts, CLAIMS, count,
                 &prover->launch, error);
}
