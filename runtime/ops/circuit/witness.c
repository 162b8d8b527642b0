/* `witness`: the tables z, a and b of a circuit of gates, from each block's input words. */
#include "base/numbers.h"
#include "runtime/core/call.h"
#include "runtime/ops/circuit/gates.h"
#include "templates/circuit/arguments.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A grid of single warps holds this many. */
#define MAX_BLOCKS (UINT64_C(1) << 35)

/* The count of input words that the tuner gives, which stands for `usual_words`. */
#define USUAL_WORDS UINT64_MAX

enum {
  Z,
  A,
  B,
  INPUTS,
  BLOCKS
};

static uint64_t block_wires(const Call *call) {
  return UINT64_C(1) << call->request->options.log_wires;
}

static const Parameter PARAMETERS[] = {
    {MEMBER(gates), IN_PROBLEM, "the gates, each as four 32-bit numbers: kind, x, y and at",
     .required = true},
    {MEMBER(log_wires), IN_PROBLEM, "the log of the wires in a block", .required = true,
     .least = MIN_LOG_WIRES, .most = MAX_LOG_WIRES},
    {MEMBER(layout), IN_PROBLEM,
     "each block's wires lie together, or each 128 of them for all blocks",
     CHOICES("row", "batch")},
    {MEMBER(size), .about = "how many blocks, such as 2^18"},
};

#define TABLE(name, about)                                                                         \
  {                                                                                                \
    name, BUFFER_OUTPUT, HOLDS_BITS, about, {"block", "blocks"},                                   \
        .alignment = 16, .width_of = block_wires, .per_size = 1                                    \
  }

static const Operand OPERANDS[] = {
    [Z] = TABLE("z", "the wires"),
    [A] = TABLE("a", "their first factors"),
    [B] = TABLE("b", "their second factors"),
    [INPUTS] = {"inputs",
                BUFFER_INPUT,
                HOLDS_BYTES,
                "each block's input words of 32 bits, end to end; any that are left out are zero",
                {"word", "words"},
                .alignment = 4,
                .width = 4,
                .usual = USUAL_WORDS},
    [BLOCKS] = {"blocks",
                BUFFER_INPUT,
                HOLDS_NUMBER,
                "how many blocks",
                {"block", "blocks"},
                .gives = MEMBER(size)},
};

/* All but a block and a half, so that verification meets words that are left out. */
static uint64_t usual_words(const Circuit *circuit, uint64_t blocks) {
  return blocks < 2 ? blocks * circuit->inputs
                    : (blocks - 1) * circuit->inputs - circuit->inputs / 2;
}

static gft_status check(Call *call, gft_error *error) {
  const Circuit *circuit = call->request->detail;
  uint64_t *words = &call->arguments[INPUTS].count;
  if (call->size > MAX_BLOCKS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%" PRIu64 " blocks are past the limit of 2^35",
                call->size);
  }
  *words = *words == USUAL_WORDS ? usual_words(circuit, call->size) : *words;
  if (*words > call->size * circuit->inputs) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " words, but %" PRIu64 " blocks take at most %" PRIu64
                ": ask for more blocks, which in the command is --size",
                call_name(call, INPUTS), *words, call->size, call->size * circuit->inputs);
  }
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Kernel *kernel = *(const Kernel **)call->plan->state;
  WitnessArguments arguments = {
      .z = call_memory(call, Z),
      .a = call_memory(call, A),
      .b = call_memory(call, B),
      .inputs = call_memory(call, INPUTS),
      .input_words = call->arguments[INPUTS].count,
      .blocks = call->size,
  };
  return device_launch(call->plan->device, kernel, divide_up(call->size, kernel->entry.block),
                       &arguments, call->launch.stream, error);
}

gft_status gft_witness(const gft_plan *plan, void *z, void *a, void *b, const void *inputs,
                       uint64_t input_words, uint64_t blocks, const gft_launch *launch,
                       gft_error *error) {
  uint64_t words = min_u64(input_words, USUAL_WORDS - 1);
  Argument arguments[] = {{z, 0}, {a, 0}, {b, 0}, {inputs, words}, {NULL, blocks}};
  return call_launch(plan, &WITNESS_OPERATION, arguments, launch, error);
}

static gft_status describe(Request *request, gft_error *error) {
  Circuit *circuit = request->detail = malloc(sizeof(Circuit));
  if (circuit == NULL) {
    return FAIL_MEMORY(error);
  }
  TRY(circuit_read(circuit, &request->options, error));
  request_add(&request->facts, "gate_list=");
  for (const gft_gate *gate = circuit->gates; gate < circuit->gates + circuit->count; gate++) {
    text_printf(&request->facts, "%u.%u.%u.%u;", gate->kind, gate->x, gate->y, gate->at);
  }
  return GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(const Kernel *), error));
  return plan_kernel(plan, "witness", plan->state, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  const gft_plan_options *options = &request->options;
  uint8_t *const tables[] = {buffers[Z], buffers[A], buffers[B]};
  return reference_witness(request->detail, strcmp(options->layout, "batch") == 0, tables,
                           buffers[INPUTS], usual_words(request->detail, options->size),
                           options->size, error);
}

/* A warp and part of another, one block, none, and more than any variant's thread block. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  const uint64_t sizes[] = {43, 1, 0, 261};
  if (index >= COUNT_OF(sizes)) {
    return false;
  }
  options->size = sizes[index];
  return true;
}

/* What `tune` and `bench` take when they are given no gates: 32 rounds of add, rotate and XOR in
 * 2^12 wires, which straddle words as a hash's do. A round starts from the two gates before it. */
// clang-format off
#define ROUND(first, at) \
  {GFT_GATE_ADD, (first) - 2, (first) - 1, at}, \
  {GFT_GATE_SHIFT, first, (first) - 1, 7}, \
  {GFT_GATE_ADD, (first) + 1, 1, (at) + 31}, \
  {GFT_GATE_XOR, (first) + 2, first, 0}, \
  {GFT_GATE_ADD, (first) + 3, 2, (at) + 62}, \
  {GFT_GATE_AND, (first) + 1, 0, (at) + 93}
#define ROUNDS_2(first, at) ROUND(first, at), ROUND((first) + 6, (at) + 125)
#define ROUNDS_8(first, at) ROUNDS_2(first, at), ROUNDS_2((first) + 12, (at) + 250), \
  ROUNDS_2((first) + 24, (at) + 500), ROUNDS_2((first) + 36, (at) + 750)
static const gft_gate SAMPLE[] = {
    {GFT_GATE_PIN, 0, 0, 0}, {GFT_GATE_INPUT, 0, 0, 1}, {GFT_GATE_INPUT, 0, 0, 33},
    ROUNDS_8(3, 65), ROUNDS_8(51, 1065), ROUNDS_8(99, 2065), ROUNDS_8(147, 3065),
};
// clang-format on

#define SAMPLE_OPTIONS                                                                             \
  .size = 1 << 20, .gates = SAMPLE, .gates_bytes = sizeof SAMPLE, .log_wires = 12

static const Case CASES[] = {
    {{SAMPLE_OPTIONS, .layout = "row"}, .host_size = 1 << 8},
    {{SAMPLE_OPTIONS, .layout = "batch"}, .host_size = 0},
};

const Operation WITNESS_OPERATION = {
    .name = "witness",
    .summary = "the wires of a circuit of gates on words, with their factors",
    .template_path = "templates/circuit/witness.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = prepare,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    .unit = "blocks",
    .ceiling = CEILING_COPY,
};
