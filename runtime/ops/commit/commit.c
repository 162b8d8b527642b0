/* `commit`: a codeword, and the tree over its positions. */
#include "gftune/commit.h"

#include "base/numbers.h"
#include "runtime/ops/commit/committer.h"
#include "runtime/ops/ntt/reference.h"

/* The workload's buffers: the encoder's, then the tree. */
enum {
  MESSAGE,
  CODEWORD,
  TREE
};

gft_status gft_commit(const gft_plan *plan, void *codeword, void *tree, const void *message,
                      const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &COMMIT_OPERATION, error));
  Arrays arrays;
  TRY(passes_check(plan, codeword, message, launch, &arrays, error));
  TRY(check_tree(tree, error));
  const Request *request = plan->request;
  uint64_t tree_bytes = gft_merkle_tree_bytes(committer_leaf_count(request));
  uint64_t message_bytes = request->options.size * request->field.bytes;
  if (ranges_overlap(tree, tree_bytes, message, message_bytes) ||
      ranges_overlap(tree, tree_bytes, codeword, message_bytes << request->options.log_inv_rate)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the tree overlaps the message or the codeword: give it memory of its own");
  }
  return committer_launch(plan, &arrays, tree, launch_stream(launch), error);
}

static gft_status describe(Request *request, gft_error *error) {
  TRY(transform_describe_encode(request, error));
  TRY(hasher_describe(request, committer_leaf_bytes(request), error));
  return check_leaf_count(committer_leaf_count(request), committer_leaf_bytes(request), error);
}

static void lay_out(const Request *request, Workload *workload) {
  transform_workload(request, workload);
  uint64_t bytes = gft_merkle_tree_bytes(committer_leaf_count(request));
  workload_add(workload, (Buffer){.name = "tree", .role = BUFFER_OUTPUT, .bytes = bytes});
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return gft_commit(plan, buffers[CODEWORD], buffers[TREE], buffers[MESSAGE], launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  TRY(reference_transform_workload(request, buffers, error));
  reference_merkle(suite_find(request->options.suite), buffers[TREE], buffers[CODEWORD],
                   committer_leaf_count(request), committer_leaf_bytes(request));
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  static const struct {
    unsigned log_positions; /* of the codeword */
    unsigned log_inv_rate;
    unsigned lanes;
  } SHAPES[] = {
      {11, 9, 18}, /* more steps than buffers, and a partial message block */
      {13, 1, 4},  /* two passes, and several bands */
      {10, 1, 39}, /* the unrolled form that is 8 wide, in five tiles of the usual size */
      {11, 1, 4},  /* the unrolled form that is 4 wide */
      {7, 1, 64},  /* one BLAKE3 chunk */
      {6, 2, 67},  /* more than one chunk */
      {11, 3, 1},  /* too narrow to hash from a tile */
      {1, 1, 3},   /* too short to hash from a tile */
  };
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  const Transform *transform = plan->request->detail;
  uint64_t log_positions = min_u64(SHAPES[index].log_positions, plan->request->field.degree);
  uint64_t lanes = SHAPES[index].lanes;
  options->lanes = transform->reversed ? (uint64_t)1 << floor_log2(lanes) : lanes;
  options->log_inv_rate = min_u64(SHAPES[index].log_inv_rate, log_positions);
  options->size = options->lanes << (log_positions - options->log_inv_rate);
  return true;
}

#define CODEWORD_OF_512_MIB(preset_name, suite_name)                                               \
  {                                                                                                \
    .size = 1 << 24, .preset = (preset_name), .lanes = 32, .log_inv_rate = 1,                      \
    .suite = (suite_name)                                                                          \
  }

static const Case CASES[] = {
    {.options = CODEWORD_OF_512_MIB("flock", "flock-sha256"), .host_size = 1 << 13},
    {.options = CODEWORD_OF_512_MIB("flock", "flock-blake3"), .host_size = 1 << 13},
};

static const Baseline BASELINES[] = {
    {"separate", "strategy=separate"},
    {"streams", "strategy=streams"},
    {"fused", "strategy=fused"},
    {"specialised", "strategy=specialised"},
};

const Operation COMMIT_OPERATION = {
    .name = "commit",
    .summary = "Reed-Solomon encoding, and the Merkle tree over the codeword",
    .template_path = "templates/commit/commit.lua",
    .options = "field preset log_inv_rate lanes second_buffer suite",
    .fixed_shape = true,
    .tune_seconds = 30,
    .sustained = true,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = BASELINES,
    .baseline_count = COUNT_OF(BASELINES),
    .describe = describe,
    .prepare = committer_prepare,
    .release = committer_release,
    .scratch_bytes = passes_scratch_bytes,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = check_shape,
};
