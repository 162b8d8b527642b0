/* `commit`: a codeword, and the tree over its positions. */
#include "gftune/commit.h"

#include "base/numbers.h"
#include "runtime/ops/commit/committer.h"
#include "runtime/ops/ntt/reference.h"

#include <inttypes.h>

enum {
  CODEWORD,
  TREE,
  MESSAGE
};

static uint64_t digest_count(const Call *call) {
  return 2 * committer_leaf_count(call->request) - 1;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,        PARAMETER_PRESET("binius64", "flock"),
    PARAMETER_LANES,        PARAMETER_SECOND_BUFFER,
    PARAMETER_LOG_INV_RATE, PARAMETER_SUITE,
};

static const Operand OPERANDS[] = {
    [CODEWORD] = OPERAND_CODEWORD,
    [TREE] = OPERAND_TREE(digest_count),
    [MESSAGE] = OPERAND_MESSAGE,
};

static gft_status queue(const Call *call, gft_error *error) {
  Arrays arrays = {{call_memory(call, MESSAGE), call_memory(call, CODEWORD), call->launch.scratch}};
  return committer_launch(call->plan, &arrays, call_memory(call, TREE), call->launch.stream, error);
}

gft_status gft_commit(const gft_plan *plan, void *codeword, void *tree, const void *message,
                      const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{codeword, 0}, {tree, 0}, {message, 0}};
  return call_launch(plan, &COMMIT_OPERATION, arguments, launch, error);
}

static gft_status describe(Request *request, gft_error *error) {
  TRY(transform_describe_encode(request, error));
  uint64_t leaf_bytes = committer_leaf_bytes(request);
  if (leaf_bytes > UINT64_C(1) << MAX_LOG_LEAF_BYTES) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a leaf of %" PRIu64 " bytes is past the limit of 2^%d: use fewer lanes",
                leaf_bytes, MAX_LOG_LEAF_BYTES);
  }
  return check_leaf_count(committer_leaf_count(request), leaf_bytes, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  TRY(transform_reference(request, (void *const[]){buffers[CODEWORD], buffers[MESSAGE]}, error));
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
    {.options = CODEWORD_OF_512_MIB("binius64", "b64-sha256")},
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
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .fixed_shape = true,
    .describe = describe,
    .prepare = committer_prepare,
    .release = committer_release,
    .scratch_bytes = passes_scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 30,
    .sustained = true,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
    .adjust_workload = transform_adjust_workload,
};
