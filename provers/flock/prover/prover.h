/* The prover: what it holds, and the stages of a proof. Each stage queues its work, and
 * waits only where the transcript needs a result. */
#ifndef PROVERS_FLOCK_PROVER_PROVER_H
#define PROVERS_FLOCK_PROVER_PROVER_H

#include "provers/flock/failure.h"
#include "provers/flock/protocol.h"

enum {
  /* The ring switch cuts z into wide rows: one element for each of level 0's lanes. */
  LOG_WIDE_ROW = LOG_ELEMENT_BITS + FIRST_LOG_LANES,
  WIDE_ROW = 1 << LOG_WIDE_ROW,
  STAGES = 6
};

typedef struct Plans {
  gft_plan *witness; /* only for a hash circuit */
  gft_plan *slice;   /* these three make a and b from a caller's z */
  gft_plan *forward;
  gft_plan *unslice;
  gft_plan *skipround;
  gft_plan *zerocheck;
  gft_plan *wide_sums;
  gft_plan *block_sums;
  gft_plan *transposed;
  gft_plan *lincheck;
  gft_plan *transpose;
  gft_plan *rowmap;
  gft_plan *ligerito;
  gft_plan *glued;
  gft_plan *eq;
  gft_plan *fold_top;
  gft_plan *fold_low;
  gft_plan *add;
  gft_plan *grind;
  gft_plan *commit[MAX_LEVELS];
  gft_plan *scatter[MAX_LEVELS]; /* the last level has neither of these */
  gft_plan *induce[MAX_LEVELS];  /* the transposed encoder */
} Plans;

/* Device memory. */
typedef struct Tables {
  uint8_t *z; /* where the caller gives z, this holds it with a wire to a row */
  uint8_t *a;
  uint8_t *b;
  Gf128 *codewords[MAX_LEVELS];
  Hash *trees[MAX_LEVELS];
  Gf128 *e; /* the lincheck's: alpha e, then e */
  Gf128 *u;
  Gf128 *v;
  Gf128 *wide_sums; /* the ring switch's: S, G and H for each claim */
  Gf128 *g;
  Gf128 *h;
  Gf128 *weights; /* the skip round's sums, then each claim's W, and then the folded H */
  Gf128 *f;       /* Ligerito's, from level 0's last fold on */
  Gf128 *w;
  Gf128 *y;
  Gf128 *folded;  /* f, as the last level left it */
  Gf128 *queried; /* the transposed encoder's input */
} Tables;

/* Pinned memory, which kernels read and write as well. A member is used again only after a wait. */
typedef struct Mailbox {
  Gf128 skip_message[2][SKIP_NODES];
  Gf128 lagrange[2][SKIP_NODES];
  Gf128 beta;
  Gf128 pin_sum;
  Gf128 v[SKIP_NODES];
  Gf128 s[CLAIMS][ELEMENT_BITS];
  Gf128 weights[CLAIMS][ELEMENT_BITS];
  Gf128 final_table[1 << MAX_FINAL_LOG];
  Gf128 query_weights[2 * MAX_QUERIES];
  uint32_t queries[MAX_QUERIES];
  _Alignas(16) Hash root;
  uint64_t nonce;
  _Alignas(16) uint64_t opening[sizeof(TreeOpening) / sizeof(uint64_t)];
} Mailbox;

/* A claim on z, without the value, which the prover does not need. */
typedef struct ClaimPoint {
  Gf128 y;
  Gf128 p[MAX_COORDINATES];
} ClaimPoint;

typedef struct gft_flock_prover {
  gft_context *context;
  const Statement *statement;
  Plans plans;
  Tables tables;
  void *arena; /* what the tables lie in */
  uint64_t arena_bytes;
  gft_launch launch;
  gft_launch
      ligerito_launch; /* with scratch of its own, for sumchecks that last across other work */
  gft_launch aside;    /* a second stream, for work that can run beside a chain of small kernels */
  Mailbox *mailbox;
  gft_sumcheck *zerocheck;
  gft_sumcheck *lincheck;
  gft_sumcheck *ligerito;                   /* of f w */
  gft_sumcheck *glued;                      /* of f y, and of the ring switch's G H */
  Gf128 powers_point[LOG_ELEMENT_BITS + 1]; /* see ring_switch.c */
  gft_flock_stage stages[STAGES];

  /* The proof under way. */
  const gft_flock_prove_options *options;
  const uint8_t *z;
  Transcript transcript;
  Gf128 rho[MAX_COORDINATES]; /* the zerocheck's challenges */
  ClaimPoint claims[CLAIMS];
  uint64_t positions[MAX_QUERIES]; /* the latest queries */
  Proof proof;
} Prover;

/* The length of z, of a and of b. */
static inline uint64_t table_bytes(const Statement *statement) {
  return UINT64_C(1) << (statement->m - 3);
}

/* How many wires of a block lie together. */
static inline uint64_t contiguous_wires(const Statement *statement) {
  return statement->layout == FLOCK_LAYOUT_ROW ? UINT64_C(1) << statement->k : ELEMENT_BITS;
}

/* How many such parts a block has. Each part of all the blocks is a matrix, with a row for each. */
static inline uint64_t block_parts(const Statement *statement) {
  return (UINT64_C(1) << statement->k) / contiguous_wires(statement);
}

/* plans.c: makes every plan, and sets how much scratch the two launches need. */
gft_status plans_create(Prover *prover, gft_error *error);
void plans_free(Prover *prover);

/* tables.c: places the tables from `start` on, and returns the bytes that they take. */
uint64_t tables_place(Tables *tables, const Statement *statement, uint8_t *start);

/* The stages, in order. */
gft_status prove_witness(Prover *prover, gft_error *error);
gft_status prove_commitment(Prover *prover, gft_error *error);
gft_status prove_skip_round(Prover *prover, gft_error *error);
gft_status prove_zerocheck(Prover *prover, gft_error *error);
gft_status prove_lincheck(Prover *prover, gft_error *error);
gft_status prove_opening(Prover *prover, gft_error *error);

/* witness.c: for a witness that is known to break a constraint, fails with the first that it does.
 */
gft_status report_broken_constraint(Prover *prover, gft_error *error);

/* ring_switch.c. This one is called once, as the prover is set up. */
void ring_switch_prepare(Prover *prover);

/* Queues a claim's sums S and s, once its point p is known. */
gft_status ring_switch_sum(Prover *prover, unsigned claim, gft_error *error);

/* Takes both claims' s, and begins the sumcheck `glued` on two short tables that give the same
 * messages as f and w until level 0's last fold. */
gft_status ring_switch_begin(Prover *prover, gft_error *error);

/* Makes f and w as level 0's challenges leave them. */
gft_status ring_switch_finish(Prover *prover, const Gf128 *challenges, gft_error *error);

/* Binds the top variables of a table to a point, whose coordinates are lowest first. */
gft_status prover_evaluate_top(Prover *prover, Gf128 *out, const Gf128 *table, uint64_t count,
                               const Gf128 *point, unsigned variables, gft_error *error);

static inline gft_status prover_wait(Prover *prover, gft_error *error) {
  return gft_synchronize(prover->context, prover->launch.stream, error);
}

static inline gft_status prover_copy(Prover *prover, void *to, const void *from, uint64_t bytes,
                                     gft_error *error) {
  return gft_copy(prover->context, to, from, bytes, prover->launch.stream, error);
}

/* Waits for a round of the zerocheck or the lincheck, puts g(1) and g(inf), and draws a challenge.
 */
gft_status prover_round(Prover *prover, gft_sumcheck *sumcheck, Pair *message, Gf128 *challenge,
                        gft_error *error);

#endif
