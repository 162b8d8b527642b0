/* `transpose`: the columns of matrices of bits, as rows. */
#include "gftune/bits.h"
#include "runtime/ops/bits/bits.h"
#include "runtime/ops/bits/reference.h"

#include <inttypes.h>

enum {
  OUT,
  ROWS
};

static uint64_t byte_count(const Call *call) {
  uint64_t bytes = 0;
  return __builtin_mul_overflow(call->size, call_unit_bytes(call, ROWS), &bytes) ? UINT64_MAX
                                                                                 : bytes;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_ROW_BITS(.required = true),
    {MEMBER(matrices), IN_SHAPE, "how many matrices of equal height the rows make",
     .most = MAX_SIZE, .fallback = 1},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_BYTES, "each matrix's columns, as rows of bits",
             .count_of = byte_count},
    [ROWS] = {"rows", BUFFER_INPUT, HOLDS_BITS, "the rows of each matrix in turn",
              .width_from = MEMBER(row_bits), .gives = MEMBER(size)},
};

static gft_status check(Call *call, gft_error *error) {
  const gft_plan_options *options = &call->request->options;
  if (options->row_bits % 8 != 0 || call->size % (8 * options->matrices) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " rows of %" PRIu64 " bits, and matrices is %" PRIu64
                ": pad both sides of each matrix to a multiple of 8",
                call_name(call, ROWS), call->size, options->row_bits, options->matrices);
  }
  return GFT_OK;
}

typedef struct Transpose {
  const Kernel *kernel;
  uint64_t tile_bits;
} Transpose;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Transpose), error));
  Transpose *transpose = plan->state;
  transpose->tile_bits = 32 * settings_number(plan->variant, "side", 1);
  return plan_kernel(plan, "transpose", &transpose->kernel, error);
}

static gft_status queue(const Call *call, gft_error *error) {
  const Transpose *transpose = call->plan->state;
  const gft_plan_options *options = &call->request->options;
  TransposeArguments arguments = {
      .out = call_memory(call, OUT),
      .rows = {call_memory(call, ROWS), call->bytes[ROWS], options->row_bits / 8},
      .row_count = call->size / options->matrices,
      .matrices = options->matrices,
  };
  uint64_t tiles = arguments.matrices * divide_up(arguments.row_count, transpose->tile_bits) *
                   divide_up(options->row_bits, transpose->tile_bits);
  return call_queue_kernel(call, transpose->kernel, min_u64(tiles, INT32_MAX), &arguments, error);
}

gft_status gft_transpose(const gft_plan *plan, void *out, const void *rows, uint64_t row_count,
                         const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{out, 0}, {rows, row_count}};
  return call_launch(plan, &TRANSPOSE_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_plan_options *options = &request->options;
  reference_transpose(buffers[OUT], buffers[ROWS], options->matrices,
                      options->size / options->matrices, options->row_bits);
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  uint64_t tile = ((const Transpose *)plan->state)->tile_bits;
  const uint64_t shapes[][3] = {
      /* matrices, the rows of each, and their bits */
      {2, tile + 32, 96},
      {1, 40, tile + 24},
      {3, 8, 8},
      {1, 0, 8},
  };
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  options->matrices = shapes[index][0];
  options->size = shapes[index][0] * shapes[index][1];
  options->row_bits = shapes[index][2];
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 18, .row_bits = 1 << 14}, .host_size = 1 << 8}};

const Operation TRANSPOSE_OPERATION = {
    .name = "transpose",
    .summary = "matrices of bits, transposed",
    .template_path = "templates/bits/transpose.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .prepare = prepare,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 1,
    DECLARE_CASES(CASES),
    .unit = "rows",
    .ceiling = CEILING_COPY,
};
