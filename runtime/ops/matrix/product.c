#include "runtime/ops/matrix/product.h"

#include "base/numbers.h"

/* The images of the four values of two bits, each plus `offset`. */
static uint32_t four_images(uint32_t first, uint32_t second, uint32_t offset) {
  return (first << 8 | second << 16 | (first ^ second) << 24) ^ offset * 0x01010101;
}

ByteMap byte_map_of(BitImages images) {
  const uint8_t *bit = images.of_bit;
  return (ByteMap){.low = {four_images(bit[0], bit[1], 0), four_images(bit[0], bit[1], bit[2])},
                   .high = {four_images(bit[4], bit[5], 0), four_images(bit[4], bit[5], bit[6])},
                   .rest = four_images(bit[3], bit[7], 0)};
}

/* For each bit of the image, the bits whose sum it is. */
static void write_planes(Text *facts, BitImages images) {
  for (unsigned plane = 0; plane < 8; plane++) {
    unsigned terms = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
      terms |= ((unsigned)images.of_bit[bit] >> plane & 1U) << bit;
    }
    text_printf(facts, "%02x", terms);
  }
}

void product_describe(Request *request, size_t inputs, size_t outputs, const uint8_t *matrix,
                      ImagesOf *images_of, const void *user) {
  request_add(&request->facts, "inputs=%zu,outputs=%zu", inputs, outputs);
  if (matrix == NULL || inputs > TILE_INPUTS || outputs > NETWORK_OUTPUTS) {
    return;
  }
  request_add(&request->facts, "network=x");
  for (size_t j = 0; j < inputs; j++) {
    for (size_t i = 0; i < outputs; i++) {
      write_planes(&request->facts, images_of(user, matrix[i * inputs + j]));
    }
  }
}

void multiplier_prepare(Multiplier *multiplier, const gft_plan *plan, ImagesOf *images_of,
                        const void *user) {
  multiplier->network = module_kernel(plan->module, "network");
  multiplier->tables = module_kernel(plan->module, "tables");
  multiplier->ragged = module_kernel(plan->module, "ragged");
  multiplier->multiply = module_kernel(plan->module, "multiply");
  for (unsigned value = 0; value < BYTE_VALUES && multiplier->tables != NULL; value++) {
    multiplier->maps[value] = byte_map_of(images_of(user, (uint8_t)value));
  }
}

/* One kernel's part of a product: `bytes` of each row, from `offset` on. */
typedef struct Span {
  const gft_plan *plan;
  const Multiplier *multiplier;
  const Product *product;
  void *stream;
  const Kernel *kernel;
  uint64_t offset;
  uint64_t bytes;
} Span;

static uint64_t coefficient_bytes(const Span *span) {
  return span->kernel == span->multiplier->multiply ? span->plan->request->field.bytes : 1;
}

static void set_coefficients(const Span *span, size_t output, size_t input,
                             ProductArguments *arguments) {
  const Product *product = span->product;
  uint64_t bytes = coefficient_bytes(span);
  for (size_t i = 0; i < arguments->output_count; i++) {
    const uint8_t *row = product->matrix + ((output + i) * product->input_count + input) * bytes;
    for (size_t j = 0; j < arguments->input_count; j++) {
      if (span->kernel == span->multiplier->multiply) {
        size_t word = (j * TILE_OUTPUTS + i) * divide_up(bytes, sizeof(uint64_t));
        memcpy(&arguments->matrix.words[word], row + j * bytes, bytes);
      } else {
        arguments->matrix.maps[j][i] = span->multiplier->maps[row[j]];
      }
    }
  }
}

static gft_status queue_tile(const Span *span, size_t output, size_t outputs, size_t input,
                             size_t inputs, gft_error *error) {
  const Product *product = span->product;
  ProductArguments arguments = {
      .input_stride = product->input_stride,
      .output_stride = product->output_stride,
      .bytes = span->bytes,
      .pieces = divide_up(span->bytes, PIECE_BYTES) * product->stripes,
      .input_count = (uint32_t)min_u64(inputs, product->input_count - input),
      .output_count = (uint32_t)min_u64(outputs, product->output_count - output),
      .accumulates = product->accumulates || input > 0};
  for (size_t j = 0; j < arguments.input_count; j++) {
    arguments.inputs[j] = (const uint8_t *)product->inputs[input + j] + span->offset;
  }
  for (size_t i = 0; i < arguments.output_count; i++) {
    arguments.outputs[i] = (uint8_t *)product->outputs[output + i] + span->offset;
  }
  if (span->kernel != span->multiplier->network) {
    set_coefficients(span, output, input, &arguments);
  }
  uint64_t threads = span->kernel == span->multiplier->multiply
                         ? span->bytes / coefficient_bytes(span)
                         : divide_up(arguments.pieces, THREAD_PIECES);
  return device_launch(span->plan->device, span->kernel,
                       divide_up(threads, span->kernel->entry.block), &arguments, span->stream,
                       error);
}

static gft_status queue_span(const Span *span, gft_error *error) {
  size_t outputs = span->kernel == span->multiplier->network ? NETWORK_OUTPUTS : TILE_OUTPUTS;
  size_t words = divide_up(coefficient_bytes(span), sizeof(uint64_t));
  size_t inputs = min_u64(TILE_INPUTS, TILE_WORDS / TILE_OUTPUTS / words);
  for (size_t i = 0; i < span->product->output_count && span->bytes > 0; i += outputs) {
    for (size_t j = 0; j < span->product->input_count; j += inputs) {
      TRY(queue_tile(span, i, outputs, j, inputs, error));
    }
  }
  return GFT_OK;
}

static bool is_aligned(const Product *product) {
  uint64_t bits = product->stripes > 1 ? product->input_stride | product->output_stride : 0;
  for (size_t j = 0; j < product->input_count; j++) {
    bits |= (uintptr_t)product->inputs[j];
  }
  for (size_t i = 0; i < product->output_count; i++) {
    bits |= (uintptr_t)product->outputs[i];
  }
  return bits % PIECE_BYTES == 0;
}

gft_status product_queue(const gft_plan *plan, const Multiplier *multiplier, const Product *product,
                         void *stream, gft_error *error) {
  Span span = {plan, multiplier, product, stream, multiplier->multiply, 0, product->bytes};
  if (span.kernel != NULL) {
    return queue_span(&span, error);
  }
  bool by_network = product->is_fixed && multiplier->network != NULL;
  span.kernel = by_network ? multiplier->network : multiplier->tables;
  span.bytes = is_aligned(product) ? product->bytes - product->bytes % PIECE_BYTES : 0;
  TRY(queue_span(&span, error));
  span.kernel = multiplier->ragged;
  span.offset = span.bytes;
  span.bytes = product->bytes - span.offset;
  return queue_span(&span, error);
}
