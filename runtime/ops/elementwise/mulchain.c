/* A benchmark of the arithmetic alone. It has no public launch function. */
#include "base/numbers.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/elementwise/elementwise.h"
#include "runtime/ops/elementwise/reference.h"

/* The products in each element's chain: a multiple of 8, long enough to dwarf the loads and stores
 * in every field, and shorter where products are slow. */
static uint32_t chain_length(const Field *field) {
  return field->words <= 2 ? 256
                           : (uint32_t)max_u64(32, round_up(1024 / field->words / field->words, 8));
}

static gft_status describe(Request *request, gft_error *error) {
  (void)error;
  request_add(&request->facts, "chain=%u", chain_length(&request->field));
  return GFT_OK;
}

static void lay_out(const Request *request, Workload *workload) {
  elementwise_workload(request, 2, "products", workload);
  workload->items *= chain_length(&request->field);
  workload->ceiling = CEILING_NONE;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  const Request *request = plan->request;
  return elementwise_launch(plan, buffers[2], (const void *const *)buffers, 2,
                            request->options.size, chain_length(&request->field), launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  reference_mulchain(request, chain_length(&request->field), buffers);
  return GFT_OK;
}

/* The reference is slow here, and mul's checks cover the tiles that the two share. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  const uint64_t sizes[] = {237, 0, 1};
  if (index >= COUNT_OF(sizes)) {
    return false;
  }
  options->size = sizes[index];
  return true;
}

static const Case CASES[] = {{.options = {.size = 1 << 22}, .host_size = 1 << 9}};

const Operation MULCHAIN_OPERATION = {
    .name = "mulchain",
    .summary = "dependent products in registers: the arithmetic alone",
    .template_path = "templates/elementwise/mulchain.lua",
    .options = "field",
    .tune_seconds = 6,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = PRODUCT_BASELINES,
    .baseline_count = COUNT_OF(PRODUCT_BASELINES),
    .describe = describe,
    .prepare = elementwise_prepare,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = check_shape,
};
