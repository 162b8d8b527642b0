#include "gftune/ntt.h"

#include "runtime/core/baselines.h"
#include "runtime/ops/ntt/checks.h"
#include "runtime/ops/ntt/passes.h"

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,         PARAMETER_PRESET,       PARAMETER_LANES,
    PARAMETER_SECOND_BUFFER, PARAMETER_LOG_INV_RATE,
};

static const Operand OPERANDS[] = {OPERAND_CODEWORD, OPERAND_MESSAGE};

gft_status gft_encode(const gft_plan *plan, void *codeword, const void *message,
                      const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{codeword, 0}, {message, 0}};
  return call_launch(plan, &ENCODE_OPERATION, arguments, launch, error);
}

static const Case CASES[] = {
    {{.size = 1 << 24, .preset = "flock", .lanes = 32, .log_inv_rate = 1}, .host_size = 1 << 13},
    {{.size = 1 << 24, .preset = "binius64", .lanes = 32, .log_inv_rate = 1}, .host_size = 0},
    {{.size = 1 << 24, .preset = "flock", .lanes = 32, .log_inv_rate = 1, .second_buffer = 1},
     .host_size = 0},
    {{.size = 1 << 28, .preset = "flock", .lanes = 32, .log_inv_rate = 1}, .host_size = 0},
};

const Operation ENCODE_OPERATION = {
    .name = "encode",
    .summary = "Reed-Solomon encoding, as binius64 or flock does it",
    .template_path = "templates/ntt/passes.lua",
    .streams = STREAMS_MESSAGES,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .fixed_shape = true,
    .describe = transform_describe_encode,
    .prepare = passes_prepare,
    .release = passes_release,
    .scratch_bytes = passes_scratch_bytes,
    .launch = transform_queue,
    .reference = transform_reference,
    .check_shape = transform_check_shape,
    .tune_seconds = 10,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
    .adjust_workload = transform_adjust_workload,
};
