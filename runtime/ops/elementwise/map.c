#include "runtime/ops/elementwise/elementwise.h"

#include "runtime/ops/multilinear/multilinear.h"

enum {
  OUT,
  SCALARS,
  FIRST_INPUT
};

static const Parameter PARAMETERS[] = {PARAMETER_FIELD, PARAMETER_EXPR, PARAMETER_SCALARS};

static const Operand OPERANDS[] = {
    [OUT] = ELEMENTWISE_OUT("the expression's values"),
    [SCALARS] = OPERAND_SCALARS,
    [FIRST_INPUT] = {"inputs", BUFFER_INPUT, HOLDS_ELEMENTS,
                     "one for each variable, in alphabetical order", .gives = MEMBER(size),
                     .each_variable = true},
};

/* A kernel with no scalars takes only the first member of these arguments. */
static gft_status queue(const Call *call, gft_error *error) {
  ScalarArguments arguments;
  elementwise_fill(&arguments.arrays, call, call_memory(call, OUT), FIRST_INPUT);
  multilinear_pack_point(&call->request->field, arguments.scalars, call_memory(call, SCALARS),
                         (unsigned)call->arguments[SCALARS].count, false);
  return elementwise_queue_tiles(call, &arguments, error);
}

gft_status gft_map_with_scalars(const gft_plan *plan, void *out, const void *const *inputs,
                                size_t input_count, const void *scalars, size_t scalar_count,
                                uint64_t count, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MAP_OPERATION, error));
  TRY(call_check_scalar_count(plan->request, scalar_count, error));
  REQUIRE(inputs, error);
  unsigned variables = expr_variable_count(plan->request->expr);
  if (input_count != variables) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the expression takes %u inputs, and %zu were given",
                variables, input_count);
  }
  Argument arguments[FIRST_INPUT + EXPR_MAX_VARIABLES];
  arguments[OUT] = (Argument){out, count};
  arguments[SCALARS] = (Argument){scalar_count > 0 ? scalars : NULL, scalar_count};
  for (size_t i = 0; i < input_count; i++) {
    arguments[FIRST_INPUT + i] = (Argument){inputs[i], count};
  }
  return call_launch(plan, &MAP_OPERATION, arguments, launch, error);
}

gft_status gft_map(const gft_plan *plan, void *out, const void *const *inputs, size_t input_count,
                   uint64_t count, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MAP_OPERATION, error));
  if (expr_scalar_count(plan->request->expr) > 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "this plan has scalars: call gft_map_with_scalars");
  }
  return gft_map_with_scalars(plan, out, inputs, input_count, NULL, 0, count, launch, error);
}

static const Case CASES[] = {
    {.options = {.expr = "a*b+c*d", .size = 1 << 25}, .host_size = 1 << 13},
};

const Operation MAP_OPERATION = {
    .name = "map",
    .summary = "an elementwise expression, in one pass",
    .template_path = "templates/elementwise/map.lua",
    .fields = FIELDS_ANY,
    .streams = STREAMS_UNITS,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = elementwise_prepare,
    .launch = queue,
    .reference = reference_map,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 4,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(WITHOUT_CLMAD),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
