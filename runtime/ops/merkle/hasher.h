/* The launches that build a Merkle tree, for `merkle` and `commit`. */
#ifndef RUNTIME_OPS_MERKLE_HASHER_H
#define RUNTIME_OPS_MERKLE_HASHER_H

#include "gftune/merkle.h"
#include "runtime/core/call.h"
#include "runtime/ops/merkle/reference.h"
#include "templates/merkle/arguments.h"

// clang-format off
#define PARAMETER_SUITE \
  {MEMBER(suite), IN_PROBLEM, "the hash suite", .required = true, \
   CHOICES("flock-sha256", "b64-sha256", "b64-blake3", "flock-blake3")}

#define OPERAND_TREE(count_function) \
  {"tree", BUFFER_OUTPUT, HOLDS_BYTES, \
   "the flat tree: the leaves' digests, then each level upward", {"digest", "digests"}, \
   .alignment = 16, .width = NODE_BYTES, .count_of = (count_function)}
// clang-format on

/* The state of a plan for merkle, and part of one for commit. */
typedef struct Hasher {
  Device *device;
  const Suite *suite;
  Hashing hashing;
  uint32_t leaf_levels; /* how far a block climbs above its own leaves */
  const Kernel *leaves;
  const Kernel *nodes;
  const Kernel *multiproof;
  const Kernel *open;
} Hasher;

/* Works out the hashes' tables for messages of this length. */
Hashing hashing_of(uint64_t leaf_bytes);

/* Does that, and finds the kernels in the plan's module. */
gft_status hasher_prepare(Hasher *hasher, const gft_plan *plan, uint64_t leaf_bytes,
                          gft_error *error);

/* Refuses a count of leaves that is not a power of two, or that is too large to address. */
gft_status check_leaf_count(uint64_t leaf_count, uint64_t leaf_bytes, gft_error *error);

/* Queues the hashing of `count` leaves from `first`: all of them, or whole blocks. The tree is then
 * complete above them up to hasher_leaf_level. */
gft_status hasher_hash_leaves(const Hasher *hasher, const Tree *tree, const void *leaves,
                              uint64_t first, uint64_t count, void *stream, gft_error *error);

/* The level that hasher_hash_leaves reaches, where the leaves' digests are level 0. */
uint32_t hasher_leaf_level(const Hasher *hasher, uint64_t leaf_count);

/* Queues the rest of a tree that is complete up to `level`. */
gft_status hasher_hash_nodes(const Hasher *hasher, const Tree *tree, uint32_t level, void *stream,
                             gft_error *error);

#endif
