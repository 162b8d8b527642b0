/* `rowmap`: the linear map from rows of bits to elements. */
#include "gftune/bits.h"
#include "runtime/ops/bits/bits.h"
#include "runtime/ops/bits/reference.h"
#include "runtime/ops/multilinear/multilinear.h"

#include <inttypes.h>
#include <string.h>

enum {
  OUT,
  WEIGHTS,
  ROWS,
  POINT
};

static uint64_t weight_count(const Call *call) {
  return call->arguments[WEIGHTS].count;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_ROW_BITS(.fallback = 128, .hint = true),
    {MEMBER(eq_rows), IN_SHAPE,
     .about = "the rows are the entries of a point's eq, and are never stored"},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "an element for each row", .per_size = 1},
    [WEIGHTS] = {"weights", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each bit of a row",
                 .gives = MEMBER(row_bits)},
    [ROWS] = {"rows", BUFFER_INPUT, HOLDS_BITS, "rows with a bit for each weight",
              .width_of = weight_count, .gives = MEMBER(size), .unless = MEMBER(eq_rows)},
    [POINT] = {"point", BUFFER_INPUT, HOLDS_ELEMENTS, "the point whose table of eq is the rows",
               AS_POINT("coordinate"), .when = MEMBER(eq_rows), .flag = "eq"},
};

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Mapper), error));
  return mapper_init(plan->state, plan, "rowmap", error);
}

static gft_status check(Call *call, gft_error *error) {
  if (call_has(call, POINT) ? weight_count(call) != 128 : weight_count(call) == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s has %" PRIu64 " elements, but %s",
                call_name(call, WEIGHTS), weight_count(call),
                call_has(call, POINT) ? "an entry of eq has 128 bits, and each needs a weight"
                                      : "a row needs a weight for each of its bits");
  }
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Mapper *mapper = call->plan->state;
  RowmapArguments arguments = {
      .out = call_memory(call, OUT),
      .weights = call_memory(call, WEIGHTS),
      .rows = {call_memory(call, ROWS), call->bytes[ROWS], divide_up(weight_count(call), 8)},
      .row_bits = weight_count(call),
      .row_count = call->size,
      .variables = call->arguments[POINT].count,
  };
  if (arguments.variables > 0) {
    memcpy(arguments.point, call_memory(call, POINT), call->bytes[POINT]);
  }
  uint64_t tile_rows = call_has(call, POINT) ? mapper->kernel->entry.block : mapper->vectors;
  uint64_t blocks = mapper_spans(mapper, divide_up(call->size, tile_rows), 1);
  return call_queue_kernel(call, mapper->kernel, blocks, &arguments, error);
}

gft_status gft_rowmap(const gft_plan *plan, void *out, const void *weights, uint64_t row_bits,
                      const void *rows, uint64_t row_count, const gft_launch *launch,
                      gft_error *error) {
  Argument arguments[] = {{out, 0}, {weights, row_bits}, {rows, row_count}, {NULL, 0}};
  return call_launch(plan, &ROWMAP_OPERATION, arguments, launch, error);
}

gft_status gft_rowmap_eq(const gft_plan *plan, void *out, const void *weights, const void *point,
                         uint64_t variables, const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {weights, 128}, {NULL, 0}, {point, variables}};
  return call_launch(plan, &ROWMAP_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_plan_options *options = &request->options;
  Entries128 rows = {options->eq_rows ? NULL : buffers[ROWS], buffers[POINT],
                     ceiling_log2(options->size)};
  reference_rowmap(&request->field, buffers[OUT], buffers[WEIGHTS], options->row_bits, rows,
                   options->size);
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const Mapper *mapper = plan->state;
  const uint64_t shapes[][3] = {
      /* rows, their bits, and whether they are eq's */
      {mapper->vectors + 37, mapper->depth + 64, false},
      {2 * mapper->vectors, 128, true},
      {45, 2 * mapper->depth + 13, false},
      {4, 128, true},
      {1, 128, true},
      {0, 8, false},
  };
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  options->size = shapes[index][0];
  options->row_bits = shapes[index][1];
  options->eq_rows = shapes[index][2];
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 26, .row_bits = 64}, .host_size = 1 << 12},
    {.options = {.size = 1 << 24, .row_bits = 128, .eq_rows = 1}},
};

const Operation ROWMAP_OPERATION = {
    .name = "rowmap",
    .summary = "for each row of bits, the sum of the weights of its set bits",
    .template_path = "templates/bits/rowmap.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = bits_describe,
    .prepare = prepare,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 3,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(METHOD_BASELINES),
    .unit = "rows",
    .ceiling = CEILING_COPY,
};
