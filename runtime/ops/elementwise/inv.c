#include "runtime/ops/elementwise/elementwise.h"

static const Operand OPERANDS[] = {
    ELEMENTWISE_OUT("the inverses, with zero for zero"),
    ELEMENTWISE_INPUT("a", "the elements to invert"),
};

gft_status gft_inv(const gft_plan *plan, void *out, const void *a, uint64_t count,
                   const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, count}, {a, count}};
  return call_launch(plan, &INV_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {{.options = {.size = 1 << 24}, .host_size = 1 << 10}};

const Operation INV_OPERATION = {
    .name = "inv",
    .summary = "elementwise inverses",
    .template_path = "templates/elementwise/inv.lua",
    .fields = FIELDS_ANY,
    .streams = STREAMS_UNITS,
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = elementwise_prepare,
    .launch = elementwise_launch,
    .reference = reference_inv,
    .check_shape = elementwise_check_shape,
    .tune_seconds = 5,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(WITHOUT_CLMAD),
    .unit = "inverses",
    .ceiling = CEILING_COPY,
};
