#include "base/numbers.h"
#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/multilinear/reference.h"
#include "templates/multilinear/arguments.h"

#include <inttypes.h>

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
 * least. A `count` of zero starts a table of eq. */
static gft_status extend(const gft_plan *plan, void *table, uint64_t count, const uint8_t *point,
                         uint64_t variables, void *stream, gft_error *error) {
  const Eq *eq = plan->state;
  const Field *field = &plan->request->field;
  while (variables > 0 || count == 0) {
    EqArguments arguments = {.table = table, .count = count};
    if (variables > 0) {
      arguments.variables = (variables - 1) % EQ_LAUNCH_VARIABLES + 1;
      multilinear_pack_point(field, arguments.point, point, (unsigned)arguments.variables, false);
      point += arguments.variables * field->bytes;
    }
    count = max_u64(count, 1);
    uint64_t blocks = min_u64(divide_up(count, eq->kernel->entry.block), eq->block_limit);
    TRY(device_launch(plan->device, eq->kernel, blocks, &arguments, stream, error));
    count <<= arguments.variables;
    variables -= arguments.variables;
  }
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Argument *point = &call->arguments[POINT];
  return extend(call->plan, call_memory(call, OUT), 0, point->memory, point->count,
                call->launch.stream, error);
}

gft_status gft_eq_extend(const gft_plan *plan, void *table, uint64_t count, const void *point,
                         uint64_t variables, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &EQ_OPERATION, error));
  TRY(multilinear_check_count("table", count, error));
  TRY(multilinear_check_point(plan, "point", point, variables, error));
  if (floor_log2(count) + variables > LOG_MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the table would grow to 2^%" PRIu64 " elements, past the limit of 2^%d",
                floor_log2(count) + variables, LOG_MAX_SIZE);
  }
  TRY(plan_check_elements(plan, "table", table, count << variables, error));
  return extend(plan, table, count, point, variables, launch_stream(launch), error);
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
