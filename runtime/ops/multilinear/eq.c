#include "base/numbers.h"
#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/multilinear/reference.h"
#include "templates/multilinear/arguments.h"

enum {
  OUT,
  POINT
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the point's table", .per_size = 1},
    [POINT] = {"point", BUFFER_INPUT, HOLDS_ELEMENTS,
               "an element for each bit of the index, lowest first", AS_POINT("coordinate")},
};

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
static gft_status queue(const Call *call, gft_error *error) {
  const Eq *eq = call->plan->state;
  const Field *field = &call->request->field;
  const uint8_t *point = call->arguments[POINT].memory;
  uint64_t variables = call->arguments[POINT].count;
  uint64_t done = 0;
  do {
    EqArguments arguments = {.table = call_memory(call, OUT), .count = UINT64_C(1) << done};
    if (variables > 0) {
      arguments.variables = (variables - done - 1) % EQ_LAUNCH_VARIABLES + 1;
      multilinear_pack_point(field, arguments.point, point + done * field->bytes,
                             (unsigned)arguments.variables, false);
    }
    uint64_t blocks = min_u64(divide_up(arguments.count, eq->kernel->entry.block), eq->block_limit);
    TRY(call_queue_kernel(call, eq->kernel, blocks, &arguments, error));
    done += arguments.variables;
  } while (done < variables);
  return GFT_OK;
}

gft_status gft_eq(const gft_plan *plan, void *out, const void *point, uint64_t variables,
                  const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {point, variables}};
  return call_launch(plan, &EQ_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  reference_eq(&request->field, buffers[OUT], buffers[POINT], multilinear_variables(request));
  return GFT_OK;
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};

const Operation EQ_OPERATION = {
    .name = "eq",
    .summary = "a point's table of eq",
    .template_path = "templates/multilinear/eq.lua",
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .launch = queue,
    .reference = reference,
    .check_shape = multilinear_check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
