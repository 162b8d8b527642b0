#include "gftune/ntt.h"

#include "runtime/core/baselines.h"
#include "runtime/ops/ntt/checks.h"
#include "runtime/ops/ntt/passes.h"
#include "runtime/ops/ntt/reference.h"

extern const Operation NTT_OPERATION;

gft_status gft_ntt(const gft_plan *plan, void *out, const void *in, const gft_launch *launch,
                   gft_error *error) {
  TRY(plan_expect(plan, &NTT_OPERATION, error));
  return passes_run(plan, out, in, launch, error);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return gft_ntt(plan, buffers[1], buffers[0], launch, error);
}

static const Case CASES[] = {
    {{.size = 1 << 24}, .host_size = 1 << 14},
    {{.size = 1 << 24, .inverse = 1}, .host_size = 0},
    {{.size = 1 << 28}, .host_size = 0},
};

const Operation NTT_OPERATION = {
    .name = "ntt",
    .summary = "the additive NTT, forward or inverse",
    .template_path = "templates/ntt/passes.lua",
    .options = "field basis basis_elements basis_bytes log_domain skip inverse lanes second_buffer",
    .fixed_shape = true,
    .tune_seconds = 10,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = transform_describe_ntt,
    .prepare = passes_prepare,
    .release = passes_release,
    .scratch_bytes = passes_scratch_bytes,
    .workload = transform_workload,
    .execute = execute,
    .reference = reference_transform_workload,
    .check_shape = transform_check_shape,
};
