/* The declarations of `erasure` and `reconstruct`, whose shards lie end to end. */
#include "gftune/erasure.h"

#include "base/numbers.h"
#include "runtime/core/call.h"
#include "runtime/ops/erasure/reference.h"

enum {
  PARITY,
  DATA
};

enum {
  SHARDS,
  LOST
};

static const Parameter PARAMETERS[] = {
    {MEMBER(code), IN_PROBLEM, "the library whose parity it is; rs and cauchy are ISA-L's",
     .required = true, CHOICES("rs", "cauchy", "klauspost", "leopard")},
    {MEMBER(shards), .about = "the counts of data and parity shards, such as 10+4",
     .required = true},
    {MEMBER(symbol_bits), .about = "8, or for leopard 16; the default is the least that fits"},
    {MEMBER(batch), IN_SHAPE, "how many stripes lie end to end", .quiet = true, .least = 1,
     .most = UINT32_MAX, .fallback = 1},
    {MEMBER(size), .about = "one shard's bytes, such as 2^20 or 1M"},
};

static uint64_t data_shards(const Call *call) {
  return counts_parse(call->request->options.shards).data * call->request->options.batch;
}

static uint64_t parity_shards(const Call *call) {
  return counts_parse(call->request->options.shards).parity * call->request->options.batch;
}

static uint64_t all_shards(const Call *call) {
  return data_shards(call) + parity_shards(call);
}

static const Operand ERASURE_OPERANDS[] = {
    [PARITY] = {"parity", BUFFER_OUTPUT, HOLDS_SHARDS, "the parity shards, end to end",
                .width_of = parity_shards, .per_size = 1},
    [DATA] = {"data", BUFFER_INPUT, HOLDS_SHARDS, "the data shards, end to end",
              .width_of = data_shards, .gives = MEMBER(size)},
};

static uint64_t parity_count(const Call *call) {
  return counts_parse(call->request->options.shards).parity;
}

/* Loses data that is spread out, and the last of the parity. Every code recovers from that. */
static void lose_in_pattern(const Request *request, void *memory, uint64_t count) {
  const Code *code = request->detail;
  uint32_t *lost = memory;
  uint64_t data = min_u64(code->data, count - count / 8);
  for (uint64_t i = 0; i < count; i++) {
    lost[i] = (uint32_t)(i < data ? i * code->data / data : code->shards - count + i);
  }
}

static const Operand RECONSTRUCT_OPERANDS[] = {
    [SHARDS] = {"shards", BUFFER_IN_PLACE, HOLDS_SHARDS,
                "the data and then the parity, end to end; what the lost shards hold is ignored",
                .width_of = all_shards, .gives = MEMBER(size)},
    [LOST] = {"lost", BUFFER_INPUT, HOLDS_INDICES, "the numbers of the lost shards, from zero",
              .on_host = true, .usual_of = parity_count, .flag = "lost", .literal = true,
              .structure = lose_in_pattern},
};

static gft_status check(Call *call, gft_error *error) {
  return code_check_length(call->request->detail, call->size, error);
}

static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  return coder_scratch_bytes(plan, min_u64(size, UINT32_MAX) * plan->request->options.batch);
}

Coding coding_to_encode(const Request *request, void *parity, const void *data, uint64_t bytes) {
  const Code *code = request->detail;
  return (Coding){shards_end_to_end(data, code->data, bytes),
                  shards_end_to_end(parity, code->parity, bytes), bytes, request->options.batch,
                  NULL};
}

static Coding coding_to_decode(const Request *request, void *memory, uint64_t bytes,
                               const Losses *losses) {
  const Code *code = request->detail;
  Shards shards = shards_end_to_end(memory, code->shards, bytes);
  return (Coding){shards, shards, bytes, request->options.batch, losses};
}

static gft_status queue(const Call *call, const Coding *coding, gft_error *error) {
  uintptr_t addresses = (uintptr_t)coding->from.base | (uintptr_t)coding->to.base;
  TRY(code_check_alignment(plan_code(call->plan), addresses, error));
  return coder_queue(call->plan, coding, &call->launch, error);
}

static gft_status queue_erasure(const Call *call, gft_error *error) {
  Coding coding = coding_to_encode(call->request, call_memory(call, PARITY),
                                   call_memory(call, DATA), call->size);
  return queue(call, &coding, error);
}

static gft_status queue_reconstruct(const Call *call, gft_error *error) {
  Losses losses;
  TRY(losses_read(&losses, plan_code(call->plan), call_memory(call, LOST),
                  call->arguments[LOST].count, error));
  Coding coding = coding_to_decode(call->request, call_memory(call, SHARDS), call->size, &losses);
  return queue(call, &coding, error);
}

gft_status gft_erasure(const gft_plan *plan, void *parity, const void *data, uint64_t shard_bytes,
                       const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{parity, 0}, {data, shard_bytes}};
  return call_launch(plan, &ERASURE_OPERATION, arguments, launch, error);
}

gft_status gft_reconstruct(const gft_plan *plan, void *shards, uint64_t shard_bytes,
                           const uint32_t *lost, uint64_t lost_count, const gft_launch *launch,
                           gft_error *error) {
  Argument arguments[] = {{shards, shard_bytes}, {lost, lost_count}};
  return call_launch(plan, &RECONSTRUCT_OPERATION, arguments, launch, error);
}

static gft_status reference_erasure(const Request *request, void *const *buffers,
                                    gft_error *error) {
  Coding coding = coding_to_encode(request, buffers[PARITY], buffers[DATA], request->options.size);
  return reference_coding(request->detail, &coding, error);
}

/* As many shards are lost as can be, so any bytes in the others have just one completion. */
static gft_status reference_reconstruct(const Request *request, void *const *buffers,
                                        gft_error *error) {
  const Code *code = request->detail;
  Losses losses;
  TRY(losses_read(&losses, code, buffers[LOST], code->parity, error));
  Coding coding = coding_to_decode(request, buffers[SHARDS], request->options.size, &losses);
  return reference_coding(code, &coding, error);
}

/* Long shards, and then short ones in several stripes. Codes of many shards get fewer bytes. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const Code *code = plan_code(plan);
  const uint64_t shapes[][2] = {{8240, 1}, {83, 3}, {0, 1}, {1, 1}, {48, 37}};
  bool is_huge = code->shards > 4096;
  if (index >= (is_huge ? 1 : COUNT_OF(shapes))) {
    return false;
  }
  uint64_t divisor = divide_up(code->shards, 32);
  options->size =
      round_up(divide_up(shapes[index][0], divisor), code->is_leopard ? LEOPARD_BLOCK_BYTES : 1);
  options->batch = index == 1 ? shapes[index][1] : divide_up(shapes[index][1], divisor);
  return true;
}

static void count_data_bytes(const Request *request, Workload *workload) {
  workload->items *= (double)((const Code *)request->detail)->data * (double)request->options.batch;
}

/* Each has about 1 GiB of data. */
static const Case ERASURE_CASES[] = {
    {.options = {.code = "cauchy", .shards = "10+4", .size = 102 << 20}, .host_size = 1 << 12},
    {.options = {.code = "cauchy", .shards = "17+3", .size = 60 << 20}},
    {.options = {.code = "leopard", .shards = "128+128", .size = 8 << 20}, .host_size = 128},
    {.options = {.code = "leopard", .shards = "32768+32768", .size = 32 << 10}},
};

static const Case RECONSTRUCT_CASES[] = {
    {.options = {.code = "cauchy", .shards = "10+4", .size = 102 << 20}, .host_size = 1 << 12},
    {.options = {.code = "leopard", .shards = "32768+32768", .size = 32 << 10}},
};

// clang-format off
#define DECLARE_CODER \
  .template_path = "templates/erasure/erasure.lua", DECLARE_PARAMETERS(PARAMETERS), \
  .describe = coder_describe, .prepare = coder_prepare, .release = coder_release, \
  .scratch_bytes = scratch_bytes, .check = check, .check_shape = check_shape, .tune_seconds = 3, \
  .unit = "bytes", .ceiling = CEILING_COPY, .adjust_workload = count_data_bytes
// clang-format on

const Operation ERASURE_OPERATION = {
    .name = "erasure",
    .summary = "the parity shards of an erasure code",
    DECLARE_CODER,
    DECLARE_OPERANDS(ERASURE_OPERANDS),
    .launch = queue_erasure,
    .reference = reference_erasure,
    DECLARE_CASES(ERASURE_CASES),
};

const Operation RECONSTRUCT_OPERATION = {
    .name = "reconstruct",
    .summary = "an erasure code's lost shards, from the others",
    DECLARE_CODER,
    DECLARE_OPERANDS(RECONSTRUCT_OPERANDS),
    .launch = queue_reconstruct,
    .reference = reference_reconstruct,
    DECLARE_CASES(RECONSTRUCT_CASES),
};
