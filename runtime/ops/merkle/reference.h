/* The Merkle suites on the CPU, straight from their definitions. */
#ifndef RUNTIME_OPS_MERKLE_REFERENCE_H
#define RUNTIME_OPS_MERKLE_REFERENCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Suite {
  const char *name;
  void (*leaf)(const void *leaf, size_t bytes, uint8_t digest[32]);
  void (*node)(const uint8_t children[64], uint8_t digest[32]);
} Suite;

/* The suite of this name, or NULL. */
const Suite *suite_find(const char *name);

/* The state from which b64-sha256 compresses a node. */
void binius64_node_state(uint32_t state[8]);

/* Writes the flat tree over a power of two of leaves. */
void reference_merkle(const Suite *suite, uint8_t *tree, const uint8_t *leaves, uint64_t leaf_count,
                      uint64_t leaf_bytes);

/* The root that an opening leads to. */
void reference_root(const Suite *suite, uint8_t root[32], const uint8_t *opening,
                    uint64_t leaf_count, uint64_t leaf_bytes, uint64_t position);

#endif
