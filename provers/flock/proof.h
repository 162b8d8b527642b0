/* A proof in memory, and as a file. The statement says how much of each array is in use. */
#ifndef PROVERS_FLOCK_PROOF_H
#define PROVERS_FLOCK_PROOF_H

#include "provers/flock/statement.h"

enum {
  MAX_COORDINATES = MAX_LOG_BITS - LOG_SKIP_NODES /* of a claim's point */
};

/* The two claims that the ring switch joins, in its order. */
enum {
  CLAIM_AB,
  CLAIM_C,
  CLAIMS
};

/* A sumcheck's message. `value` is g(1) in the zerocheck and the lincheck, and g(0) in Ligerito. */
typedef struct Pair {
  Gf128 value;
  Gf128 infinity;
} Pair;

typedef struct ZerocheckProof {
  Gf128 p_ab[SKIP_NODES];
  Gf128 p_c[SKIP_NODES];
  Pair rounds[MAX_COORDINATES]; /* m - 6 */
  Gf128 v_a;
  Gf128 v_b;
  Gf128 v_c;
} ZerocheckProof;

typedef struct LincheckProof {
  Pair rounds[MAX_COORDINATES]; /* k - 6 */
  Gf128 v[SKIP_NODES];
} LincheckProof;

typedef struct TreeOpening {
  Gf128 leaves[MAX_QUERIES << FIRST_LOG_LANES]; /* 2^k elements for each query, end to end */
  uint64_t sibling_count;
  Hash siblings[MAX_QUERIES * MAX_DEPTH]; /* the multiproof */
} TreeOpening;

typedef struct LevelProof {
  Hash root; /* level 0's is the commitment to the witness */
  /* If this level has a sample: its value and its glue's message, made just after the root. */
  Gf128 sample_value;
  Pair sample_message;
  uint64_t fold_nonces[FIRST_LOG_LANES]; /* for each fold j below the fold bits */
  Pair fold_messages[FIRST_LOG_LANES];   /* the one sent after each of the k folds */
  uint64_t query_nonce;
  TreeOpening opening;
  Pair induced_message; /* the glue of the induced weights; the last level has none */
} LevelProof;

/* A few MiB, most of which is never touched: keep it off the stack. */
typedef struct Proof {
  ZerocheckProof zerocheck;
  LincheckProof lincheck;
  Gf128 s[CLAIMS][ELEMENT_BITS];
  Pair first_message;
  LevelProof levels[MAX_LEVELS];
  Gf128 final_table[1 << MAX_FINAL_LOG];
} Proof;

/* A length that no file of this statement exceeds. */
size_t proof_capacity(const Statement *statement);

/* Writes the file into proof_capacity bytes, and returns its length. */
size_t proof_write(const Proof *proof, const Statement *statement, void *file);

/* Reads an untrusted file. GFT_ERROR_VERIFICATION unless the header and every count are those that
 * the statement implies, and nothing is left over. What it accepts, proof_write gives back. */
gft_status proof_read(Proof *proof, const Statement *statement, const void *file, size_t bytes,
                      gft_error *error);

#endif
