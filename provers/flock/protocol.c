#include "provers/flock/protocol.h"

#include <string.h>

enum {
  FIXED_COORDINATES = 7
};

Transcript protocol_bind(const Statement *statement, const Hash *root) {
  Transcript transcript = statement->start;
  transcript_label(&transcript, "flock-r1cs-v0");
  transcript_bytes(&transcript, &statement->digest, sizeof statement->digest);
  transcript_bytes(&transcript, root, sizeof *root);
  return transcript;
}

void protocol_put_pair(Transcript *transcript, Pair message) {
  transcript_put(transcript, message.value);
  transcript_put(transcript, message.infinity);
}

void protocol_start_zerocheck(Transcript *transcript, unsigned m, Gf128 r[MAX_COORDINATES]) {
  Gf128 unused[LOG_SKIP_NODES];
  transcript_label(transcript, "flock-zerocheck-v0");
  transcript_getv(transcript, unused, LOG_SKIP_NODES);
  r[0] = gf_phi(0xf7);
  r[1] = gf_phi(0x53);
  r[2] = gf_phi(0xb5);
  r[3] = (Gf128){0xffffffffffffff83, UINT64_MAX}; /* x / (1 + x) */
  for (unsigned i = 4; i < FIXED_COORDINATES; i++) {
    r[i] = gf_mul(r[i - 1], r[i - 1]);
  }
  transcript_getv(transcript, &r[FIXED_COORDINATES], m - LOG_SKIP_NODES - FIXED_COORDINATES);
}

/* How many of a wire's coordinates come before the block's. The others come after. */
static unsigned leading_coordinates(const Statement *statement) {
  return (statement->layout == FLOCK_LAYOUT_ROW ? statement->k : LOG_ELEMENT_BITS) - LOG_SKIP_NODES;
}

void protocol_split_point(const Statement *statement, const Gf128 *point, Gf128 *inner,
                          Gf128 *outer) {
  unsigned leading = leading_coordinates(statement);
  for (unsigned i = 0; i < statement->k - LOG_SKIP_NODES; i++) {
    inner[i] = point[i < leading ? i : i + statement->n];
  }
  memcpy(outer, &point[leading], statement->n * sizeof *outer);
}

void protocol_join_point(const Statement *statement, Gf128 *point, const Gf128 *inner,
                         const Gf128 *outer) {
  unsigned leading = leading_coordinates(statement);
  for (unsigned i = 0; i < statement->k - LOG_SKIP_NODES; i++) {
    point[i < leading ? i : i + statement->n] = inner[i];
  }
  memcpy(&point[leading], outer, statement->n * sizeof *outer);
}

Gf128 protocol_switch_rings(Transcript *transcript, const Proof *proof,
                            Gf128 weights[CLAIMS][ELEMENT_BITS]) {
  transcript_label(transcript, "flock-pcs-open-batch-v0");
  for (unsigned claim = 0; claim < CLAIMS; claim++) {
    Gf128 point[LOG_ELEMENT_BITS];
    transcript_label(transcript, "flock-ring-switch-v0");
    transcript_putv(transcript, proof->s[claim], ELEMENT_BITS);
    transcript_getv(transcript, point, LOG_ELEMENT_BITS);
    gf_eq(weights[claim], point, LOG_ELEMENT_BITS);
  }
  Gf128 target = GF_ZERO;
  for (unsigned claim = 0; claim < CLAIMS; claim++) {
    Gf128 transposed[ELEMENT_BITS];
    gf_scale(weights[claim], ELEMENT_BITS, transcript_get(transcript));
    gf_transpose(transposed, proof->s[claim]);
    target = gf_add(target, gf_dot(weights[claim], transposed, ELEMENT_BITS));
  }
  return target;
}

void protocol_start_ligerito(Transcript *transcript, Gf128 target, const Hash *root) {
  transcript_label(transcript, "flock-ligerito-basis-v0");
  transcript_put(transcript, target);
  transcript_bytes(transcript, root, sizeof *root);
}
