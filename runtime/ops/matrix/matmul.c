#include "gftune/matrix.h"

#include "base/numbers.h"
#include "runtime/core/call.h"
#include "runtime/ops/matrix/product.h"

#include <inttypes.h>

enum {
  OUT,
  COEFFICIENTS,
  ROWS
};

static uint64_t row_length(const Call *call) {
  return call->size / call->request->options.inputs;
}

static uint64_t output_count(const Call *call) {
  return row_length(call) * call->request->options.outputs;
}

static uint64_t coefficient_count(const Call *call) {
  return call->request->options.inputs * call->request->options.outputs;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    {MEMBER(inputs), IN_PROBLEM, "how many rows are multiplied", .required = true, .least = 1,
     .most = MAX_MATRIX_ROWS},
    {MEMBER(outputs), IN_PROBLEM, "how many rows result", .required = true, .least = 1,
     .most = MAX_MATRIX_ROWS},
    {MEMBER(matrix), IN_PROBLEM, "coefficients that are fixed, and may be compiled into the kernel",
     .elements = true},
    {MEMBER(size), .about = "the elements of all the input rows, such as 2^24 or 16M"},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the rows that result, end to end",
             .count_of = output_count},
    [COEFFICIENTS] = {"coefficients", BUFFER_INPUT, HOLDS_ELEMENTS,
                      "for each output, an element for each input", .on_host = true,
                      .count_of = coefficient_count, .unless = MEMBER(matrix)},
    [ROWS] = {"rows", BUFFER_INPUT, HOLDS_ELEMENTS, "the input rows, end to end",
              .gives = MEMBER(size)},
};

/* No valid element has a bit at or above the degree, so those bits may map to anything. */
static BitImages images_in_field(const void *user, uint8_t coefficient) {
  const Field *field = user;
  BitImages images = {0};
  for (unsigned bit = 0; bit < field->degree && coefficient >> field->degree == 0; bit++) {
    Element image = field_mul(field, field_from_word(coefficient), field_from_word(1U << bit));
    images.of_bit[bit] = (uint8_t)image.words[0];
  }
  return images;
}

static gft_status describe(Request *request, gft_error *error) {
  gft_plan_options *options = &request->options;
  options->size -= options->size % options->inputs; /* a usual size need not be whole rows */
  const Field *field = &request->field;
  uint64_t count = options->matrix != NULL ? options->inputs * options->outputs : 0;
  if (options->matrix_bytes != count * field->bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the matrix must have %" PRIu64 " bytes, not %" PRIu64
                ": for each output, an element for each input",
                count * field->bytes, options->matrix_bytes);
  }
  TRY(field_check_elements(field, "the matrix", options->matrix, 0, count, error));
  product_describe(request, options->inputs, options->outputs,
                   field->bytes == 1 && field->prime == 0 ? options->matrix : NULL, images_in_field,
                   field);
  return GFT_OK;
}

static gft_status check(Call *call, gft_error *error) {
  const gft_plan_options *options = &call->request->options;
  if (call->size % options->inputs != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " elements, which are not %" PRIu64 " rows of equal length",
                call_name(call, ROWS), call->size, options->inputs);
  }
  return GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Multiplier), error));
  multiplier_prepare(plan->state, plan, images_in_field, &plan->request->field);
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  const gft_plan_options *options = &call->request->options;
  bool is_fixed = options->matrix != NULL;
  Product product = {.input_count = options->inputs,
                     .output_count = options->outputs,
                     .matrix = is_fixed ? options->matrix : call_memory(call, COEFFICIENTS),
                     .is_fixed = is_fixed,
                     .bytes = row_length(call) * call->request->field.bytes,
                     .stripes = 1};
  for (size_t j = 0; j < product.input_count; j++) {
    product.inputs[j] = (uint8_t *)call_memory(call, ROWS) + j * product.bytes;
  }
  for (size_t i = 0; i < product.output_count; i++) {
    product.outputs[i] = (uint8_t *)call_memory(call, OUT) + i * product.bytes;
  }
  return product_queue(call->plan, call->plan->state, &product, call->launch.stream, error);
}

gft_status gft_matmul(const gft_plan *plan, void *out, const void *coefficients, const void *rows,
                      uint64_t length, const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, &MATMUL_OPERATION, error));
  uint64_t size = min_u64(length, MAX_SIZE + 1) * plan->request->options.inputs;
  Argument arguments[] = {{out, 0}, {coefficients, 0}, {rows, size}};
  return call_launch(plan, &MATMUL_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_plan_options *options = &request->options;
  const Field *field = &request->field;
  const void *matrix = options->matrix != NULL ? options->matrix : buffers[COEFFICIENTS];
  uint64_t length = options->size / options->inputs;
  for (uint64_t place = 0; place < length * options->outputs; place++) {
    Element sum = {0};
    for (uint64_t j = 0; j < options->inputs; j++) {
      Element coefficient = field_load(field, matrix, place / length * options->inputs + j);
      Element input = field_load(field, buffers[ROWS], j * length + place % length);
      sum = field_add(field, sum, field_mul(field, coefficient, input));
    }
    field_store(field, buffers[OUT], place, sum);
  }
  return GFT_OK;
}

/* Rows of bytes take other kernels unless their length is a multiple of 16. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  bool is_small = plan->request->field.bytes == 1 && options->inputs * options->outputs <= 64;
  const uint64_t lengths[] = {is_small ? 8240 : 272, 0, 1, 53};
  if (index >= COUNT_OF(lengths)) {
    return false;
  }
  options->size = lengths[index] * options->inputs;
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 26, .inputs = 8, .outputs = 4}, .host_size = 1 << 12},
    {.options = {.field = "gf8", .size = 1 << 30, .inputs = 8, .outputs = 4}},
};

const Operation MATMUL_OPERATION = {
    .name = "matmul",
    .summary = "a small matrix times long rows",
    .template_path = "templates/matrix/matmul.lua",
    .fields = FIELDS_ANY,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = prepare,
    .check = check,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
