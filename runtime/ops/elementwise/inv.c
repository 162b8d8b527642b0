#include "gftune/elementwise.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/elementwise/elementwise.h"
#include "runtime/ops/elementwise/reference.h"

extern const Operation INV_OPERATION;

gft_status gft_inv(const gft_plan *plan, void *out, const void *a, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &INV_OPERATION, error));
  return elementwise_launch(plan, out, &a, 1, count, 0, launch, error);
}

static void lay_out(const Request *request, Workload *workload) {
  elementwise_workload(request, 1, "inverses", workload);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  uint64_t count = plan->request->options.size;
  return gft_inv(plan, buffers[1], buffers[0], count, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 24}, .host_size = 1 << 10}};

const Operation INV_OPERATION = {
    .name = "inv",
    .summary = "elementwise inverses",
    .template_path = "templates/elementwise/inv.lua",
    .options = "field",
    .tune_seconds = 5,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = &WITHOUT_CLMAD,
    .baseline_count = 1,
    .prepare = elementwise_prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference_inv,
    .check_shape = elementwise_check_shape,
};
