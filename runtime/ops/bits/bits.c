#include "runtime/ops/bits/bits.h"

#include <inttypes.h>

const Baseline METHOD_BASELINES[3] = {
    {"a multiply a bit", "method=multiply"},
    {"tables", "method=tables"},
    {"tensor cores", "method=tensor"},
};

uint64_t row_variables(const Call *call) {
  return ceiling_log2(call->size / matrix_count(call->request));
}

gft_status check_row_variables(const gft_plan *plan, uint64_t row_count, uint64_t variables,
                               gft_error *error) {
  REQUIRE(plan, error);
  row_count /= matrix_count(plan->request);
  if (variables != ceiling_log2(row_count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the point's length is %" PRIu64 ", but %" PRIu64
                " rows need %u: give one element for each bit of a row's index",
                variables, row_count, ceiling_log2(row_count));
  }
  return GFT_OK;
}

gft_status bits_describe(Request *request, gft_error *error) {
  if (request->field.degree != 128) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "%s serves binary fields of degree 128, such as gf128, and not %s",
                request->operation->name, request->field.name);
  }
  return GFT_OK;
}

gft_status mapper_init(Mapper *mapper, const gft_plan *plan, const char *entry, gft_error *error) {
  const uint64_t thread_bits = 1024;
  TRY(plan_kernel(plan, entry, &mapper->kernel, error));
  mapper->depth = settings_number(plan->variant, "depth", thread_bits);
  mapper->vectors = mapper->kernel->entry.block * thread_bits / mapper->depth;
  return GFT_OK;
}

/* A block's map takes long to make, so blocks are as few as fill the device a whole number of
 * times.
 */
uint64_t mapper_spans(const Mapper *mapper, uint64_t tiles, uint64_t across) {
  uint64_t at_once = max_u64(mapper->kernel->resident_blocks / across, 1);
  uint64_t spans = round_up(divide_up(tiles, MAX_BLOCK_TILES), at_once);
  return tiles > 0 ? divide_up(tiles, divide_up(tiles, spans)) : 0;
}
