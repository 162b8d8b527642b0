/* Ligerito's verifier: one sumcheck of <f, w> through all the levels. w is never built at length.
 * Its terms are noted as they come in, and each is folded at the end, by the challenges that were
 * drawn after it. */
#include "provers/flock/failure.h"
#include "provers/flock/verifier/verifier.h"

#include <string.h>

enum {
  MAX_LOG_QUERIES = 9
};

/* The terms that come into w after a level's folds, over that level's c variables. */
typedef struct Terms {
  Gf128 sample_point[MAX_COORDINATES]; /* of the next level's sample */
  Gf128 sample_scale;
  uint32_t positions[MAX_QUERIES];
  Gf128 query_scales[1 << MAX_LOG_QUERIES];
} Terms;

typedef struct Ligerito {
  Verifier *verifier;
  Transcript *transcript;
  Gf128 t;
  Pair pending;
  Gf128 challenges[MAX_COORDINATES]; /* of every fold so far */
  unsigned folds;
  Terms terms[MAX_LEVELS];
} Ligerito;

static gft_status refuse(unsigned i, const char *fault, gft_error *error) {
  return FAIL(error, GFT_ERROR_VERIFICATION,
              "the proof fails level %u of its opening, where %s: it is false or damaged", i,
              fault);
}

static void receive(Ligerito *ligerito, Pair message) {
  protocol_put_pair(ligerito->transcript, message);
  ligerito->pending = message;
}

static bool fold_level(Ligerito *ligerito, const LevelProof *proof, const Level *level) {
  for (unsigned j = 0; j < level->k; j++) {
    if (level->fold_bits > j &&
        !transcript_nonce(ligerito->transcript, level->fold_bits - j, proof->fold_nonces[j])) {
      return false;
    }
    Gf128 r = transcript_get(ligerito->transcript);
    ligerito->t = quadratic_at(ligerito->pending.value, ligerito->t, ligerito->pending.infinity, r);
    ligerito->challenges[ligerito->folds++] = r;
    receive(ligerito, proof->fold_messages[j]);
  }
  return true;
}

/* Joins the claim <f, y> = sum to the sumcheck, and returns the beta that scales y. After the last
 * level there is no message. */
static Gf128 glue(Ligerito *ligerito, const Pair *message, Gf128 sum) {
  if (message != NULL) {
    protocol_put_pair(ligerito->transcript, *message);
  }
  Gf128 beta = transcript_get(ligerito->transcript);
  ligerito->t = gf_add_product(ligerito->t, beta, sum);
  if (message != NULL) {
    Pair *pending = &ligerito->pending;
    pending->value = gf_add_product(pending->value, beta, message->value);
    pending->infinity = gf_add_product(pending->infinity, beta, message->infinity);
  }
  return beta;
}

/* Takes level i's root, and its sample of the table that the level before it left. */
static void receive_commitment(Ligerito *ligerito, unsigned i) {
  const Level *level = &ligerito->verifier->statement->profile.levels[i];
  const LevelProof *proof = &ligerito->verifier->proof->levels[i];
  Terms *terms = &ligerito->terms[i - 1];
  transcript_bytes(ligerito->transcript, &proof->root, sizeof proof->root);
  ligerito->verifier->milestones->after_root[i] = transcript_state(ligerito->transcript);
  if (level->samples > 0) {
    transcript_getv(ligerito->transcript, terms->sample_point, level->c + level->k);
    transcript_put(ligerito->transcript, proof->sample_value);
    terms->sample_scale = glue(ligerito, &proof->sample_message, proof->sample_value);
  }
}

/* h: the sum of e[t] <leaf t, eq(the level's challenges)>. */
static Gf128 opened_sum(const TreeOpening *opening, const Level *level, const Gf128 *e,
                        const Gf128 *challenges) {
  Gf128 lanes[1 << FIRST_LOG_LANES];
  gf_eq(lanes, challenges, level->k);
  Gf128 h = GF_ZERO;
  for (size_t t = 0; t < level->queries; t++) {
    h = gf_add_product(h, e[t], gf_dot(&opening->leaves[t << level->k], lanes, 1U << level->k));
  }
  return h;
}

static gft_status verify_level(Ligerito *ligerito, unsigned i, gft_error *error) {
  Verifier *verifier = ligerito->verifier;
  Transcript *transcript = ligerito->transcript;
  const Level *level = &verifier->statement->profile.levels[i];
  const LevelProof *proof = &verifier->proof->levels[i];
  Terms *terms = &ligerito->terms[i];
  bool last = i + 1 == verifier->statement->profile.level_count;
  if (!fold_level(ligerito, proof, level)) {
    return refuse(i, "a fold's nonce lacks its zero bits", error);
  }
  if (last) {
    for (size_t j = 0; j < (size_t)1 << level->c; j++) {
      transcript_put(transcript, verifier->proof->final_table[j]);
    }
  } else {
    receive_commitment(ligerito, i + 1);
  }
  if (!transcript_nonce(transcript, level->query_bits, proof->query_nonce)) {
    return refuse(i, "the queries' nonce is wrong", error);
  }
  transcript_queries(transcript, level->c + level->rate, terms->positions, level->queries);
  verifier->milestones->end = last ? transcript_state(transcript) : (Hash){0};
  if (!verify_opening(proof, level, terms->positions)) {
    return refuse(i, "the opened leaves do not lead to the root", error);
  }
  Gf128 point[MAX_LOG_QUERIES];
  Gf128 *e = terms->query_scales;
  transcript_getv(transcript, point, level_log_queries(level));
  gf_eq(e, point, level_log_queries(level));
  Gf128 h =
      opened_sum(&proof->opening, level, e, &ligerito->challenges[ligerito->folds - level->k]);
  gf_scale(e, level->queries, glue(ligerito, last ? NULL : &proof->induced_message, h));
  return GFT_OK;
}

/* The factors of a table whose entry j is the product over i of factors[i][bit i of j]. */
typedef Gf128 Factors[MAX_COORDINATES][2];

/* The inner product of the final table with such a table of c variables, folded to its length. */
static Gf128 weigh_product(const Ligerito *ligerito, Factors factors, unsigned c) {
  const Profile *profile = &ligerito->verifier->statement->profile;
  unsigned left = profile->levels[profile->level_count - 1].c;
  unsigned folded = c - left;
  Gf128 table[1 << MAX_FINAL_LOG];
  memcpy(table, ligerito->verifier->proof->final_table, sizeof *table << left);
  for (unsigned i = left; i-- > 0;) {
    for (size_t j = 0; j < (size_t)1 << i; j++) {
      table[j] = gf_dot(factors[folded + i], (Gf128[]){table[j], table[j + (1U << i)]}, 2);
    }
  }
  for (unsigned i = 0; i < folded; i++) {
    gf_fold_low(factors[i], 2, ligerito->challenges[ligerito->folds - folded + i]);
    table[0] = gf_mul(table[0], factors[i][0]);
  }
  return table[0];
}

/* A sample's term is eq(its point). */
static Gf128 weigh_sample(const Ligerito *ligerito, const Terms *terms, unsigned c) {
  Factors factors;
  for (unsigned i = 0; i < c; i++) {
    gf_eq(factors[i], &terms->sample_point[i], 1);
  }
  return gf_mul(terms->sample_scale, weigh_product(ligerito, factors, c));
}

/* The subspace polynomials: W_0(y) = y and W_(i+1)(y) = W_i(y) (W_i(y) + W_i(x^i)). */
typedef struct Subspaces {
  Gf128 at_basis[MAX_DEPTH]; /* W_i(x^i) */
  Gf128 inverses[MAX_DEPTH];
} Subspaces;

static Gf128 next_subspace(const Subspaces *subspaces, unsigned i, Gf128 w) {
  return gf_mul(w, gf_add(w, subspaces->at_basis[i]));
}

static void find_subspaces(Subspaces *subspaces) {
  for (unsigned i = 0; i < MAX_DEPTH; i++) {
    Gf128 w = gf_monomial(i);
    for (unsigned j = 0; j < i; j++) {
      w = next_subspace(subspaces, j, w);
    }
    subspaces->at_basis[i] = w;
    subspaces->inverses[i] = gf_inverse(w);
  }
}

/* A query's term is X_j(q): the product of N_i(q) = W_i(q) / W_i(x^i) over the set bits of j. */
static Gf128 weigh_query(const Ligerito *ligerito, const Subspaces *subspaces, uint32_t q,
                         unsigned c) {
  Factors factors;
  Gf128 w = {q, 0};
  for (unsigned i = 0; i < c; i++) {
    factors[i][0] = GF_ONE;
    factors[i][1] = gf_mul(w, subspaces->inverses[i]);
    w = next_subspace(subspaces, i, w);
  }
  return weigh_product(ligerito, factors, c);
}

/* A claim's term is map(W, eq(p)[j]). It keeps that form when it is folded, with another W. */
static Gf128 weigh_claim(const Ligerito *ligerito, unsigned claim) {
  const Verifier *verifier = ligerito->verifier;
  const Gf128 *p = &verifier->claims[claim].p[1];
  Gf128 weights[ELEMENT_BITS];
  memcpy(weights, verifier->weights[claim], sizeof weights);
  for (unsigned i = 0; i < ligerito->folds; i++) {
    Gf128 folded[ELEMENT_BITS];
    Gf128 keep = gf_add(GF_ONE, ligerito->challenges[i]);
    Gf128 shifted = p[i];
    for (unsigned t = 0; t < ELEMENT_BITS; t++, shifted = gf_times_x(shifted)) {
      folded[t] = gf_add_product(gf_map(weights, shifted), keep, weights[t]);
    }
    memcpy(weights, folded, sizeof weights);
  }
  unsigned left = verifier->statement->m - LOG_ELEMENT_BITS - ligerito->folds;
  Gf128 w[1 << MAX_FINAL_LOG];
  gf_eq(w, &p[ligerito->folds], left);
  for (size_t j = 0; j < (size_t)1 << left; j++) {
    w[j] = gf_map(weights, w[j]);
  }
  return gf_dot(verifier->proof->final_table, w, (size_t)1 << left);
}

/* <the final table, w>, term by term. */
static Gf128 weigh_final_table(const Ligerito *ligerito) {
  const Profile *profile = &ligerito->verifier->statement->profile;
  Subspaces subspaces;
  find_subspaces(&subspaces);
  Gf128 sum = gf_add(weigh_claim(ligerito, CLAIM_AB), weigh_claim(ligerito, CLAIM_C));
  for (unsigned i = 0; i < profile->level_count; i++) {
    const Level *level = &profile->levels[i];
    const Terms *terms = &ligerito->terms[i];
    if (i + 1 < profile->level_count && profile->levels[i + 1].samples > 0) {
      sum = gf_add(sum, weigh_sample(ligerito, terms, level->c));
    }
    for (size_t t = 0; t < level->queries; t++) {
      sum = gf_add_product(sum, terms->query_scales[t],
                           weigh_query(ligerito, &subspaces, terms->positions[t], level->c));
    }
  }
  return sum;
}

gft_status verify_ligerito(Verifier *verifier, gft_error *error) {
  Ligerito ligerito = {
      .verifier = verifier, .transcript = &verifier->transcript, .t = verifier->target};
  unsigned level_count = verifier->statement->profile.level_count;
  protocol_start_ligerito(ligerito.transcript, verifier->target, &verifier->proof->levels[0].root);
  receive(&ligerito, verifier->proof->first_message);
  for (unsigned i = 0; i < level_count; i++) {
    TRY(verify_level(&ligerito, i, error));
  }
  return gf_equal(weigh_final_table(&ligerito), ligerito.t)
             ? GFT_OK
             : refuse(level_count - 1, "the final table does not give the sum", error);
}
