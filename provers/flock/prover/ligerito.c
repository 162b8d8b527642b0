/* The commitments, and Ligerito: one sumcheck of <f, w> through all the levels. */
#include "provers/flock/prover/prover.h"

#include <string.h>

enum {
  CPU_GRIND_BITS = 6 /* so few tries take less than a launch and its wait */
};

static const Level *level_at(const Prover *prover, unsigned i) {
  return &prover->statement->profile.levels[i];
}

static uint64_t leaf_count(const Level *level) {
  return UINT64_C(1) << (level->c + level->rate);
}

/* Queues tree i over `f`, and a copy of its root. */
static gft_status queue_commit(Prover *prover, unsigned i, const void *f, gft_error *error) {
  Hash *tree = prover->tables.trees[i];
  TRY(gft_commit(prover->plans.commit[i], prover->tables.codewords[i], tree, f, &prover->launch,
                 error));
  return prover_copy(prover, &prover->mailbox->root, &tree[2 * leaf_count(level_at(prover, i)) - 2],
                     sizeof(Hash), error);
}

gft_status prove_commitment(Prover *prover, gft_error *error) {
  TRY(queue_commit(prover, 0, prover->z, error));
  TRY(prover_wait(prover, error));
  prover->proof.levels[0].root = prover->mailbox->root;
  prover->transcript = protocol_bind(prover->statement, &prover->proof.levels[0].root);
  return GFT_OK;
}

static gft_status grind(Prover *prover, unsigned bits, uint64_t *nonce, gft_error *error) {
  if (bits <= CPU_GRIND_BITS) {
    *nonce = transcript_grind(&prover->transcript, bits);
    return GFT_OK;
  }
  Hash state = transcript_state(&prover->transcript);
  TRY(gft_grind(prover->plans.grind, &prover->mailbox->nonce, &state, bits, &prover->launch,
                error));
  TRY(prover_wait(prover, error));
  *nonce = prover->mailbox->nonce;
  return transcript_nonce(&prover->transcript, bits, *nonce)
             ? GFT_OK
             : FAIL(error, GFT_ERROR_VERIFICATION, "the device found a nonce that lacks its bits");
}

/* Waits for a round's polynomial, and puts g(0) and g(inf). */
static gft_status send(Prover *prover, gft_sumcheck *sumcheck, Pair *message, gft_error *error) {
  Gf128 g[3];
  TRY(gft_sumcheck_round(sumcheck, g, error));
  *message = (Pair){g[0], g[2]};
  protocol_put_pair(&prover->transcript, *message);
  return GFT_OK;
}

/* Sends y, of 2^c elements, and adds a multiple of it to w. A sample first puts <f, y>. */
static gft_status glue(Prover *prover, unsigned c, Gf128 *sample_value, Pair *message,
                       gft_error *error) {
  void *both[] = {prover->tables.folded, prover->tables.y};
  Gf128 g[3];
  TRY(gft_sumcheck_begin(prover->glued, both, 2, UINT64_C(1) << c, NULL, 0, &prover->launch,
                         error));
  TRY(gft_sumcheck_round(prover->glued, g, error));
  if (sample_value != NULL) {
    *sample_value = gf_add(g[1], g[2]); /* g(0) + g(1) */
    transcript_put(&prover->transcript, *sample_value);
  }
  *message = (Pair){g[0], g[2]};
  protocol_put_pair(&prover->transcript, *message);
  Gf128 beta = transcript_get(&prover->transcript);
  return gft_sumcheck_add(prover->ligerito, 1, &beta, prover->tables.y, error);
}

/* Grinds for fold j of level i, if it must, and draws the fold's challenge. */
static gft_status draw_challenge(Prover *prover, unsigned i, unsigned j, Gf128 *challenge,
                                 gft_error *error) {
  unsigned bits = level_at(prover, i)->fold_bits;
  if (bits > j) {
    TRY(grind(prover, bits - j, &prover->proof.levels[i].fold_nonces[j], error));
  }
  *challenge = transcript_get(&prover->transcript);
  return GFT_OK;
}

/* Level 0's folds, but for the message after the last. They run on the ring switch's short tables,
 * and end by beginning the sumcheck of f w. */
static gft_status fold_first_level(Prover *prover, gft_error *error) {
  Gf128 challenges[FIRST_LOG_LANES];
  TRY(draw_challenge(prover, 0, 0, &challenges[0], error));
  for (unsigned j = 1; j < FIRST_LOG_LANES; j++) {
    TRY(gft_sumcheck_bind(prover->glued, &challenges[j - 1], error));
    TRY(send(prover, prover->glued, &prover->proof.levels[0].fold_messages[j - 1], error));
    TRY(draw_challenge(prover, 0, j, &challenges[j], error));
  }
  TRY(ring_switch_finish(prover, challenges, error));
  void *both[] = {prover->tables.f, prover->tables.w};
  return gft_sumcheck_begin(prover->ligerito, both, 2, UINT64_C(1) << level_at(prover, 0)->c, NULL,
                            0, &prover->ligerito_launch, error);
}

/* The same for a later level. Its first message is not sent: the verifier works it out. */
static gft_status fold_later_level(Prover *prover, unsigned i, gft_error *error) {
  Gf128 challenge;
  Gf128 unsent[3];
  TRY(draw_challenge(prover, i, 0, &challenge, error));
  TRY(gft_sumcheck_round(prover->ligerito, unsent, error));
  for (unsigned j = 1; j < level_at(prover, i)->k; j++) {
    TRY(gft_sumcheck_bind(prover->ligerito, &challenge, error));
    TRY(send(prover, prover->ligerito, &prover->proof.levels[i].fold_messages[j - 1], error));
    TRY(draw_challenge(prover, i, j, &challenge, error));
  }
  return gft_sumcheck_bind(prover->ligerito, &challenge, error);
}

/* Opens tree i at the latest queries. The transcript does not need the opening, so this is done
 * while the host would be waiting for a later tree. */
static gft_status open_tree(Prover *prover, unsigned i, gft_error *error) {
  const Level *level = level_at(prover, i);
  const gft_plan *plan = prover->plans.commit[i];
  uint8_t *gathered = (uint8_t *)prover->mailbox->opening;
  TRY(gft_merkle_multiproof(plan, gathered, prover->tables.trees[i], prover->tables.codewords[i],
                            leaf_count(level), prover->positions, level->queries, &prover->aside,
                            error));
  size_t leaves_bytes = level->queries * sizeof(Gf128) << level->k;
  size_t siblings_bytes =
      gft_merkle_multiproof_bytes(plan, leaf_count(level), prover->positions, level->queries) -
      leaves_bytes;
  TRY(gft_synchronize(prover->context, prover->aside.stream, error));
  TreeOpening *opening = &prover->proof.levels[i].opening;
  memcpy(opening->leaves, gathered, leaves_bytes);
  memcpy(opening->siblings, gathered + leaves_bytes, siblings_bytes);
  opening->sibling_count = siblings_bytes / sizeof(Hash);
  return GFT_OK;
}

/* Sends the message after level i's last fold, and then f: whole, or as the next tree's root. */
static gft_status end_folds(Prover *prover, unsigned i, bool last, gft_error *error) {
  const Level *level = level_at(prover, i);
  Proof *proof = &prover->proof;
  void *f_alone[] = {last ? prover->mailbox->final_table : prover->tables.folded, NULL};
  TRY(gft_sumcheck_copy_tables(prover->ligerito, f_alone, 2, error));
  TRY(last ? GFT_OK : queue_commit(prover, i + 1, prover->tables.folded, error));
  TRY(i > 0 ? open_tree(prover, i - 1, error) : GFT_OK);
  TRY(send(prover, prover->ligerito, &proof->levels[i].fold_messages[level->k - 1], error));
  TRY(prover_wait(prover, error));
  if (!last) {
    proof->levels[i + 1].root = prover->mailbox->root;
    transcript_bytes(&prover->transcript, &proof->levels[i + 1].root, sizeof(Hash));
    return GFT_OK;
  }
  for (size_t j = 0; j < (size_t)1 << level->c; j++) {
    proof->final_table[j] = prover->mailbox->final_table[j];
    transcript_put(&prover->transcript, proof->final_table[j]);
  }
  return GFT_OK;
}

/* Glues the sample of level i + 1. */
static gft_status sample(Prover *prover, unsigned i, gft_error *error) {
  unsigned c = level_at(prover, i)->c;
  LevelProof *next = &prover->proof.levels[i + 1];
  Gf128 point[MAX_COORDINATES];
  transcript_getv(&prover->transcript, point, c);
  TRY(gft_eq(prover->plans.eq, prover->tables.y, point, c, &prover->launch, error));
  return glue(prover, c, &next->sample_value, &next->sample_message, error);
}

/* Glues the weights that level i's queries induce. */
static gft_status induce(Prover *prover, unsigned i, gft_error *error) {
  const Level *level = level_at(prover, i);
  const Tables *tables = &prover->tables;
  Mailbox *mailbox = prover->mailbox;
  Gf128 point[MAX_COORDINATES];
  transcript_getv(&prover->transcript, point, level_log_queries(level));
  gf_eq(mailbox->query_weights, point, level_log_queries(level));
  TRY(gft_scatter(prover->plans.scatter[i], tables->queried, mailbox->queries,
                  mailbox->query_weights, level->queries, &prover->launch, error));
  TRY(gft_encode_transposed(prover->plans.induce[i], tables->y, tables->queried, &prover->launch,
                            error));
  return glue(prover, level->c, NULL, &prover->proof.levels[i].induced_message, error);
}

static gft_status draw_queries(Prover *prover, unsigned i, gft_error *error) {
  const Level *level = level_at(prover, i);
  TRY(grind(prover, level->query_bits, &prover->proof.levels[i].query_nonce, error));
  transcript_queries(&prover->transcript, level->c + level->rate, prover->mailbox->queries,
                     level->queries);
  for (unsigned t = 0; t < level->queries; t++) {
    prover->positions[t] = prover->mailbox->queries[t];
  }
  return GFT_OK;
}

gft_status prove_opening(Prover *prover, gft_error *error) {
  TRY(ring_switch_begin(prover, error));
  TRY(send(prover, prover->glued, &prover->proof.first_message, error));
  unsigned levels = prover->statement->profile.level_count;
  for (unsigned i = 0; i < levels; i++) {
    bool last = i + 1 == levels;
    TRY(i == 0 ? fold_first_level(prover, error) : fold_later_level(prover, i, error));
    TRY(end_folds(prover, i, last, error));
    if (!last && level_at(prover, i + 1)->samples > 0) {
      TRY(sample(prover, i, error));
    }
    TRY(draw_queries(prover, i, error));
    TRY(last ? GFT_OK : induce(prover, i, error));
  }
  return open_tree(prover, levels - 1, error);
}
