/* What all own kernels have in common as operations. */
#include "base/numbers.h"
#include "gftune/kernel.h"
#include "runtime/core/baselines.h"
#include "runtime/core/plan.h"
#include "runtime/ops/own/own.h"

#include <inttypes.h>

typedef struct Grid {
  const Kernel *kernel;
  uint64_t tile_items;
  uint64_t block_limit;
} Grid;

static const OwnKernel *own_of(const Request *request) {
  return (const OwnKernel *)request->operation;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Grid), error));
  Grid *grid = plan->state;
  TRY(plan_kernel(plan, "kernel", &grid->kernel, error));
  grid->tile_items = grid->kernel->entry.block * settings_number(plan->variant, "items", 1);
  grid->block_limit = plan_block_limit(plan);
  return GFT_OK;
}

static uint64_t unit_bytes(const OwnBuffer *buffer, const Field *field) {
  return buffer->unit_bytes != 0 ? buffer->unit_bytes : field->bytes;
}

static gft_status measure_buffer(const OwnBuffer *buffer, uint64_t size, uint64_t *length,
                                 gft_error *error) {
  if (__builtin_mul_overflow(size, buffer->per_item, length) ||
      __builtin_add_overflow(*length, buffer->extra, length) || *length > MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "at the size %" PRIu64 ", the length of %s is past the limit of 2^%d", size,
                buffer->name, LOG_MAX_SIZE);
  }
  return GFT_OK;
}

static gft_status check_buffer(const gft_plan *plan, const OwnBuffer *buffer, const void *memory,
                               uint64_t size, gft_error *error) {
  uint64_t length = 0;
  TRY(measure_buffer(buffer, size, &length, error));
  if (buffer->unit_bytes == 0) {
    return plan_check_elements(plan, buffer->name, memory, length, error);
  }
  if (memory == NULL || (uintptr_t)memory % buffer->unit_bytes != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must be memory aligned to %" PRIu64 " bytes",
                buffer->name, buffer->unit_bytes);
  }
  return GFT_OK;
}

gft_status gft_kernel(const gft_plan *plan, void *const *buffers, size_t buffer_count,
                      const uint64_t *numbers, size_t number_count, uint64_t size,
                      const gft_launch *launch, gft_error *error) {
  REQUIRE(plan, error);
  if (plan->request->operation->definition == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "this call needs a plan made for kernel:NAME, not for %s",
                plan->request->operation->name);
  }
  const OwnKernel *own = own_of(plan->request);
  if (buffer_count != own->buffer_count || number_count != own->number_count || buffers == NULL ||
      (numbers == NULL && number_count > 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s takes %zu buffers and %zu numbers", own->name,
                own->buffer_count, own->number_count);
  }
  /* The struct that templates/own/own.lua declares: the size, the buffers, then the numbers. */
  uint64_t arguments[1 + OWN_MAX_BUFFERS + OWN_MAX_NUMBERS] = {size};
  for (size_t i = 0; i < buffer_count && size > 0; i++) {
    TRY(check_buffer(plan, &own->buffers[i], buffers[i], size, error));
    arguments[1 + i] = (uintptr_t)buffers[i];
  }
  for (size_t i = 0; i < number_count; i++) {
    arguments[1 + buffer_count + i] = numbers[i];
  }
  const Grid *grid = plan->state;
  uint64_t blocks = min_u64(divide_up(size, grid->tile_items), grid->block_limit);
  return device_launch(plan->device, grid->kernel, blocks, arguments, launch_stream(launch), error);
}

static gft_status describe(Request *request, gft_error *error) {
  const OwnKernel *own = own_of(request);
  for (size_t i = 0; i < own->buffer_count; i++) {
    uint64_t length = 0;
    TRY(measure_buffer(&own->buffers[i], request->options.size, &length, error));
  }
  return GFT_OK;
}

static void lay_out(const Request *request, Workload *workload) {
  const OwnKernel *own = own_of(request);
  uint64_t size = request->options.size;
  double written = 0;
  *workload = (Workload){.items = (double)size, .unit = "items"};
  for (size_t i = 0; i < own->buffer_count; i++) {
    const OwnBuffer *buffer = &own->buffers[i];
    uint64_t bytes =
        (size * buffer->per_item + buffer->extra) * unit_bytes(buffer, &request->field);
    workload_add(workload,
                 (Buffer){buffer->name, buffer->role, bytes, buffer->unit_bytes == 0, false});
    workload->ceiling_bytes += buffer->role != BUFFER_OUTPUT ? (double)bytes : 0;
    written += buffer->role != BUFFER_INPUT ? (double)bytes : 0;
    workload->restores |= buffer->role == BUFFER_IN_PLACE || buffer->role == BUFFER_CONSUMED;
  }
  workload->ceiling = written < workload->ceiling_bytes / 100 ? CEILING_READ : CEILING_COPY;
  workload->ceiling_bytes += written;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  const OwnKernel *own = own_of(plan->request);
  return gft_kernel(plan, buffers, own->buffer_count, own->numbers, own->number_count,
                    plan->request->options.size, launch, error);
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const OwnKernel *own = own_of(plan->request);
  if (index >= own->check_count) {
    return false;
  }
  options->size = own->checks[index];
  return true;
}

const Operation OWN_OPERATION = {
    .summary = "a kernel of your own",
    .template_path = "templates/own/own.lua",
    .options = "field",
    .tune_seconds = 20,
    .baselines = &WITHOUT_CLMAD,
    .baseline_count = 1,
    .describe = describe,
    .prepare = prepare,
    .workload = lay_out,
    .execute = execute,
    .check_shape = check_shape,
};
