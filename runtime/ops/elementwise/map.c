#include "gftune/elementwise.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/elementwise/elementwise.h"
#include "runtime/ops/elementwise/reference.h"

extern const Operation MAP_OPERATION;

gft_status gft_map(const gft_plan *plan, void *out, const void *const *inputs, size_t input_count,
                   uint64_t count, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MAP_OPERATION, error));
  REQUIRE(inputs, error);
  unsigned variables = expr_variable_count(plan->request->expr);
  if (input_count != variables) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the expression takes %u inputs, and %zu were given",
                variables, input_count);
  }
  return elementwise_launch(plan, out, inputs, input_count, count, 0, launch, error);
}

static void lay_out(const Request *request, Workload *workload) {
  elementwise_workload(request, expr_variable_count(request->expr), "elements", workload);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  size_t variables = expr_variable_count(plan->request->expr);
  return gft_map(plan, buffers[variables], (const void *const *)buffers, variables,
                 plan->request->options.size, launch, error);
}

static const Case CASES[] = {
    {.options = {.expr = "a*b+c*d", .size = 1 << 25}, .host_size = 1 << 13},
};

const Operation MAP_OPERATION = {
    .name = "map",
    .summary = "an elementwise expression, in one pass",
    .template_path = "templates/elementwise/map.lua",
    .options = "field expr",
    .tune_seconds = 4,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = &WITHOUT_CLMAD,
    .baseline_count = 1,
    .prepare = elementwise_prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference_map,
    .check_shape = elementwise_check_shape,
};
