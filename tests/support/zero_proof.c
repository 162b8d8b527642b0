#include "tests/support/zero_proof.h"

#include "provers/flock/protocol.h"

#include <string.h>

static const Gf128 ZEROS[SKIP_NODES];

/* Every node at one height of a tree of zeros is the same. */
static Hash node_at(const Level *level, unsigned height) {
  Hash node = hash_bytes(ZEROS, sizeof(Gf128) << level->k);
  for (; height > 0; height--) {
    node = hash_bytes((Hash[]){node, node}, 2 * sizeof node);
  }
  return node;
}

static void open_tree(TreeOpening *opening, const Level *level, const uint32_t *positions) {
  for (unsigned height = 0; height < level->c + level->rate; height++) {
    uint64_t nodes = 1;
    uint64_t parents = 1;
    for (size_t t = 1; t < level->queries; t++) {
      nodes += (positions[t] ^ positions[t - 1]) >> height != 0;
      parents += (positions[t] ^ positions[t - 1]) >> height > 1;
    }
    Hash sibling = node_at(level, height);
    for (uint64_t i = nodes; i < 2 * parents; i++) {
      opening->siblings[opening->sibling_count++] = sibling;
    }
  }
}

static void put_zeros(Transcript *transcript, size_t count) {
  for (size_t i = 0; i < count; i++) {
    transcript_put(transcript, GF_ZERO);
  }
}

static void skip_rounds(Transcript *transcript, unsigned rounds) {
  for (unsigned i = 0; i < rounds; i++) {
    put_zeros(transcript, 2);
    transcript_get(transcript);
  }
}

static void prove_level(Transcript *transcript, LevelProof *proof, const Level *level, bool last) {
  Gf128 drawn[MAX_COORDINATES];
  for (unsigned j = 0; j < level->k; j++) {
    if (level->fold_bits > j) {
      proof->fold_nonces[j] = transcript_grind(transcript, level->fold_bits - j);
    }
    transcript_get(transcript);
    put_zeros(transcript, 2);
  }
  if (last) {
    put_zeros(transcript, (size_t)1 << level->c);
  } else {
    transcript_bytes(transcript, &proof[1].root, sizeof(Hash));
  }
  if (!last && level[1].samples > 0) {
    transcript_getv(transcript, drawn, level->c);
    put_zeros(transcript, 1);
    skip_rounds(transcript, 1);
  }
  uint32_t positions[MAX_QUERIES];
  proof->query_nonce = transcript_grind(transcript, level->query_bits);
  transcript_queries(transcript, level->c + level->rate, positions, level->queries);
  open_tree(&proof->opening, level, positions);
  transcript_getv(transcript, drawn, level_log_queries(level));
  skip_rounds(transcript, 1);
}

void zero_proof_make(Proof *proof, const Statement *statement) {
  const Profile *profile = &statement->profile;
  memset(proof, 0, sizeof *proof);
  for (unsigned i = 0; i < profile->level_count; i++) {
    const Level *level = &profile->levels[i];
    proof->levels[i].root = node_at(level, level->c + level->rate);
  }
  Transcript transcript = protocol_bind(statement, &proof->levels[0].root);
  Gf128 drawn[CLAIMS][ELEMENT_BITS];
  protocol_start_zerocheck(&transcript, statement->m, drawn[0]);
  transcript_putv(&transcript, ZEROS, SKIP_NODES);
  transcript_putv(&transcript, ZEROS, SKIP_NODES);
  transcript_get(&transcript);
  skip_rounds(&transcript, statement->m - LOG_SKIP_NODES);
  put_zeros(&transcript, 2);

  transcript_label(&transcript, "flock-lincheck-v0");
  transcript_get(&transcript);
  skip_rounds(&transcript, statement->k - LOG_SKIP_NODES);
  transcript_putv(&transcript, ZEROS, SKIP_NODES);
  transcript_get(&transcript);

  Gf128 target = protocol_switch_rings(&transcript, proof, drawn);
  protocol_start_ligerito(&transcript, target, &proof->levels[0].root);
  put_zeros(&transcript, 2);
  for (unsigned i = 0; i < profile->level_count; i++) {
    prove_level(&transcript, &proof->levels[i], &profile->levels[i], i + 1 == profile->level_count);
  }
}
