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

static gft_status check_apart(const OpenArguments *arguments, const void *openings, uint64_t bytes,
                              gft_error *error) {
  uint64_t leaf_count = arguments->leaf_count;
  if (ranges_overlap(openings, bytes, arguments->nodes, gft_merkle_tree_bytes(leaf_count)) ||
      ranges_overlap(openings, bytes, arguments->leaves, leaf_count * arguments->leaf_bytes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the openings overlap the tree or the leaves: give them memory of their own");
  }
  return GFT_OK;
}

/* Writes a cap of `cap_count` digests, and then openings that stop below it. With no cap, they stop
 * below the root. The positions travel in the kernels' arguments, so nothing is allocated or waited
 * for. */
static gft_status queue_openings(const gft_plan *plan, OpenArguments *arguments, uint64_t cap_count,
                                 const uint64_t *positions, uint64_t position_count,
                                 const gft_launch *launch, gft_error *error) {
  const Hasher *hasher = NULL;
  uint64_t leaf_count = arguments->leaf_count;
  TRY(find_hasher(&hasher, plan, leaf_count, error));
  const char *tree = arguments->nodes;
  if (tree == NULL || (uintptr_t)tree % 16 != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the tree must be device memory aligned to 16 bytes");
  }
  char *out = arguments->out;
  if ((out == NULL && cap_count > 0) ||
      (position_count > 0 && (out == NULL || arguments->leaves == NULL || positions == NULL))) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the openings, leaves and positions must not be NULL");
  }
  for (uint64_t i = 0; i < position_count; i++) {
    TRY(check_position(positions[i], leaf_count, error));
  }
  arguments->leaf_bytes = hasher->hashing.leaf_bytes;
  arguments->opening_bytes = gft_merkle_opening_bytes(plan, leaf_count / max_u64(cap_count, 1));
  uint64_t cap_bytes = cap_count * NODE_BYTES;
  TRY(check_apart(arguments, out, cap_bytes + position_count * arguments->opening_bytes, error));
  if (cap_count > 0) {
    const char *cap = tree + 2 * (leaf_count - cap_count) * NODE_BYTES;
    TRY(device_copy(plan->device, out, cap, cap_bytes, launch_stream(launch), error));
  }
  for (uint64_t done = 0; done < position_count; done += OPENINGS_PER_LAUNCH) {
    uint64_t count = min_u64(position_count - done, OPENINGS_PER_LAUNCH);
    arguments->out = out + cap_bytes + done * arguments->opening_bytes;
    memcpy(arguments->positions, positions + done, count * sizeof *positions);
    TRY(device_launch(plan->device, hasher->open, count, arguments, launch_stream(launch), error));
  }
  return GFT_OK;
}

gft_status gft_merkle_open(const gft_plan *plan, void *openings, const void *tree,
                           const void *leaves, uint64_t leaf_count, const uint64_t *positions,
                           uint64_t position_count, const gft_launch *launch, gft_error *error) {
  OpenArguments arguments = {openings, leaves, tree, .leaf_count = leaf_count};
  return queue_openings(plan, &arguments, 0, positions, position_count, launch, error);
}

static gft_status check_cap(const gft_plan *plan, uint64_t leaf_count, uint64_t log_cap,
                            gft_error *error) {
  const Hasher *hasher = NULL;
  TRY(find_hasher(&hasher, plan, leaf_count, error));
  if (log_cap > floor_log2(leaf_count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a tree of %" PRIu64 " leaves has no level of 2^%" PRIu64
                " digests: the cap's log is at most %u",
                leaf_count, log_cap, floor_log2(leaf_count));
  }
  return GFT_OK;
}

uint64_t gft_merkle_capped_bytes(const gft_plan *plan, uint64_t leaf_count, uint64_t log_cap,
                                 uint64_t position_count) {
  if (check_cap(plan, leaf_count, log_cap, NULL) != GFT_OK) {
    return 0;
  }
  return ((uint64_t)NODE_BYTES << log_cap) +
         position_count * gft_merkle_opening_bytes(plan, leaf_count >> log_cap);
}

gft_status gft_merkle_open_capped(const gft_plan *plan, void *proof, const void *tree,
                                  const void *leaves, uint64_t leaf_count, uint64_t log_cap,
                                  const uint64_t *positions, uint64_t position_count,
                                  const gft_launch *launch, gft_error *error) {
  TRY(check_cap(plan, leaf_count, log_cap, error));
  OpenArguments arguments = {proof, leaves, tree, .leaf_count = leaf_count};
  return queue_openings(plan, &arguments, UINT64_C(1) << log_cap, positions, position_count, launch,
                        error);
}

/* Of the positions under one parent, the one nearest to the parent's other child asks for that
 * child, unless it is among them. */
static bool wants_sibling(const uint64_t *positions, uint64_t count, uint64_t i, unsigned level) {
  uint64_t neighbour = (positions[i] >> level & 1) != 0 ? i - 1 : i + 1;
  return neighbour >= count || (positions[neighbour] ^ positions[i]) >> level > 1;
}

/* Checks the positions, and gives where each level's digests start, and after them the length. */
static gft_status lay_out_multiproof(uint64_t starts[MAX_TREE_HEIGHT + 1], uint64_t leaf_count,
                                     uint64_t leaf_bytes, const uint64_t *positions, uint64_t count,
                                     gft_error *error) {
  for (uint64_t i = 0; i < count; i++) {
    REQUIRE(positions, error);
    TRY(check_position(positions[i], leaf_count, error));
    if (i > 0 && positions[i] <= positions[i - 1]) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "position %" PRIu64 " follows %" PRIu64 "; sort them, and drop any repeats",
                  positions[i], positions[i - 1]);
    }
  }
  starts[0] = count * leaf_bytes;
  for (unsigned level = 0; level < MAX_TREE_HEIGHT; level++) {
    starts[level + 1] = starts[level];
    for (uint64_t i = 0; i < count && leaf_count >> level > 1; i++) {
      starts[level + 1] += wants_sibling(positions, count, i, level) ? NODE_BYTES : 0;
    }
  }
  return GFT_OK;
}

uint64_t gft_merkle_multiproof_bytes(const gft_plan *plan, uint64_t leaf_count,
                                     const uint64_t *positions, uint64_t position_count) {
  const Hasher *hasher = NULL;
  uint64_t starts[MAX_TREE_HEIGHT + 1];
  if (find_hasher(&hasher, plan, leaf_count, NULL) != GFT_OK ||
      lay_out_multiproof(starts, leaf_count, hasher->hashing.leaf_bytes, positions, position_count,
                         NULL) != GFT_OK) {
    return 0;
  }
  return starts[MAX_TREE_HEIGHT];
}

/* Fills in one launch's positions, from `first`, and moves `starts` past their digests. */
static uint64_t take_positions(MultiproofArguments *arguments, uint64_t *starts,
                               const uint64_t *positions, uint64_t count, uint64_t first) {
  uint64_t taken = min_u64(count - first, OPENINGS_PER_LAUNCH);
  memcpy(arguments->open.positions, positions + first, taken * sizeof *positions);
  for (unsigned level = 0; level < floor_log2(arguments->open.leaf_count); level++) {
    Siblings *siblings = &arguments->levels[level];
    *siblings = (Siblings){.offset = starts[level] - first * arguments->open.leaf_bytes};
    for (uint64_t i = 0; i < taken; i++) {
      uint64_t wanted = wants_sibling(positions, count, first + i, level);
      siblings->wanted[i / 64] |= wanted << i % 64;
      starts[level] += wanted * NODE_BYTES;
    }
  }
  return taken;
}

gft_status gft_merkle_multiproof(const gft_plan *plan, void *proof, const void *tree,
                                 const void *leaves, uint64_t leaf_count, const uint64_t *positions,
                                 uint64_t position_count, const gft_launch *launch,
                                 gft_error *error) {
  const Hasher *hasher = NULL;
  TRY(find_hasher(&hasher, plan, leaf_count, error));
  uint64_t leaf_bytes = hasher->hashing.leaf_bytes;
  uint64_t starts[MAX_TREE_HEIGHT + 1];
  TRY(lay_out_multiproof(starts, leaf_count, leaf_bytes, positions, position_count, error));
  if (position_count > 0 && (proof == NULL || tree == NULL || leaves == NULL)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the proof, the tree and the leaves must not be NULL");
  }
  MultiproofArguments arguments = {.open = {.leaves = leaves,
                                            .nodes = tree,
                                            .leaf_count = leaf_count,
                                            .leaf_bytes = leaf_bytes,
                                            .opening_bytes = leaf_bytes}};
  TRY(check_apart(&arguments.open, proof, starts[MAX_TREE_HEIGHT], error));
  for (uint64_t done = 0; done < position_count; done += OPENINGS_PER_LAUNCH) {
    arguments.open.out = (char *)proof + done * leaf_bytes;
    uint64_t count = take_positions(&arguments, starts, positions, position_count, done);
    TRY(device_launch(plan->device, hasher->multiproof, count, &arguments, launch_stream(launch),
                      error));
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
