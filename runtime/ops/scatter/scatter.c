#include "gftune/scatter.h"

#include "base/numbers.h"
#include "base/settings.h"
#include "runtime/core/call.h"
#include "templates/scatter/arguments.h"

#include <string.h>

enum {
  OUT,
  INDICES,
  VALUES
};

static uint64_t slot_count(const Call *call) {
  return call->request->options.slots;
}

static void bring_into_range(const Request *request, void *memory, uint64_t count) {
  uint32_t *indices = memory;
  for (uint64_t i = 0; i < count; i++) {
    indices[i] %= (uint32_t)request->options.slots;
  }
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    {MEMBER(slots), IN_SHAPE, "how many sums there are", .required = true, .least = 1,
     .most = UINT32_MAX},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "for each slot, the sum of its values",
             .count_of = slot_count},
    [INDICES] = {"indices", BUFFER_INPUT, HOLDS_INDICES, "each value's slot, in 32 bits",
                 .gives = MEMBER(size), .structure = bring_into_range},
    [VALUES] = {"values", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each index",
                .gives = MEMBER(size)},
};

typedef struct Scatter {
  const Kernel *kernel;
  uint32_t run;
} Scatter;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Scatter), error));
  Scatter *scatter = plan->state;
  scatter->run = (uint32_t)settings_number(plan->variant, "run", 0);
  return plan_kernel(plan, "scatter", &scatter->kernel, error);
}

/* Atomics touch whole words, which may reach past narrow elements. So those are summed aside. */
static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)size;
  uint64_t bytes = plan->request->field.bytes;
  uint64_t word = sizeof(uint32_t);
  return bytes < word ? round_up(plan->request->options.slots * bytes, word) : 0;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Scatter *scatter = call->plan->state;
  Device *device = call->plan->device;
  void *stream = call->launch.stream;
  uint64_t aside = scratch_bytes(call->plan, call->size);
  ScatterArguments arguments = {.sums = aside > 0 ? call->launch.scratch : call_memory(call, OUT),
                                .indices = call_memory(call, INDICES),
                                .values = call_memory(call, VALUES),
                                .count = call->size,
                                .run = scatter->run,
                                .slots = (uint32_t)slot_count(call)};
  TRY(device_fill(device, arguments.sums, 0, call->bytes[OUT], stream, error));
  TRY(call_queue_kernel(call, scatter->kernel, divide_up(call->size, scatter->run), &arguments,
                        error));
  return device_copy(device, call_memory(call, OUT), arguments.sums,
                     aside > 0 ? call->bytes[OUT] : 0, stream, error);
}

gft_status gft_scatter(const gft_plan *plan, void *out, const uint32_t *indices, const void *values,
                       uint64_t count, const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {indices, count}, {values, count}};
  return call_launch(plan, &SCATTER_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  const uint32_t *indices = buffers[INDICES];
  memset(buffers[OUT], 0, request->options.slots * field->bytes);
  for (uint64_t j = 0; j < request->options.size; j++) {
    Element sum = field_add(field, field_load(field, buffers[OUT], indices[j]),
                            field_load(field, buffers[VALUES], j));
    field_store(field, buffers[OUT], indices[j], sum);
  }
  return GFT_OK;
}

/* Few slots make indices repeat within a thread, and many make them compete for a line. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  uint64_t run = ((const Scatter *)plan->state)->run;
  const uint64_t shapes[][2] = {{run + 77, 1501}, {0, 3}, {1, 1}, {run, 1}, {2 * run - 1, 3}};
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  options->size = shapes[index][0];
  options->slots = shapes[index][1];
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 24, .slots = 1 << 16}, .host_size = 1 << 13},
    {.options = {.size = 1 << 24, .slots = 1}},
};

const Operation SCATTER_OPERATION = {
    .name = "scatter",
    .summary = "values added into slots by their indices",
    .template_path = "templates/scatter/scatter.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    .unit = "values",
    .ceiling = CEILING_READ,
};
