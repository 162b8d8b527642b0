#include "gftune/elementwise.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/elementwise/elementwise.h"
#include "runtime/ops/elementwise/reference.h"

extern const Operation MUL_OPERATION;

gft_status gft_mul(const gft_plan *plan, void *out, const void *a, const void *b, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MUL_OPERATION, error));
  const void *inputs[] = {a, b};
  return elementwise_launch(plan, out, inputs, COUNT_OF(inputs), count, 0, launch, error);
}

static void lay_out(const Request *request, Workload *workload) {
  elementwise_workload(request, 2, "products", workload);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  uint64_t count = plan->request->options.size;
  return gft_mul(plan, buffers[2], buffers[0], buffers[1], count, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 13}};

const Operation MUL_OPERATION = {
    .name = "mul",
    .summary = "elementwise products",
    .template_path = "templates/elementwise/mul.lua",
    .options = "field",
    .tune_seconds = 6,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = PRODUCT_BASELINES,
    .baseline_count = COUNT_OF(PRODUCT_BASELINES),
    .prepare = elementwise_prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference_mul,
    .check_shape = elementwise_check_shape,
};
