#include "runtime/ops/merkle/reference.h"

#include "base/error.h"
#include "base/sha256.h"
#include "runtime/ops/merkle/blake3.h"

#include <string.h>

static void flock_sha256_node(const uint8_t children[64], uint8_t digest[32]) {
  sha256(children, 64, digest);
}

void binius64_node_state(uint32_t state[8]) {
  static const char LABEL[] = "BINIUS SHA-256 COMPRESS";
  uint8_t digest[32];
  sha256(LABEL, strlen(LABEL), digest);
  memcpy(state, digest, sizeof digest);
}

static void binius64_sha256_node(const uint8_t children[64], uint8_t digest[32]) {
  uint32_t state[8];
  binius64_node_state(state);
  sha256_compress(state, children);
  memcpy(digest, state, sizeof state);
}

static void binius64_blake3_node(const uint8_t children[64], uint8_t digest[32]) {
  blake3(children, 64, digest);
}

static const Suite SUITES[] = {
    {"flock-sha256", sha256, flock_sha256_node},
    {"b64-sha256", sha256, binius64_sha256_node},
    {"b64-blake3", blake3, binius64_blake3_node},
    {"flock-blake3", blake3_chaining_value, blake3_parent},
};

const Suite *suite_find(const char *name) {
  for (size_t i = 0; i < COUNT_OF(SUITES); i++) {
    if (strcmp(SUITES[i].name, name) == 0) {
      return &SUITES[i];
    }
  }
  return NULL;
}

void reference_merkle(const Suite *suite, uint8_t *tree, const uint8_t *leaves, uint64_t leaf_count,
                      uint64_t leaf_bytes) {
  for (uint64_t i = 0; i < leaf_count; i++) {
    suite->leaf(leaves + i * leaf_bytes, leaf_bytes, tree + 32 * i);
  }
  for (uint64_t i = 0; i + 1 < leaf_count; i++) {
    suite->node(tree + 64 * i, tree + 32 * (leaf_count + i));
  }
}

void reference_root(const Suite *suite, uint8_t root[32], const uint8_t *opening,
                    uint64_t leaf_count, uint64_t leaf_bytes, uint64_t position) {
  suite->leaf(opening, leaf_bytes, root);
  const uint8_t *sibling = opening + leaf_bytes;
  for (uint64_t bit = 1; bit < leaf_count; bit *= 2) {
    size_t side = (position & bit) != 0;
    uint8_t children[64];
    memcpy(children + 32 * side, root, 32);
    memcpy(children + 32 * (1 - side), sibling, 32);
    suite->node(children, root);
    sibling += 32;
  }
}
