#include "base/numbers.h"
#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/multilinear/reference.h"
#include "templates/multilinear/arguments.h"

extern const Operation EQ_OPERATION;

typedef struct Eq {
  const Kernel *kernel;
  uint64_t block_limit;
} Eq;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Eq), error));
  Eq *eq = plan->state;
  eq->block_limit = plan_block_limit(plan);
  return plan_kernel(plan, "extend", &eq->kernel, error);
}

/* The first launch takes the odd variables, so that the last, which writes the most, reads back the
 * least. */
gft_status gft_eq(const gft_plan *plan, void *out, const void *point, uint64_t variables,
                  const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &EQ_OPERATION, error));
  TRY(multilinear_check_point(plan, "point", point, variables, error));
  TRY(plan_check_elements(plan, "out", out, UINT64_C(1) << variables, error));
  const Eq *eq = plan->state;
  const Field *field = &plan->request->field;
  uint64_t done = 0;
  do {
    EqArguments arguments = {.table = out, .count = UINT64_C(1) << done};
    if (variables > 0) {
      arguments.variables = (variables - done - 1) % EQ_LAUNCH_VARIABLES + 1;
      multilinear_pack_point(field, arguments.point, (const uint8_t *)point + done * field->bytes,
                             (unsigned)arguments.variables, false);
    }
    uint64_t blocks = min_u64(divide_up(arguments.count, eq->kernel->entry.block), eq->block_limit);
    TRY(device_launch(plan->device, eq->kernel, blocks, &arguments, launch_stream(launch), error));
    done += arguments.variables;
  } while (done < variables);
  return GFT_OK;
}

static void lay_out(const Request *request, Workload *workload) {
  unsigned variables = multilinear_variables(request);
  workload_add(workload, multilinear_host_buffer(request, "point", BUFFER_INPUT, variables));
  workload_add(workload, multilinear_table(request, "out", BUFFER_OUTPUT, request->options.size));
  workload->items = (double)request->options.size;
  workload->unit = "elements";
  workload->ceiling = CEILING_COPY;
  workload->ceiling_bytes = (double)workload->buffers[1].bytes;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return gft_eq(plan, buffers[1], buffers[0], multilinear_variables(plan->request), launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  reference_eq(&request->field, buffers[1], buffers[0], multilinear_variables(request));
  return GFT_OK;
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};

const Operation EQ_OPERATION = {
    .name = "eq",
    .summary = "a point's table of eq",
    .template_path = "templates/multilinear/eq.lua",
    .options = "field",
    .tune_seconds = 2,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = multilinear_describe_size,
    .prepare = prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = multilinear_check_shape,
};
