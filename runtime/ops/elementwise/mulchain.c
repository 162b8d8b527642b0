/* A benchmark of the arithmetic alone. It has no public launch function. */
#include "base/numbers.h"
#include "runtime/ops/elementwise/elementwise.h"

static const Operand OPERANDS[] = {
    ELEMENTWISE_OUT("the last product of each chain"),
    ELEMENTWISE_INPUT("a", "the chains' first values"),
    ELEMENTWISE_INPUT("b", "their second values"),
};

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

static void count_products(const Request *request, Workload *workload) {
  workload->items *= chain_length(&request->field);
}

static gft_status queue(const Call *call, gft_error *error) {
  return elementwise_queue(call, call_memory(call, 0), chain_length(&call->request->field), error);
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
    .fields = FIELDS_ANY,
    .access = ACCESS_TIMING,
    DECLARE_PARAMETERS(FIELD_ALONE),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = elementwise_prepare,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(PRODUCT_BASELINES),
    .unit = "products",
    .ceiling = CEILING_NONE,
    .adjust_workload = count_products,
};
