#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/fold.h"
#include "runtime/ops/multilinear/reference.h"

static const Operand OPERANDS[] = {
    [FOLD_OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS,
                  "one element: the table's multilinear at the point", .count = 1},
    [FOLD_TABLE] = {"table", BUFFER_INPUT, HOLDS_ELEMENTS, "a power of two of elements", AS_TABLE},
    [FOLD_CHALLENGES] = {"point", BUFFER_INPUT, HOLDS_ELEMENTS,
                         "an element for each bit of the index, lowest first",
                         AS_POINT("coordinate")},
};

/* A point is in the order that binds `low`. */
static gft_status queue(const Call *call, gft_error *error) {
  return fold_queue(call, true, error);
}

gft_status gft_evaluate(const gft_plan *plan, void *out, const void *table, uint64_t count,
                        const void *point, uint64_t variables, const gft_launch *launch,
                        gft_error *error) {
  Argument arguments[] = {{out, 1}, {table, count}, {point, variables}};
  return call_launch(plan, &EVALUATE_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  unsigned variables = multilinear_variables(request);
  return reference_fold(&request->field, buffers[FOLD_OUT], buffers[FOLD_TABLE], variables,
                        buffers[FOLD_CHALLENGES], variables, true, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};

const Operation EVALUATE_OPERATION = {
    .name = "evaluate",
    .summary = "a table's multilinear at a point",
    .template_path = "templates/multilinear/fold.lua",
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = fold_prepare,
    .scratch_bytes = fold_scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = multilinear_check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_READ,
};
