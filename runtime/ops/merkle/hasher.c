#include "runtime/ops/merkle/hasher.h"

#include "base/numbers.h"
#include "base/sha256.h"

#include <inttypes.h>
#include <string.h>

enum {
  LENGTH_BYTES = 8, /* SHA-256's padding ends with the message's length */
  LEAST_LEVELS = 9, /* a block of nodes climbs at least this far, if the tree is that tall */
  MOST_LEVELS = 12  /* and at most this far */
};

/* Writes the one or two blocks that end a padded message of `bytes` zeros, and returns the last. */
static const uint8_t *pad(uint8_t blocks[2 * MESSAGE_BLOCK_BYTES], uint64_t bytes) {
  uint64_t partial = bytes % MESSAGE_BLOCK_BYTES;
  uint64_t end = round_up(partial + 1 + LENGTH_BYTES, MESSAGE_BLOCK_BYTES);
  uint64_t bits = __builtin_bswap64(8 * bytes);
  memset(blocks, 0, end);
  blocks[partial] = 0x80;
  memcpy(blocks + end - LENGTH_BYTES, &bits, LENGTH_BYTES);
  return blocks + end - MESSAGE_BLOCK_BYTES;
}

Hashing hashing_of(uint64_t leaf_bytes) {
  Hashing hashing = {.leaf_bytes = (uint32_t)leaf_bytes, .one = 1, .third = 0xaaaaaaab};
  Sha256Tables *tables = &hashing.sha256;
  uint8_t blocks[2 * MESSAGE_BLOCK_BYTES] = {0};
  sha256_schedule(blocks, tables->round_constants); /* the message schedule of zeros is zeros */
  sha256_schedule(pad(blocks, MESSAGE_BLOCK_BYTES), tables->node_schedule);
  sha256_schedule(pad(blocks, leaf_bytes), tables->leaf_schedule);
  memcpy(tables->leaf_padding, blocks, sizeof tables->leaf_padding);
  binius64_node_state(tables->node_state);
  return hashing;
}

gft_status hasher_prepare(Hasher *hasher, const gft_plan *plan, uint64_t leaf_bytes,
                          gft_error *error) {
  hasher->device = plan->device;
  hasher->suite = suite_find(plan->request->options.suite);
  hasher->leaf_levels = (uint32_t)settings_number(plan->variant, "levels", 0);
  hasher->hashing = hashing_of(leaf_bytes);
  TRY(plan_kernel(plan, "merkle_leaves", &hasher->leaves, error));
  TRY(plan_kernel(plan, "merkle_nodes", &hasher->nodes, error));
  TRY(plan_kernel(plan, "merkle_multiproof", &hasher->multiproof, error));
  return plan_kernel(plan, "merkle_open", &hasher->open, error);
}

gft_status check_leaf_count(uint64_t leaf_count, uint64_t leaf_bytes, gft_error *error) {
  if (!is_power_of_two(leaf_count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a tree needs a power of two of leaves, not %" PRIu64 " (of %" PRIu64
                " bytes each); pad them, or check the length of a leaf",
                leaf_count, leaf_bytes);
  }
  if (leaf_count > 1ULL << MAX_TREE_HEIGHT || leaf_bytes > (UINT64_MAX / 2) / leaf_count) {
    return FAIL(error, GFT_ERROR_MEMORY,
                "2^%u leaves of %" PRIu64 " bytes are more than any device holds; use fewer",
                floor_log2(leaf_count), leaf_bytes);
  }
  return GFT_OK;
}

uint32_t hasher_leaf_level(const Hasher *hasher, uint64_t leaf_count) {
  bool one_block = leaf_count <= hasher->leaves->entry.block;
  return one_block ? floor_log2(leaf_count) : hasher->leaf_levels;
}

gft_status hasher_hash_leaves(const Hasher *hasher, const Tree *tree, const void *leaves,
                              uint64_t first, uint64_t count, void *stream, gft_error *error) {
  LeafArguments arguments = {.leaves = leaves,
                             .first_leaf = first,
                             .levels = hasher_leaf_level(hasher, tree->leaf_count),
                             .tree = *tree};
  uint64_t blocks = divide_up(count, hasher->leaves->entry.block);
  return device_launch(hasher->device, hasher->leaves, blocks, &arguments, stream, error);
}

/* Each block climbs until it has a single node, and its last levels leave most threads idle. So a
 * launch aims for one block on each SM, within the bounds on a block's levels. */
gft_status hasher_hash_nodes(const Hasher *hasher, const Tree *tree, uint32_t level, void *stream,
                             gft_error *error) {
  uint32_t log_sms = floor_log2((uint64_t)device_info(hasher->device)->model.sm_count);
  uint32_t top = floor_log2(tree->leaf_count);
  NodeArguments arguments = {.level = level, .tree = *tree};
  while (arguments.level < top) {
    uint32_t left = top - arguments.level;
    uint64_t wanted = min_u64(max_u64(left, log_sms + LEAST_LEVELS) - log_sms, MOST_LEVELS);
    arguments.levels = (uint32_t)min_u64(wanted, left);
    uint64_t blocks = (uint64_t)1 << (left - arguments.levels);
    TRY(device_launch(hasher->device, hasher->nodes, blocks, &arguments, stream, error));
    arguments.level += arguments.levels;
  }
  return GFT_OK;
}

uint64_t gft_merkle_tree_bytes(uint64_t leaf_count) {
  return leaf_count > 0 ? (2 * leaf_count - 1) * NODE_BYTES : 0;
}
