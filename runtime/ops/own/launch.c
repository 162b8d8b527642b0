/* What all own kernels have in common as operations. */
#include "base/numbers.h"
#include "gftune/kernel.h"
#include "runtime/core/baselines.h"
#include "runtime/core/call.h"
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

/* The struct that templates/own/own.lua declares is the size, the buffers, then the numbers. */
static gft_status queue(const Call *call, gft_error *error) {
  uint64_t words[OWN_MAX_OPERANDS] = {call->size};
  for (size_t i = 0; i + 1 < call->count; i++) {
    bool is_buffer = i < own_of(call->request)->buffer_count;
    words[1 + i] = is_buffer ? (uintptr_t)call->arguments[i].memory : call->arguments[i].count;
  }
  const Grid *grid = call->plan->state;
  uint64_t blocks = min_u64(divide_up(call->size, grid->tile_items), grid->block_limit);
  return call_queue_kernel(call, grid->kernel, blocks, words, error);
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
  Argument arguments[OWN_MAX_OPERANDS];
  for (size_t i = 0; i < buffer_count; i++) {
    arguments[i] = (Argument){buffers[i], 0};
  }
  for (size_t i = 0; i < number_count; i++) {
    arguments[buffer_count + i] = (Argument){NULL, numbers[i]};
  }
  arguments[buffer_count + number_count] = (Argument){NULL, size};
  return size > 0 ? call_launch(plan, &own->operation, arguments, launch, error) : GFT_OK;
}

/* A kernel that writes next to nothing is bound by reading. */
static void choose_ceiling(Workload *workload) {
  double read = 0;
  double written = 0;
  for (size_t i = 0; i < workload->buffer_count; i++) {
    const Buffer *buffer = &workload->buffers[i];
    read += buffer->role != BUFFER_OUTPUT ? (double)buffer->bytes : 0;
    written += buffer->role != BUFFER_INPUT ? (double)buffer->bytes : 0;
    workload->restores |= buffer->role == BUFFER_IN_PLACE || buffer->role == BUFFER_CONSUMED;
  }
  workload->ceiling = written < read / 100 ? CEILING_READ : CEILING_COPY;
  workload->ceiling_bytes = read + written;
}

static void adjust_workload(const Request *request, Workload *workload) {
  const OwnKernel *own = own_of(request);
  workload->arranges = own->has_inputs;
  for (size_t i = 0; i < own->buffer_count; i++) {
    if (operand_is_given(&own->operands[i])) {
      workload->buffers[i].bytes = own->inputs[i].bytes;
    }
  }
  choose_ceiling(workload);
}

static gft_status load_input(const gft_plan *plan, size_t index, const Buffer *buffer, void *memory,
                             Text *content, gft_error *error) {
  const Request *request = plan->request;
  const char *path = text_string(&own_of(request)->inputs[index].path);
  uint64_t unit = request->rules[index].unit_bytes;
  TRY(text_read_file(content, path, error));
  if (content->length != buffer->bytes || buffer->bytes % unit != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %zu bytes, but %s takes %" PRIu64 " raw entries of %" PRIu64
                " bytes: correct the file or its buffer, and tune again",
                path, content->length, buffer->name, divide_up(buffer->bytes, unit), unit);
  }
  if (buffer->elements) {
    TRY(field_check_elements(&request->field, path, content->data, 0, buffer->bytes / unit, error));
  }
  return gft_upload(plan->context, memory, content->data, buffer->bytes, NULL, error);
}

/* Fills the buffers that have files. */
static gft_status arrange(const gft_plan *plan, void *const *buffers, gft_error *error) {
  const OwnKernel *own = own_of(plan->request);
  uint64_t size = plan->request->options.size;
  if (!own->has_inputs || size == 0) {
    return GFT_OK;
  }
  if (size != own->usual.options.size) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the files of %s suit the size %" PRIu64 " alone: leave out --size", own->name,
                own->usual.options.size);
  }
  Workload workload;
  workload_lay_out(plan->request, &workload);
  for (size_t i = 0; i < own->buffer_count; i++) {
    if (own->inputs[i].path.length > 0) {
      Text content = {0};
      gft_status status = load_input(plan, i, &workload.buffers[i], buffers[i], &content, error);
      text_free(&content);
      TRY(status);
    }
  }
  return GFT_OK;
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
    .fields = FIELDS_ANY,
    DECLARE_PARAMETERS(FIELD_ALONE),
    .workload = workload_lay_out,
    .arrange = arrange,
    .execute = workload_execute,
    .prepare = prepare,
    .launch = queue,
    .check_shape = check_shape,
    .tune_seconds = 20,
    DECLARE_BASELINES(WITHOUT_CLMAD),
    .unit = "items",
    .adjust_workload = adjust_workload,
};
