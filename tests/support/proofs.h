/* Runs of sumcheck, and a verifier for them. */
#ifndef TESTS_SUPPORT_PROOFS_H
#define TESTS_SUPPORT_PROOFS_H

#include "runtime/core/plan.h"
#include "tests/support/plans.h"

enum {
  MOST_MESSAGES = 32 * 9 + EXPR_MAX_VARIABLES
};

/* A run's inputs, in host memory, and what the prover sent. The tables lie one after another. */
typedef struct Proof {
  gft_plan *plan;
  size_t rounds;
  const uint8_t *tables;
  const uint8_t *point;
  const uint8_t *challenges;
  uint8_t messages[MOST_MESSAGES * sizeof(Element)];
} Proof;

/* Draws the tables, the point and the challenges in that order. The caller frees the result. */
void *proof_draw_inputs(Proof *proof, size_t table_count, uint64_t seed);

/* Runs the prover, which fills `messages`. */
void proof_make(Proof *proof);

/* A round's polynomial at x, and the claim that it supports. */
Element proof_polynomial_at(const Proof *proof, size_t round, Element x);
Element proof_claim(const Proof *proof, size_t round);

/* Checks each round against the next, and the last against the final values. */
void assert_verifier_accepts(const Proof *proof);

#endif
