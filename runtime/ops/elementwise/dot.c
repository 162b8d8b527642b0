#include "runtime/ops/elementwise/elementwise.h"

static const Operand OPERANDS[] = {
    {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "one element: the sum of the products", .count = 1,
     .sharing = shares_anything},
    ELEMENTWISE_INPUT("a", "the first factors"),
    ELEMENTWISE_INPUT("b", "the second factors"),
};

typedef struct Dot {
  Tiling tiling;
  const Kernel *total;
} Dot;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Dot), error));
  Dot *dot = plan->state;
  TRY(tiling_init(&dot->tiling, plan, "dot", error));
  return plan_kernel(plan, "total", &dot->total, error);
}

/* An element for each block's sum. */
static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  const Dot *dot = plan->state;
  return tiling_blocks(&dot->tiling, size) * plan->request->field.bytes;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Dot *dot = call->plan->state;
  uint64_t blocks = tiling_blocks(&dot->tiling, call->size);
  void *partial_sums = blocks > 0 ? call->launch.scratch : NULL;
  TRY(elementwise_queue(call, partial_sums, 0, error));
  ElementwiseArguments sums = {
      .out = call_memory(call, 0), .count = blocks, .inputs = {partial_sums}};
  return call_queue_kernel(call, dot->total, 1, &sums, error);
}

gft_status gft_dot(const gft_plan *plan, void *out, const void *a, const void *b, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 1}, {a, count}, {b, count}};
  return call_launch(plan, &DOT_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 13}};

const Operation DOT_OPERATION = {
    .name = "dot",
    .summary = "the sum of elementwise products",
    .template_path = "templates/elementwise/dot.lua",
    .fields = FIELDS_ANY,
    .streams = STREAMS_SUM,
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .launch = queue,
    .reference = reference_dot,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(SUM_BASELINES),
    .unit = "products",
    .ceiling = CEILING_READ,
};
