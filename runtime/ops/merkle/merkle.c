/* `merkle`: a tree over leaves that are already on the device. */
#include "runtime/ops/merkle/hasher.h"

#include "base/numbers.h"

#include <inttypes.h>

/* The workload's buffers. */
enum {
  TREE,
  LEAVES
};

gft_status gft_merkle(const gft_plan *plan, void *tree, const void *leaves, uint64_t leaf_count,
                      const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MERKLE_OPERATION, error));
  const Hasher *hasher = plan->state;
  TRY(check_leaf_count(leaf_count, hasher->hashing.leaf_bytes, error));
  TRY(check_tree(tree, error));
  if (leaves == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the leaves must not be NULL");
  }
  if (ranges_overlap(tree, gft_merkle_tree_bytes(leaf_count), leaves,
                     leaf_count * hasher->hashing.leaf_bytes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the tree overlaps the leaves: give it memory of its own");
  }
  Tree target = {tree, leaf_count, hasher->hashing};
  void *stream = launch_stream(launch);
  TRY(hasher_hash_leaves(hasher, &target, leaves, 0, leaf_count, stream, error));
  return hasher_hash_nodes(hasher, &target, hasher_leaf_level(hasher, leaf_count), stream, error);
}

static gft_status describe(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  TRY(hasher_describe(request, options->leaf_bytes, error));
  TRY(check_leaf_count(options->size, options->leaf_bytes, error));
  request_add(&request->shape, "leaf_bytes=%" PRIu64, options->leaf_bytes);
  return GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Hasher), error));
  return hasher_prepare(plan->state, plan, plan->request->options.leaf_bytes, error);
}

static void lay_out(const Request *request, Workload *workload) {
  uint64_t leaves = request->options.size;
  uint64_t bytes = leaves * request->options.leaf_bytes;
  *workload = (Workload){.items = (double)bytes, .unit = "bytes", .ceiling = CEILING_NONE};
  workload_add(
      workload,
      (Buffer){.name = "tree", .role = BUFFER_OUTPUT, .bytes = gft_merkle_tree_bytes(leaves)});
  workload_add(workload, (Buffer){.name = "leaves", .role = BUFFER_INPUT, .bytes = bytes});
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return gft_merkle(plan, buffers[TREE], buffers[LEAVES], plan->request->options.size, launch,
                    error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_plan_options *options = &request->options;
  reference_merkle(suite_find(options->suite), buffers[TREE], buffers[LEAVES], options->size,
                   options->leaf_bytes);
  return GFT_OK;
}

/* These cover one thread block and several, whole and partial message blocks, leaves at every
 * alignment, and leaves of one BLAKE3 chunk and of many. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const struct {
    uint64_t leaves;
    uint64_t leaf_bytes;
  } SHAPES[] = {{1024, 128}, {1, 1}, {4096, 16}, {64, 59}, {32, 116}, {2, 1024}, {4, 7184}};
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  options->size = SHAPES[index].leaves;
  options->leaf_bytes = SHAPES[index].leaf_bytes;
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 20, .suite = "flock-sha256", .leaf_bytes = 512},
     .host_size = 1 << 10},
    {.options = {.size = 1 << 20, .suite = "flock-blake3", .leaf_bytes = 512},
     .host_size = 1 << 10},
    {.options = {.size = 1 << 20, .suite = "b64-sha256", .leaf_bytes = 512}},
    {.options = {.size = 1 << 20, .suite = "b64-blake3", .leaf_bytes = 512}},
};

static const Baseline BASELINES[] = {{"plain additions", "offload=none"}};

const Operation MERKLE_OPERATION = {
    .name = "merkle",
    .summary = "a Merkle tree, with SHA-256 or BLAKE3",
    .template_path = "templates/merkle/merkle.lua",
    .options = "suite leaf_bytes",
    .tune_seconds = 3,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = BASELINES,
    .baseline_count = COUNT_OF(BASELINES),
    .describe = describe,
    .prepare = prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = check_shape,
};
