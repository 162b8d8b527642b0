#include "gftune/ntt.h"

#include "runtime/core/baselines.h"
#include "runtime/ops/ntt/checks.h"
#include "runtime/ops/ntt/passes.h"
#include "runtime/ops/ntt/reference.h"

extern const Operation ENCODE_OPERATION;

gft_status gft_encode(const gft_plan *plan, void *codeword, const void *message,
                      const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &ENCODE_OPERATION, error));
  return passes_run(plan, codeword, message, launch, error);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return gft_encode(plan, buffers[1], buffers[0], launch, error);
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
    .options = "field preset log_inv_rate lanes second_buffer",
    .fixed_shape = true,
    .tune_seconds = 10,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = transform_describe_encode,
    .prepare = passes_prepare,
    .release = passes_release,
    .scratch_bytes = passes_scratch_bytes,
    .workload = transform_workload,
    .execute = execute,
    .reference = reference_transform_workload,
    .check_shape = transform_check_shape,
};
