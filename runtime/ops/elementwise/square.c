#include "runtime/ops/elementwise/elementwise.h"

static const Operand OPERANDS[] = {
    ELEMENTWISE_OUT("the squares"),
    ELEMENTWISE_INPUT("a", "the elements to square"),
};

gft_status gft_square(const gft_plan *plan, void *out, const void *a, uint64_t count,
                      const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, count}, {a, count}};
  return call_launch(plan, &SQUARE_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 13}};

const Operation SQUARE_OPERATION = {
    .name = "square",
    .summary = "elementwise squares",
    .template_path = "templates/elementwise/square.lua",
    .fields = FIELDS_ANY,
    .streams = STREAMS_UNITS,
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = elementwise_prepare,
    .launch = elementwise_launch,
    .reference = reference_square,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 3,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(WITHOUT_CLMAD),
    .unit = "squares",
    .ceiling = CEILING_COPY,
};
