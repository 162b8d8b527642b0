#include "runtime/ops/elementwise/elementwise.h"

static const Operand OPERANDS[] = {
    ELEMENTWISE_OUT("the products"),
    ELEMENTWISE_INPUT("a", "the first factors"),
    ELEMENTWISE_INPUT("b", "the second factors"),
};

gft_status gft_mul(const gft_plan *plan, void *out, const void *a, const void *b, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, count}, {a, count}, {b, count}};
  return call_launch(plan, &MUL_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 13}};

const Operation MUL_OPERATION = {
    .name = "mul",
    .summary = "elementwise products",
    .template_path = "templates/elementwise/mul.lua",
    .fields = FIELDS_ANY,
    .streams = STREAMS_UNITS,
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = elementwise_prepare,
    .launch = elementwise_launch,
    .reference = reference_mul,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(PRODUCT_BASELINES),
    .unit = "products",
    .ceiling = CEILING_COPY,
};
