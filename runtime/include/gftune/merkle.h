/* Merkle trees over a power of two of leaves, each of the same length.
 *
 *   suite          leaf                     node
 *   flock-sha256   SHA-256                  SHA-256 of the two children
 *   b64-sha256     SHA-256                  one raw compression, from binius64's own state
 *   b64-blake3     BLAKE3                   BLAKE3 of the two children
 *   flock-blake3   BLAKE3's chaining value  its parent compression, never as the root
 *
 * A tree is flat: the leaves' digests, then each level upward, and the root last. */
#ifndef GFTUNE_MERKLE_H
#define GFTUNE_MERKLE_H

#include "plan.h"

#define GFT_DIGEST_BYTES 32

/* The length of a flat tree: 2 leaf_count - 1 digests. */
GFT_API uint64_t gft_merkle_tree_bytes(uint64_t leaf_count);

/* Plan "merkle", which needs the options `suite` and `leaf_bytes`: hashes the leaves into `tree`,
 * which is aligned to 16 bytes and must not overlap them. Leaves may have any length and alignment;
 * multiples of 16 are fastest. One plan serves any number of leaves. */
GFT_API gft_status gft_merkle(const gft_plan *plan, void *tree, const void *leaves,
                              uint64_t leaf_count, const gft_launch *launch, gft_error *error);

/* The functions below take a plan "merkle", or a plan "commit", whose leaves are the positions of
 * its codeword. An opening is a leaf, then its sibling's digest at each level upward. */

/* The length of one opening, or 0 for another kind of plan or a count that no tree has. */
GFT_API uint64_t gft_merkle_opening_bytes(const gft_plan *plan, uint64_t leaf_count);

/* Gathers an opening for each position into `openings`, one after another, outside the tree and
 * the leaves. `positions` is in host memory, and is read before this returns. */
GFT_API gft_status gft_merkle_open(const gft_plan *plan, void *openings, const void *tree,
                                   const void *leaves, uint64_t leaf_count,
                                   const uint64_t *positions, uint64_t position_count,
                                   const gft_launch *launch, gft_error *error);

/* binius64 sends a cap, which is the tree's level of 2^log_cap digests, and then openings that stop
 * below it. Each is an opening in the smaller tree whose root is one of the cap's digests. */

/* The length of a cap and its openings, or 0 if an argument is invalid. */
GFT_API uint64_t gft_merkle_capped_bytes(const gft_plan *plan, uint64_t leaf_count,
                                         uint64_t log_cap, uint64_t position_count);

/* Gathers both into `proof`. The other arguments are as for gft_merkle_open. */
GFT_API gft_status gft_merkle_open_capped(const gft_plan *plan, void *proof, const void *tree,
                                          const void *leaves, uint64_t leaf_count, uint64_t log_cap,
                                          const uint64_t *positions, uint64_t position_count,
                                          const gft_launch *launch, gft_error *error);

/* A multiproof opens positions that are sorted and distinct, and repeats nothing. It is their
 * leaves, and then flock's list of digests: level by level upward, and from left to right, each
 * sibling of a node on their paths that is not on one itself. */

/* The length of that, leaves included; or 0 if there are no positions or an argument is invalid. */
GFT_API uint64_t gft_merkle_multiproof_bytes(const gft_plan *plan, uint64_t leaf_count,
                                             const uint64_t *positions, uint64_t position_count);

/* Gathers it into device or pinned memory, with one launch for each 256 positions. The arguments
 * are as for gft_merkle_open. */
GFT_API gft_status gft_merkle_multiproof(const gft_plan *plan, void *proof, const void *tree,
                                         const void *leaves, uint64_t leaf_count,
                                         const uint64_t *positions, uint64_t position_count,
                                         const gft_launch *launch, gft_error *error);

/* Checks one opening against a root, on the CPU, with both in host memory. An opening that leads
 * to another root is GFT_ERROR_VERIFICATION. Leaves are hashed without a prefix, so a verifier must
 * fix `leaf_count` and the length of a leaf itself, and never take them from the prover. */
GFT_API gft_status gft_merkle_verify(const gft_plan *plan, const void *root, const void *opening,
                                     uint64_t leaf_count, uint64_t position, gft_error *error);

#endif
