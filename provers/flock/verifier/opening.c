/* Checks a multiproof, climbing the tree a level at a time. */
#include "provers/flock/verifier/verifier.h"

#include <string.h>

typedef struct Node {
  uint32_t position;
  Hash hash;
} Node;

bool verify_opening(const LevelProof *proof, const Level *level, const uint32_t *positions) {
  const TreeOpening *opening = &proof->opening;
  Node known[MAX_QUERIES];
  size_t count = level->queries;
  for (size_t t = 0; t < count; t++) {
    const Gf128 *leaf = &opening->leaves[t << level->k];
    known[t] = (Node){positions[t], hash_bytes(leaf, sizeof *leaf << level->k)};
  }
  size_t used = 0;
  for (unsigned height = 0; height < level->c + level->rate; height++) {
    size_t parents = 0;
    for (size_t i = 0; i < count; i++) {
      uint32_t position = known[i].position;
      Hash children[2];
      children[position & 1] = known[i].hash;
      if (i + 1 < count && known[i + 1].position == (position ^ 1)) {
        children[1] = known[++i].hash;
      } else if (used < opening->sibling_count) {
        children[~position & 1] = opening->siblings[used++];
      } else {
        return false;
      }
      known[parents++] = (Node){position / 2, hash_bytes(children, sizeof children)};
    }
    count = parents;
  }
  return used == opening->sibling_count && memcmp(&known[0].hash, &proof->root, sizeof(Hash)) == 0;
}
