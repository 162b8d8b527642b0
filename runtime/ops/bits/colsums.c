/* `colsums`: the transpose of `rowmap`. */
#include "gftune/bits.h"
#include "runtime/ops/bits/bits.h"
#include "runtime/ops/bits/reference.h"

#include <inttypes.h>
#include <string.h>

enum {
  OUT,
  WEIGHTS,
  ROWS,
  POINT
};

static uint64_t column_count(const Call *call) {
  return call->request->options.row_bits * call->request->options.matrices;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_ROW_BITS(.required = true),
    {MEMBER(eq_weighted), IN_SHAPE, .about = "the weights are a point's eq, and are never stored"},
    {MEMBER(matrices), IN_SHAPE,
     "with eq, how many matrices of equal height the rows make; each has its own sums",
     .quiet = true, .most = MAX_ROW_BITS, .fallback = 1},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "an element for each column",
             .count_of = column_count},
    [WEIGHTS] = {"weights", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each row",
                 .gives = MEMBER(size), .unless = MEMBER(eq_weighted)},
    [ROWS] = {"rows", BUFFER_INPUT, HOLDS_BITS, "rows of bits", .width_from = MEMBER(row_bits),
              .gives = MEMBER(size)},
    [POINT] = {AS_ROW_POINT, .when = MEMBER(eq_weighted)},
};

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Mapper), error));
  return mapper_init(plan->state, plan, "colsums", error);
}

static gft_status check(Call *call, gft_error *error) {
  uint64_t matrices = call->request->options.matrices;
  if (matrices > 1 && (!call_has(call, POINT) || call->size % matrices != 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%" PRIu64 " matrices need a point for their weights, and a multiple of that many "
                "rows; %s has %" PRIu64,
                matrices, call_name(call, ROWS), call->size);
  }
  return GFT_OK;
}

/* Rows narrower than a tile would leave threads idle. Under eq, neighbours can join into one, since
 * the ratios of their weights are the same everywhere. */
gft_status colsums_queue(const Call *call, const Mapper *mapper, ColsumsArguments *arguments,
                         gft_error *error) {
  arguments->width = 8 * arguments->rows.row_bytes;
  if (arguments->weights == NULL) {
    arguments->log_joined = ceiling_log2(divide_up(mapper->vectors, arguments->width));
    arguments->rows.row_bytes <<= arguments->log_joined;
    arguments->row_count = divide_up(arguments->row_count, UINT64_C(1) << arguments->log_joined);
  }
  uint64_t across = divide_up(8 * arguments->rows.row_bytes, mapper->vectors);
  uint64_t matrices = matrix_count(call->request);
  uint64_t spans =
      mapper_spans(mapper, divide_up(arguments->row_count, mapper->depth), across * matrices);
  arguments->matrix_blocks = (uint32_t)(spans * across);
  return call_queue_kernel(call, mapper->kernel, spans * across * matrices, arguments, error);
}

static gft_status queue(const Call *call, gft_error *error) {
  const gft_plan_options *options = &call->request->options;
  ColsumsArguments arguments = {
      .out = call_memory(call, OUT),
      .weights = call_memory(call, WEIGHTS),
      .rows = {call_memory(call, ROWS), call->bytes[ROWS] / options->matrices,
               call_unit_bytes(call, ROWS)},
      .row_count = call->size / options->matrices,
      .outputs = options->row_bits,
      .variables = (uint32_t)call->arguments[POINT].count,
      .scale = {1},
  };
  if (arguments.variables > 0) {
    memcpy(arguments.point, call_memory(call, POINT), call->bytes[POINT]);
  }
  TRY(device_fill(call->plan->device, arguments.out, 0, call->bytes[OUT], call->launch.stream,
                  error));
  return colsums_queue(call, call->plan->state, &arguments, error);
}

gft_status gft_colsums(const gft_plan *plan, void *out, const void *weights, const void *rows,
                       uint64_t row_count, const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {weights, row_count}, {rows, row_count}, {NULL, 0}};
  return call_launch(plan, &COLSUMS_OPERATION, arguments, launch, error);
}

gft_status gft_colsums_eq(const gft_plan *plan, void *out, const void *rows, uint64_t row_count,
                          const void *point, uint64_t variables, const gft_launch *launch,
                          gft_error *error) {
  TRY(check_row_variables(plan, row_count, variables, error));
  Argument arguments[] = {{out, 0}, {NULL, 0}, {rows, row_count}, {point, 0}};
  return call_launch(plan, &COLSUMS_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_plan_options *options = &request->options;
  uint64_t rows = options->size / options->matrices;
  Entries128 weights = {options->eq_weighted ? NULL : buffers[WEIGHTS], buffers[POINT],
                        ceiling_log2(rows)};
  for (uint64_t i = 0; i < options->matrices; i++) {
    reference_colsums(
        &request->field, (uint8_t *)buffers[OUT] + i * options->row_bits * request->field.bytes,
        weights, (const uint8_t *)buffers[ROWS] + i * rows * divide_up(options->row_bits, 8),
        options->row_bits, rows);
  }
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const Mapper *mapper = plan->state;
  const uint64_t shapes[][4] = {
      /* the rows of a matrix, their bits, whether eq weights them, and the matrices */
      {mapper->depth + 37, mapper->vectors + 32, true, 1},
      {2 * mapper->depth + 5, 192, false, 1},
      {500, 45, true, 3},
      {33, 13, false, 1},
      {1, 64, true, 1},
      {0, 8, false, 1},
  };
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  options->matrices = shapes[index][3];
  options->size = shapes[index][0] * options->matrices;
  options->row_bits = shapes[index][1];
  options->eq_weighted = shapes[index][2];
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 19, .row_bits = 8192, .eq_weighted = 1}, .host_size = 1 << 8},
    {.options = {.size = 1 << 25, .row_bits = 128, .eq_weighted = 1}},
};

const Operation COLSUMS_OPERATION = {
    .name = "colsums",
    .summary = "for each column of bits, the sum of the weights of the rows that have it set",
    .template_path = "templates/bits/colsums.lua",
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
    .ceiling = CEILING_READ,
};
