#include "runtime/ops/elementwise/elementwise.h"

static const Parameter PARAMETERS[] = {PARAMETER_FIELD, PARAMETER_EXPR};

static const Operand OPERANDS[] = {
    ELEMENTWISE_OUT("the expression's values"),
    {"inputs", BUFFER_INPUT, HOLDS_ELEMENTS, "one for each variable, in alphabetical order",
     .gives = MEMBER(size), .each_variable = true},
};

gft_status gft_map(const gft_plan *plan, void *out, const void *const *inputs, size_t input_count,
                   uint64_t count, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MAP_OPERATION, error));
  REQUIRE(inputs, error);
  unsigned variables = expr_variable_count(plan->request->expr);
  if (input_count != variables) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the expression takes %u inputs, and %zu were given",
                variables, input_count);
  }
  Argument arguments[1 + EXPR_MAX_VARIABLES];
  arguments[0] = (Argument){out, count};
  for (size_t i = 0; i < input_count; i++) {
    arguments[1 + i] = (Argument){inputs[i], count};
  }
  return call_launch(plan, &MAP_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {
    {.options = {.expr = "a*b+c*d", .size = 1 << 25}, .host_size = 1 << 13},
};

const Operation MAP_OPERATION = {
    .name = "map",
    .summary = "an elementwise expression, in one pass",
    .template_path = "templates/elementwise/map.lua",
    .streams = STREAMS_UNITS,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = elementwise_prepare,
    .launch = elementwise_launch,
    .reference = reference_map,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 4,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(WITHOUT_CLMAD),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
