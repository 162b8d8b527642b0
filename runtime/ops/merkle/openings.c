/* Opening a tree at some positions, and checking an opening. */
#include "runtime/ops/commit/committer.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <string.h>

static gft_status find_hasher(const Hasher **hasher, const gft_plan *plan, uint64_t leaf_count,
                              gft_error *error) {
  const Operation *operation = plan != NULL ? plan->request->operation : NULL;
  if (operation == &MERKLE_OPERATION) {
    *hasher = plan->state;
  } else if (operation == &COMMIT_OPERATION) {
    *hasher = &((const Committer *)plan->state)->hasher;
  } else {
    return FAIL(error, GFT_ERROR_ARGUMENT, "openings need a plan for merkle or for commit");
  }
  return check_leaf_count(leaf_count, (*hasher)->hashing.leaf_bytes, error);
}

static gft_status check_position(uint64_t position, uint64_t leaf_count, gft_error *error) {
  if (position >= leaf_count) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "position %" PRIu64 " is out of range: the leaves are numbered 0 to %" PRIu64,
                position, leaf_count - 1);
  }
  return GFT_OK;
}

uint64_t gft_merkle_opening_bytes(const gft_plan *plan, uint64_t leaf_count) {
  const Hasher *hasher = NULL;
  if (find_hasher(&hasher, plan, leaf_count, NULL) != GFT_OK) {
    return 0;
  }
  return hasher->hashing.leaf_bytes + (uint64_t)floor_log2(leaf_count) * NODE_BYTES;
}

static gft_status check_apart(const OpenArguments *arguments, const void *openings,
                              uint64_t position_count, gft_error *error) {
  uint64_t bytes = position_count * arguments->opening_bytes;
  uint64_t leaf_count = arguments->leaf_count;
  if (ranges_overlap(openings, bytes, arguments->nodes, gft_merkle_tree_bytes(leaf_count)) ||
      ranges_overlap(openings, bytes, arguments->leaves, leaf_count * arguments->leaf_bytes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the openings overlap the tree or the leaves: give them memory of their own");
  }
  return GFT_OK;
}

/* The positions travel in the kernels' arguments, so nothing is allocated or waited for. */
gft_status gft_merkle_open(const gft_plan *plan, void *openings, const void *tree,
                           const void *leaves, uint64_t leaf_count, const uint64_t *positions,
                           uint64_t position_count, const gft_launch *launch, gft_error *error) {
  const Hasher *hasher = NULL;
  TRY(find_hasher(&hasher, plan, leaf_count, error));
  TRY(check_tree(tree, error));
  if (position_count > 0 && (openings == NULL || leaves == NULL || positions == NULL)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the openings, leaves and positions must not be NULL");
  }
  for (uint64_t i = 0; i < position_count; i++) {
    TRY(check_position(positions[i], leaf_count, error));
  }
  OpenArguments arguments = {.leaves = leaves,
                             .nodes = tree,
                             .leaf_count = leaf_count,
                             .leaf_bytes = hasher->hashing.leaf_bytes,
                             .opening_bytes = gft_merkle_opening_bytes(plan, leaf_count)};
  TRY(check_apart(&arguments, openings, position_count, error));
  for (uint64_t done = 0; done < position_count; done += OPENINGS_PER_LAUNCH) {
    uint64_t count = min_u64(position_count - done, OPENINGS_PER_LAUNCH);
    arguments.out = (char *)openings + done * arguments.opening_bytes;
    memcpy(arguments.positions, positions + done, count * sizeof *positions);
    TRY(device_launch(plan->device, hasher->open, count, &arguments, launch_stream(launch), error));
  }
  return GFT_OK;
}

gft_status gft_merkle_verify(const gft_plan *plan, const void *root, const void *opening,
                             uint64_t leaf_count, uint64_t position, gft_error *error) {
  const Hasher *hasher = NULL;
  TRY(find_hasher(&hasher, plan, leaf_count, error));
  TRY(check_position(position, leaf_count, error));
  if (root == NULL || opening == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the root and the opening must not be NULL");
  }
  uint8_t reached[NODE_BYTES];
  reference_root(hasher->suite, reached, opening, leaf_count, hasher->hashing.leaf_bytes, position);
  if (memcmp(reached, root, sizeof reached) != 0) {
    return FAIL(error, GFT_ERROR_VERIFICATION,
                "the opening of position %" PRIu64 " does not lead to this root", position);
  }
  return GFT_OK;
}
