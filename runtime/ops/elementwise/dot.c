#include "gftune/elementwise.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/elementwise/elementwise.h"
#include "runtime/ops/elementwise/reference.h"

extern const Operation DOT_OPERATION;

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

gft_status gft_dot(const gft_plan *plan, void *out, const void *a, const void *b, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &DOT_OPERATION, error));
  const void *inputs[] = {a, b};
  ElementwiseArguments products;
  TRY(elementwise_arguments(plan, inputs, COUNT_OF(inputs), count, &products, error));
  TRY(plan_check_elements(plan, "out", out, 1, error));
  TRY(launch_check_scratch(launch, scratch_bytes(plan, count), error));

  const Dot *dot = plan->state;
  void *stream = launch_stream(launch);
  uint64_t blocks = tiling_blocks(&dot->tiling, count);
  products.out = blocks > 0 ? launch->scratch : NULL;
  TRY(device_launch(plan->device, dot->tiling.kernel, blocks, &products, stream, error));
  ElementwiseArguments sums = {.out = out, .count = blocks, .inputs = {products.out}};
  return device_launch(plan->device, dot->total, 1, &sums, stream, error);
}

static void lay_out(const Request *request, Workload *workload) {
  elementwise_workload(request, 2, "products", workload);
  workload->buffers[2].bytes = request->field.bytes;
  workload->ceiling = CEILING_READ;
  workload->ceiling_bytes = 2 * (double)workload->buffers[0].bytes;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  uint64_t count = plan->request->options.size;
  return gft_dot(plan, buffers[2], buffers[0], buffers[1], count, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 13}};

const Operation DOT_OPERATION = {
    .name = "dot",
    .summary = "the sum of elementwise products",
    .template_path = "templates/elementwise/dot.lua",
    .options = "field",
    .tune_seconds = 6,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = SUM_BASELINES,
    .baseline_count = COUNT_OF(SUM_BASELINES),
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .workload = lay_out,
    .execute = execute,
    .reference = reference_dot,
    .check_shape = elementwise_check_shape,
};
