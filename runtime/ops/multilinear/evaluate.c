#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/fold.h"
#include "runtime/ops/multilinear/reference.h"

extern const Operation EVALUATE_OPERATION;

/* A point is in the order that binds `low`. */
gft_status gft_evaluate(const gft_plan *plan, void *out, const void *table, uint64_t count,
                        const void *point, uint64_t variables, const gft_launch *launch,
                        gft_error *error) {
  TRY(plan_expect(plan, &EVALUATE_OPERATION, error));
  TRY(multilinear_check_count("the table", count, error));
  TRY(multilinear_check_variables(count, variables, error));
  TRY(multilinear_check_point(plan, "point", point, variables, error));
  return fold_launch(plan, (Folding){out, table, count, point, variables, true}, launch, error);
}

static void lay_out(const Request *request, Workload *workload) {
  unsigned variables = multilinear_variables(request);
  workload_add(workload, multilinear_table(request, "table", BUFFER_INPUT, request->options.size));
  workload_add(workload, multilinear_host_buffer(request, "point", BUFFER_INPUT, variables));
  workload_add(workload, multilinear_table(request, "out", BUFFER_OUTPUT, 1));
  workload->items = (double)request->options.size;
  workload->unit = "elements";
  workload->ceiling = CEILING_READ;
  workload->ceiling_bytes = (double)workload->buffers[0].bytes;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  const Request *request = plan->request;
  return gft_evaluate(plan, buffers[2], buffers[0], request->options.size, buffers[1],
                      multilinear_variables(request), launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  unsigned variables = multilinear_variables(request);
  return reference_fold(&request->field, buffers[2], buffers[0], variables, buffers[1], variables,
                        true, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};

const Operation EVALUATE_OPERATION = {
    .name = "evaluate",
    .summary = "a table's multilinear at a point",
    .template_path = "templates/multilinear/fold.lua",
    .options = "field",
    .tune_seconds = 2,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = multilinear_describe_size,
    .prepare = fold_prepare,
    .scratch_bytes = fold_scratch_bytes,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = multilinear_check_shape,
};
