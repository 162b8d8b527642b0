#include "runtime/ops/elementwise/elementwise.h"

#include "base/numbers.h"

static const char *const INPUT_NAMES[ELEMENTWISE_MAX_INPUTS] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p",
};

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

gft_status elementwise_arguments(const gft_plan *plan, const void *const *inputs,
                                 size_t input_count, uint64_t count,
                                 ElementwiseArguments *arguments, gft_error *error) {
  *arguments = (ElementwiseArguments){.count = count, .aligned = true};
  for (size_t i = 0; i < input_count && i < ELEMENTWISE_MAX_INPUTS; i++) {
    TRY(plan_check_elements(plan, INPUT_NAMES[i], inputs[i], count, error));
    arguments->inputs[i] = inputs[i];
    arguments->aligned &= (uintptr_t)inputs[i] % 16 == 0;
  }
  return GFT_OK;
}

gft_status elementwise_launch(const gft_plan *plan, void *out, const void *const *inputs,
                              size_t input_count, uint64_t count, uint32_t chain,
                              const gft_launch *launch, gft_error *error) {
  ElementwiseArguments arguments;
  TRY(elementwise_arguments(plan, inputs, input_count, count, &arguments, error));
  TRY(plan_check_elements(plan, "out", out, count, error));
  uint64_t bytes = count * plan->request->field.bytes;
  for (size_t i = 0; i < input_count; i++) {
    if (out != inputs[i] && ranges_overlap(out, bytes, inputs[i], bytes)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "out overlaps an input in part: it must be that input, or lie apart from it");
    }
  }
  arguments.out = out;
  arguments.aligned &= (uintptr_t)out % 16 == 0;
  arguments.chain = chain;
  const Tiling *tiling = plan->state;
  return device_launch(plan->device, tiling->kernel, tiling_blocks(tiling, count), &arguments,
                       launch_stream(launch), error);
}

void elementwise_workload(const Request *request, size_t input_count, const char *unit,
                          Workload *workload) {
  uint64_t bytes = request->options.size * request->field.bytes;
  *workload = (Workload){
      .items = (double)request->options.size,
      .unit = unit,
      .ceiling = CEILING_COPY,
      .ceiling_bytes = (double)bytes * (double)(input_count + 1),
  };
  for (size_t i = 0; i < input_count && i < ELEMENTWISE_MAX_INPUTS; i++) {
    workload_add(workload, (Buffer){INPUT_NAMES[i], BUFFER_INPUT, bytes, .elements = true});
  }
  workload_add(workload, (Buffer){"out", BUFFER_OUTPUT, bytes, .elements = true});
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
