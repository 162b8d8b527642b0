#include "runtime/ops/elementwise/elementwise.h"

#include "base/numbers.h"

gft_status tiling_init(Tiling *tiling, const gft_plan *plan, const char *entry, gft_error *error) {
  TRY(plan_kernel(plan, entry, &tiling->kernel, error));
  uint64_t per_chunk = max_u64(1, 16 / plan->request->field.bytes);
  uint64_t items = settings_number(plan->variant, "items", 1);
  tiling->tile_elements = tiling->kernel->entry.block * items * per_chunk;
  tiling->block_limit = plan_block_limit(plan);
  return GFT_OK;
}

uint64_t tiling_blocks(const Tiling *tiling, uint64_t count) {
  return min_u64(divide_up(count, tiling->tile_elements), tiling->block_limit);
}

/* It leaves the inputs that no kernel reads as they are: clearing them would slow each launch. */
void elementwise_fill(ElementwiseArguments *arguments, const Call *call, void *out,
                      size_t first_input) {
  uintptr_t addresses = (uintptr_t)out;
  for (size_t i = first_input; i < call->count; i++) {
    arguments->inputs[i - first_input] = call->arguments[i].memory;
    addresses |= (uintptr_t)call->arguments[i].memory;
  }
  arguments->out = out;
  arguments->count = call->size;
  arguments->aligned = addresses % 16 == 0;
}

gft_status elementwise_queue_tiles(const Call *call, const void *arguments, gft_error *error) {
  const Tiling *tiling = call->plan->state;
  return call_queue_kernel(call, tiling->kernel, tiling_blocks(tiling, call->size), arguments,
                           error);
}

gft_status elementwise_queue(const Call *call, void *out, uint32_t chain, gft_error *error) {
  ElementwiseArguments arguments;
  elementwise_fill(&arguments, call, out, 1);
  arguments.chain = chain;
  return elementwise_queue_tiles(call, &arguments, error);
}

gft_status elementwise_launch(const Call *call, gft_error *error) {
  return elementwise_queue(call, call_memory(call, 0), 0, error);
}

gft_status elementwise_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Tiling), error));
  return tiling_init(plan->state, plan, "elementwise", error);
}

bool elementwise_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  uint64_t tile = ((const Tiling *)plan->state)->tile_elements;
  const uint64_t sizes[] = {tile + 237, 0, 1, 31, 33, tile};
  if (index >= COUNT_OF(sizes)) {
    return false;
  }
  options->size = sizes[index];
  return true;
}
