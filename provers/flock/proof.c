/* The proof file. One walk over it serves to read, to write and to measure.
 *
 * [item] is a count of 8 little-endian bytes and then the items. R is the number of levels.
 *
 *   header       "FLOCK" 04 02
 *   commitment   root, m, level 0's rate, 6, and the profile's number in 4 bytes
 *   zerocheck    [P_ab] [P_c] [pair] v_a v_b v_c
 *   lincheck     [pair] [v]
 *   ring switch  [[s]]
 *   Ligerito     root, opening 0, [root 1 ... R-1], [opening 1 ... R-2], [final table],
 *                opening R-1, [message], [query nonce], [sample value], [fold nonce]
 *   an opening   [[element of a leaf]] [sibling] */
#include "provers/flock/proof.h"

#include "provers/flock/failure.h"

#include <inttypes.h>
#include <string.h>

/* A walk reads `from` or writes `to`. With neither, it measures the longest file and never touches
 * the proof. It remembers its first failure, and does nothing after that. */
typedef struct Walk {
  const uint8_t *from;
  size_t length; /* of `from` */
  uint8_t *to;
  size_t offset;
  gft_status status;
  gft_error *error;
} Walk;

#define REFUSE(walk, ...)                                                                          \
  ((walk)->status = FAIL((walk)->error, GFT_ERROR_VERIFICATION, __VA_ARGS__))

static void pass(Walk *walk, void *data, size_t bytes) {
  if (walk->status != GFT_OK) {
    return;
  }
  if (walk->from != NULL && bytes > walk->length - walk->offset) {
    REFUSE(walk, "the proof ends early, after %zu bytes", walk->length);
    return;
  }
  if (walk->from != NULL) {
    memcpy(data, walk->from + walk->offset, bytes);
  } else if (walk->to != NULL) {
    memcpy(walk->to + walk->offset, data, bytes);
  }
  walk->offset += bytes;
}

/* A number that the statement fixes. */
static void pass_fixed(Walk *walk, uint64_t expected, size_t bytes, const char *name) {
  uint64_t found = expected;
  pass(walk, &found, bytes);
  if (found != expected) {
    REFUSE(walk, "the proof's %s is %" PRIu64 " at byte %zu, and the statement's is %" PRIu64, name,
           found, walk->offset - bytes, expected);
  }
}

static void pass_count(Walk *walk, uint64_t count, const char *name) {
  pass_fixed(walk, count, sizeof count, name);
}

static void pass_elements(Walk *walk, Gf128 *elements, size_t count) {
  pass_count(walk, count, "count of elements");
  pass(walk, elements, count * sizeof *elements);
}

static void pass_rounds(Walk *walk, Pair *rounds, size_t count) {
  pass_count(walk, count, "count of rounds");
  pass(walk, rounds, count * sizeof *rounds);
}

static void pass_header(Walk *walk) {
  static const char HEADER[7] = "FLOCK\x04\x02";
  char found[sizeof HEADER];
  memcpy(found, HEADER, sizeof found);
  pass(walk, found, sizeof found);
  if (memcmp(found, HEADER, sizeof found) != 0) {
    REFUSE(walk, "this is not an R1CS proof in flock's format 4, which starts with FLOCK 04 02");
  }
}

static void pass_opening(Walk *walk, TreeOpening *opening, const Level *level) {
  pass_count(walk, level->queries, "count of opened leaves");
  for (size_t t = 0; t < level->queries; t++) {
    pass_elements(walk, &opening->leaves[t << level->k], (size_t)1 << level->k);
  }
  uint64_t most = level->queries * (level->c + level->rate);
  uint64_t count = walk->to != NULL ? opening->sibling_count : most;
  pass(walk, &count, sizeof count);
  if (count > most) {
    REFUSE(walk, "a multiproof claims %" PRIu64 " digests, and none has over %" PRIu64, count,
           most);
    return;
  }
  if (walk->from != NULL) {
    opening->sibling_count = count;
  }
  pass(walk, opening->siblings, count * sizeof(Hash));
}

static void pass_trees(Walk *walk, Proof *proof, const Profile *profile) {
  unsigned last = profile->level_count - 1;
  pass_opening(walk, &proof->levels[0].opening, &profile->levels[0]);
  pass_count(walk, last, "count of roots");
  for (unsigned i = 1; i <= last; i++) {
    pass(walk, &proof->levels[i].root, sizeof(Hash));
  }
  pass_count(walk, last - 1, "count of openings");
  for (unsigned i = 1; i < last; i++) {
    pass_opening(walk, &proof->levels[i].opening, &profile->levels[i]);
  }
  pass_elements(walk, proof->final_table, (size_t)1 << profile->levels[last].c);
  pass_opening(walk, &proof->levels[last].opening, &profile->levels[last]);
}

/* In the order of their making: a level's sample comes between the folds and the induced weights of
 * the level before it. */
static void pass_messages(Walk *walk, Proof *proof, const Profile *profile) {
  uint64_t count = 0;
  for (unsigned i = 0; i < profile->level_count; i++) {
    count += 1 + profile->levels[i].samples + profile->levels[i].k;
  }
  pass_count(walk, count, "count of messages");
  for (unsigned i = 0; i < profile->level_count; i++) {
    pass(walk, &proof->levels[i].sample_message, profile->levels[i].samples * sizeof(Pair));
    pass(walk, i == 0 ? &proof->first_message : &proof->levels[i - 1].induced_message,
         sizeof(Pair));
    pass(walk, proof->levels[i].fold_messages, profile->levels[i].k * sizeof(Pair));
  }
}

static unsigned ground_folds(const Level *level) {
  return level->fold_bits < level->k ? level->fold_bits : level->k;
}

static void pass_nonces_and_samples(Walk *walk, Proof *proof, const Profile *profile) {
  uint64_t samples = 0;
  uint64_t fold_nonces = 0;
  pass_count(walk, profile->level_count, "count of query nonces");
  for (unsigned i = 0; i < profile->level_count; i++) {
    pass(walk, &proof->levels[i].query_nonce, sizeof(uint64_t));
    samples += profile->levels[i].samples;
    fold_nonces += ground_folds(&profile->levels[i]);
  }
  pass_count(walk, samples, "count of samples");
  for (unsigned i = 0; i < profile->level_count; i++) {
    pass(walk, &proof->levels[i].sample_value, profile->levels[i].samples * sizeof(Gf128));
  }
  pass_count(walk, fold_nonces, "count of fold nonces");
  for (unsigned i = 0; i < profile->level_count; i++) {
    pass(walk, proof->levels[i].fold_nonces, ground_folds(&profile->levels[i]) * sizeof(uint64_t));
  }
}

static void pass_proof(Walk *walk, Proof *proof, const Statement *statement) {
  const Profile *profile = &statement->profile;
  Hash *root = &proof->levels[0].root;
  pass_header(walk);

  pass(walk, root, sizeof *root);
  pass_count(walk, statement->m, "log-bits");
  pass_count(walk, profile->levels[0].rate, "rate, which the profile sets,");
  pass_count(walk, FIRST_LOG_LANES, "log of the lanes");
  pass_fixed(walk, profile->number, sizeof(uint32_t), "profile (0 fast, 1 slim, 2 secure)");

  pass_elements(walk, proof->zerocheck.p_ab, SKIP_NODES);
  pass_elements(walk, proof->zerocheck.p_c, SKIP_NODES);
  pass_rounds(walk, proof->zerocheck.rounds, statement->m - LOG_SKIP_NODES);
  pass(walk, &proof->zerocheck.v_a, sizeof(Gf128));
  pass(walk, &proof->zerocheck.v_b, sizeof(Gf128));
  pass(walk, &proof->zerocheck.v_c, sizeof(Gf128));

  pass_rounds(walk, proof->lincheck.rounds, statement->k - LOG_SKIP_NODES);
  pass_elements(walk, proof->lincheck.v, SKIP_NODES);

  pass_count(walk, CLAIMS, "count of claims");
  pass_elements(walk, proof->s[CLAIM_AB], ELEMENT_BITS);
  pass_elements(walk, proof->s[CLAIM_C], ELEMENT_BITS);

  Hash again;
  pass(walk, walk->from != NULL ? &again : root, sizeof again);
  if (walk->from != NULL && walk->status == GFT_OK && memcmp(&again, root, sizeof again) != 0) {
    REFUSE(walk, "the proof's two copies of the root differ");
  }
  pass_trees(walk, proof, profile);
  pass_messages(walk, proof, profile);
  pass_nonces_and_samples(walk, proof, profile);
}

size_t proof_capacity(const Statement *statement) {
  static Proof untouched;
  Walk walk = {0};
  pass_proof(&walk, &untouched, statement);
  return walk.offset;
}

size_t proof_write(const Proof *proof, const Statement *statement, void *file) {
  Walk walk = {.to = file};
  pass_proof(&walk, (Proof *)proof, statement);
  return walk.offset;
}

gft_status proof_read(Proof *proof, const Statement *statement, const void *file, size_t bytes,
                      gft_error *error) {
  Walk walk = {.from = bytes > 0 ? file : "", .length = bytes, .error = error};
  pass_proof(&walk, proof, statement);
  if (walk.status == GFT_OK && walk.offset < bytes) {
    REFUSE(&walk, "the proof ends at byte %zu, and more bytes follow it", walk.offset);
  }
  return walk.status;
}
