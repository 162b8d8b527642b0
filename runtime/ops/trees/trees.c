/* `prodtree` and `fractree`. The operands of both are the tables' layers, and then their leaves. */
#include "gftune/trees.h"

#include "base/numbers.h"
#include "runtime/core/baselines.h"
#include "runtime/core/call.h"
#include "templates/trees/arguments.h"

#include <inttypes.h>

static size_t table_count(const Request *request) {
  return request->operation->operand_count / 2;
}

static uint64_t count_above(const Call *call) {
  return call->size - call->request->options.outputs;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    {MEMBER(outputs), IN_SHAPE, "the length of the last layer", .least = 1, .fallback = 1},
};

static const Operand PRODUCT_OPERANDS[] = {
    {"layers", BUFFER_OUTPUT, HOLDS_ELEMENTS, "every layer above the leaves, lowest first",
     .count_of = count_above},
    {"leaves", BUFFER_INPUT, HOLDS_ELEMENTS, "the outputs times a power of two of elements",
     .gives = MEMBER(size)},
};

static const Operand FRACTION_OPERANDS[] = {
    {"numerator_layers", BUFFER_OUTPUT, HOLDS_ELEMENTS,
     "the numerators of every layer above the leaves, lowest first", .count_of = count_above},
    {"denominator_layers", BUFFER_OUTPUT, HOLDS_ELEMENTS, "their denominators",
     .count_of = count_above},
    {"numerators", BUFFER_INPUT, HOLDS_ELEMENTS, "the outputs times a power of two of elements",
     .gives = MEMBER(size)},
    {"denominators", BUFFER_INPUT, HOLDS_ELEMENTS, "as many", .gives = MEMBER(size)},
};

typedef struct Tree {
  const Kernel *climb;
  uint32_t depth;
  uint64_t block_limit;
} Tree;

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Tree), error));
  Tree *tree = plan->state;
  tree->depth = (uint32_t)settings_number(plan->variant, "depth", 1);
  tree->block_limit = plan_block_limit(plan);
  return plan_kernel(plan, "climb", &tree->climb, error);
}

static gft_status check(Call *call, gft_error *error) {
  uint64_t outputs = call->request->options.outputs;
  if (call->size % outputs != 0 || !is_power_of_two(call->size / outputs)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " elements, which is not the outputs, %" PRIu64
                ", times a power of two: pad it, or change the outputs",
                call_name(call, table_count(call->request)), call->size, outputs);
  }
  return GFT_OK;
}

/* Once a layer is one block's work, that block makes all the rest. */
static gft_status queue(const Call *call, gft_error *error) {
  const Tree *tree = call->plan->state;
  size_t tables = table_count(call->request);
  uint64_t bytes = call->request->field.bytes;
  uint32_t left = floor_log2(call->size / call->request->options.outputs);
  for (uint64_t count = call->size; left > 0;) {
    uint32_t layers = (uint32_t)min_u64(left, tree->depth);
    uint64_t blocks = divide_up(count >> layers, tree->climb->entry.block);
    TreeArguments arguments = {.count = count, .layers = blocks == 1 ? left : layers};
    for (size_t i = 0; i < tables; i++) {
      uint8_t *above = (uint8_t *)call_memory(call, i) + (call->size - count) * bytes;
      arguments.above[i] = above;
      arguments.below[i] =
          count == call->size ? call_memory(call, tables + i) : above - count * bytes;
    }
    TRY(call_queue_kernel(call, tree->climb, min_u64(blocks, tree->block_limit), &arguments,
                          error));
    left -= arguments.layers;
    count >>= arguments.layers;
  }
  return GFT_OK;
}

gft_status gft_prodtree(const gft_plan *plan, void *layers, const void *leaves, uint64_t count,
                        const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {{layers, 0}, {leaves, count}};
  return call_launch(plan, &PRODTREE_OPERATION, arguments, launch, error);
}

gft_status gft_fractree(const gft_plan *plan, void *numerator_layers, void *denominator_layers,
                        const void *numerators, const void *denominators, uint64_t count,
                        const gft_launch *launch, gft_error *error) {
  Argument arguments[] = {
      {numerator_layers, 0}, {denominator_layers, 0}, {numerators, count}, {denominators, count}};
  return call_launch(plan, &FRACTREE_OPERATION, arguments, launch, error);
}

/* The size only chooses among variants, so it moves to the nearest that the outputs allow. */
static gft_status describe(Request *request, gft_error *error) {
  (void)error;
  gft_plan_options *options = &request->options;
  options->size = options->outputs << floor_log2(max_u64(options->size / options->outputs, 1));
  request_add(&request->problem, "tables=%zu", table_count(request));
  return GFT_OK;
}

/* Entry `index` of one table's leaves and layers, taken as one array. */
static Element load_node(const Request *request, void *const *buffers, size_t table,
                         uint64_t index) {
  uint64_t leaves = request->options.size;
  return index < leaves ? field_load(&request->field, buffers[table_count(request) + table], index)
                        : field_load(&request->field, buffers[table], index - leaves);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  size_t last = table_count(request) - 1;
  uint64_t made = 0;
  for (uint64_t half = request->options.size / 2; half >= request->options.outputs; half /= 2) {
    for (uint64_t low = 2 * made, end = low + half; low < end; low++, made++) {
      Element b = load_node(request, buffers, last, low);
      Element d = load_node(request, buffers, last, low + half);
      field_store(field, buffers[last], made, field_mul(field, b, d));
      if (last > 0) {
        Element ad = field_mul(field, load_node(request, buffers, 0, low), d);
        Element cb = field_mul(field, load_node(request, buffers, 0, low + half), b);
        field_store(field, buffers[0], made, field_add(field, ad, cb));
      }
    }
  }
  return GFT_OK;
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const struct {
    uint64_t outputs;
    unsigned layers;
  } SHAPES[] = {{5, 10}, {1, 0}, {1, 1}, {1, 7}, {300, 1}, {259, 2}, {67, 3}};
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  options->outputs = SHAPES[index].outputs;
  options->size = SHAPES[index].outputs << SHAPES[index].layers;
  return true;
}

#define TREE_MEMBERS                                                                               \
  .template_path = "templates/trees/trees.lua", .fields = FIELDS_ANY,                              \
  DECLARE_PARAMETERS(PARAMETERS), .describe = describe, .prepare = prepare, .check = check,        \
  .launch = queue, .reference = reference, .check_shape = check_shape, .tune_seconds = 2,          \
  DECLARE_BASELINES(USUAL_BASELINES), .unit = "leaves", .ceiling = CEILING_COPY

static const Case PRODUCT_CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};
static const Case FRACTION_CASES[] = {{.options = {.size = 1 << 25}, .host_size = 1 << 11}};

const Operation PRODTREE_OPERATION = {
    .name = "prodtree",
    .summary = "every layer of a tree of products",
    DECLARE_OPERANDS(PRODUCT_OPERANDS),
    DECLARE_CASES(PRODUCT_CASES),
    TREE_MEMBERS,
};

const Operation FRACTREE_OPERATION = {
    .name = "fractree",
    .summary = "every layer of a tree of sums of fractions",
    DECLARE_OPERANDS(FRACTION_OPERANDS),
    DECLARE_CASES(FRACTION_CASES),
    TREE_MEMBERS,
};
