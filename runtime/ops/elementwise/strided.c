#include "base/numbers.h"
#include "runtime/ops/elementwise/elementwise.h"

#include <inttypes.h>
#include <string.h>

enum {
  OUT,
  SOURCE,
  AXES,
  COUNT
};

/* The tuner's view has an axis of each kind: forward, repeated and reversed. */
static void make_axes(const Request *request, void *memory, uint64_t count) {
  uint64_t width = min_u64(request->options.batch, 32);
  uint64_t rows = divide_up(request->options.size, 2 * width);
  int64_t step = (int64_t)((request->options.batch - width) / max_u64(rows, 1));
  const gft_axis axes[] = {{rows, step}, {2, 0}, {width, -1}};
  memcpy(memory, axes, count * sizeof(gft_axis));
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    {MEMBER(batch), .about = "how many elements the source usually has", .hint = true,
     .fallback = 1024},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the view's elements, in row-major order",
             .per_size = 1},
    [SOURCE] = {"source", BUFFER_INPUT, HOLDS_ELEMENTS, "the elements from the view's lowest on",
                .gives = MEMBER(batch)},
    [AXES] = {"axes",
              BUFFER_INPUT,
              HOLDS_BYTES,
              "a length and a stride, of 64 bits each, for each axis",
              {"axis", "axes"},
              .on_host = true,
              .width = sizeof(gft_axis),
              .usual = 3,
              .structure = make_axes},
    [COUNT] = {"count", BUFFER_INPUT, HOLDS_NUMBER, "how many elements to take",
               .gives = MEMBER(size)},
};

static gft_status check(Call *call, gft_error *error) {
  if (call->arguments[AXES].count > STRIDED_MAX_AXES) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a view has at most %d axes, not %" PRIu64 ": join some",
                STRIDED_MAX_AXES, call->arguments[AXES].count);
  }
  return GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Tiling), error));
  Tiling *tiling = plan->state;
  TRY(plan_kernel(plan, "strided", &tiling->kernel, error));
  tiling->tile_elements = tiling->kernel->entry.block;
  tiling->block_limit = plan_block_limit(plan);
  return GFT_OK;
}

/* Refuses a view that leaves the source, or that has too few elements. */
static gft_status read_axes(const Call *call, StridedArguments *arguments, gft_error *error) {
  const uint8_t *first = call->arguments[SOURCE].memory;
  uint64_t room = call->arguments[SOURCE].count;
  uint64_t rest = call->size;
  bool fits = room > 0;
  for (size_t i = 0; i < arguments->axes && fits; i++) {
    gft_axis axis;
    memcpy(&axis, (const uint8_t *)call->arguments[AXES].memory + i * sizeof axis, sizeof axis);
    uint64_t step = axis.stride < 0 ? -(uint64_t)axis.stride : (uint64_t)axis.stride;
    uint64_t reach = 0;
    fits =
        axis.length > 0 && !__builtin_mul_overflow(axis.length - 1, step, &reach) && reach < room;
    if (fits) {
      room -= reach;
      rest = (rest - 1) / axis.length + 1;
      first += axis.stride < 0 ? reach * call->request->field.bytes : 0;
      arguments->lengths[i] = axis.length;
      arguments->strides[i] = (uint64_t)axis.stride;
    }
  }
  if (!fits || rest > 1) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the axes must describe at least %" PRIu64
                " elements, all among the source's %" PRIu64,
                call->size, call->arguments[SOURCE].count);
  }
  arguments->first = first;
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  if (call->size == 0) {
    return GFT_OK;
  }
  const Tiling *tiling = call->plan->state;
  StridedArguments arguments = {
      .out = call_memory(call, OUT), .count = call->size, .axes = call->arguments[AXES].count};
  TRY(read_axes(call, &arguments, error));
  return call_queue_kernel(call, tiling->kernel, tiling_blocks(tiling, call->size), &arguments,
                           error);
}

gft_status gft_strided(const gft_plan *plan, void *out, const void *source, uint64_t source_count,
                       const gft_axis *axes, uint64_t axis_count, uint64_t count,
                       const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {source, source_count}, {axes, axis_count}, {NULL, count}};
  return call_launch(plan, &STRIDED_OPERATION, arguments, launch, error);
}

/* Walks the tuner's three axes, of which the last is the reversed one. */
static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  gft_axis axes[3];
  memcpy(axes, buffers[AXES], sizeof axes);
  uint64_t done = 0;
  for (uint64_t row = 0; row < axes[0].length; row++) {
    for (uint64_t repeat = 0; repeat < axes[1].length; repeat++) {
      for (uint64_t column = axes[2].length; column > 0 && done < request->options.size; column--) {
        uint64_t from = row * (uint64_t)axes[0].stride + column - 1;
        field_store(field, buffers[OUT], done++, field_load(field, buffers[SOURCE], from));
      }
    }
  }
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  options->batch = index % 2 == 0 ? 1000 : 7;
  return elementwise_check_shape(plan, index, options);
}

static const Case CASES[] = {
    {.options = {.size = 1 << 24, .batch = 1 << 23}, .host_size = 1 << 12, .host_batch = 1 << 11}};

const Operation STRIDED_OPERATION = {
    .name = "strided",
    .summary = "a slice, a transpose or a broadcast, made contiguous",
    .template_path = "templates/elementwise/strided.lua",
    .fields = FIELDS_ANY,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .check = check,
    .prepare = prepare,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 1,
    DECLARE_CASES(CASES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
