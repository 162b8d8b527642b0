/* `merkle`: a tree over leaves that are already on the device. */
#include "runtime/ops/merkle/hasher.h"

enum {
  TREE,
  LEAVES
};

static uint64_t digest_count(const Call *call) {
  return 2 * call->size - 1;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_SUITE,
    {MEMBER(leaf_bytes), IN_SHAPE, "the length of a leaf", .required = true, .least = 1,
     .most = UINT64_C(1) << MAX_LOG_LEAF_BYTES},
    {MEMBER(size), .about = "how many leaves, such as 2^20"},
};

static const Operand OPERANDS[] = {
    [TREE] = OPERAND_TREE(digest_count),
    [LEAVES] = {"leaves",
                BUFFER_INPUT,
                HOLDS_BYTES,
                "a power of two of leaves, end to end",
                {"leaf", "leaves"},
                .width_from = MEMBER(leaf_bytes),
                .gives = MEMBER(size)},
};

static gft_status check(Call *call, gft_error *error) {
  return check_leaf_count(call->size, call->request->options.leaf_bytes, error);
}

static gft_status queue(const Call *call, gft_error *error) {
  const Hasher *hasher = call->plan->state;
  Tree tree = {call_memory(call, TREE), call->size, hasher->hashing};
  void *stream = call->launch.stream;
  TRY(hasher_hash_leaves(hasher, &tree, call_memory(call, LEAVES), 0, call->size, stream, error));
  return hasher_hash_nodes(hasher, &tree, hasher_leaf_level(hasher, call->size), stream, error);
}

gft_status gft_merkle(const gft_plan *plan, void *tree, const void *leaves, uint64_t leaf_count,
                      const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{tree, 0}, {leaves, leaf_count}};
  return call_launch(plan, &MERKLE_OPERATION, arguments, launch, error);
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Hasher), error));
  return hasher_prepare(plan->state, plan, plan->request->options.leaf_bytes, error);
}

static void count_bytes(const Request *request, Workload *workload) {
  workload->items *= (double)request->options.leaf_bytes;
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
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 3,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(BASELINES),
    .unit = "bytes",
    .ceiling = CEILING_NONE,
    .adjust_workload = count_bytes,
};
