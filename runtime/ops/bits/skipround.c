/* `skipround`: the first round of a zerocheck on packed bits, which skips six variables. */
#include "gftune/bits.h"
#include "runtime/ops/bits/bits.h"
#include "runtime/ops/bits/reference.h"
#include "runtime/ops/bits/residues.h"

#include <string.h>

enum {
  OUT,
  A,
  B,
  C,
  SUMS,
  POINT
};

/* The ratios of flock's points and of binius64's. */
static const uint8_t FAST_RATIOS[] = {0x02, 0xf7};

typedef struct Skipround {
  Mapper sums;
  const Kernel *residues;
  const Kernel *extend;
  Ratio ratios[COUNT_OF(FAST_RATIOS)];
} Skipround;

/* The scratch starts with the column sums, and the residues follow. */
typedef struct Sums {
  uint64_t residues[SKIP_RESIDUE_BITS][2];
  uint64_t products[SKIP_NODES][2];
  uint64_t c[SKIP_NODES][2];
} Sums;

/* Timing uses flock's point. The checks also try binius64's, and a point with no constants. */
static void start_point(const Request *request, void *point, uint64_t variables) {
  uint64_t choice = request->options.size % (COUNT_OF(FAST_RATIOS) + 2);
  if (choice < COUNT_OF(FAST_RATIOS) && variables >= GROUP_VARIABLES) {
    Ratio ratio;
    ratio_init(&ratio, &request->field, FAST_RATIOS[choice]);
    memcpy(point, ratio.start, sizeof ratio.start);
  }
}

#define AS_SKIP_ROWS .width = SKIP_NODES, .alignment = 8

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    {MEMBER(known_sums), IN_SHAPE,
     .about = "the caller has the column sums of a AND b, which saves a pass"},
};

static const Operand OPERANDS[] = {
    [OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the 64 values of P_ab, then those of P_c",
             .count = 2 * SKIP_NODES},
    [A] = {"a", BUFFER_INPUT, HOLDS_BITS, "rows of 64 bits", AS_SKIP_ROWS, .gives = MEMBER(size)},
    [B] = {"b", BUFFER_INPUT, HOLDS_BITS, "as many rows", AS_SKIP_ROWS, .gives = MEMBER(size)},
    [C] = {"c", BUFFER_INPUT, HOLDS_BITS, "as many rows; without them, a AND b", AS_SKIP_ROWS,
           .per_size = 1, .optional = true},
    [SUMS] = {"sums", BUFFER_INPUT, HOLDS_ELEMENTS,
              "the 64 column sums of a AND b, weighted by the point's eq", .count = SKIP_NODES,
              .when = MEMBER(known_sums), .flag = "sums"},
    [POINT] = {AS_ROW_POINT, .structure = start_point},
};

static gft_status describe(Request *request, gft_error *error) {
  if (strcmp(request->field.name, "gf128") != 0) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED, "skipround is defined in gf128 alone, not in %s",
                request->field.name);
  }
  return GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Skipround), error));
  Skipround *round = plan->state;
  for (size_t i = 0; i < COUNT_OF(FAST_RATIOS); i++) {
    ratio_init(&round->ratios[i], &plan->request->field, FAST_RATIOS[i]);
  }
  TRY(plan_kernel(plan, "residues", &round->residues, error));
  TRY(plan_kernel(plan, "extend", &round->extend, error));
  return mapper_init(&round->sums, plan, "colsums", error);
}

static uint64_t scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)plan;
  return sizeof(Sums) + divide_up(size, SKIP_GROUP_ROWS) * SKIP_RESIDUE_BITS / 8;
}

/* Column sums of `row_count` rows, by eq at the point without its first `skipped` coordinates. */
static ColsumsArguments weighted_sums(const Call *call, void *out, const void *rows,
                                      uint64_t row_bits, unsigned skipped) {
  uint64_t row_count = divide_up(call->size, UINT64_C(1) << skipped);
  ColsumsArguments sums = {.out = out,
                           .rows = {rows, row_count * row_bits / 8, row_bits / 8},
                           .row_count = row_count,
                           .outputs = row_bits,
                           .variables = ceiling_log2(row_count),
                           .scale = {1}};
  if (sums.variables > 0) {
    memcpy(sums.point, (const uint8_t *)call_memory(call, POINT) + skipped * sizeof sums.scale,
           sums.variables * sizeof sums.scale);
  }
  return sums;
}

/* Adds `scale` times the weighted residues of the `taken` rows of each group to their sums. */
static gft_status add_residues(const Call *call, const Ratio *ratio, uint32_t taken, Element scale,
                               gft_error *error) {
  const Skipround *round = call->plan->state;
  Sums *sums = call->launch.scratch;
  ResiduesArguments residues = ratio->residues;
  residues.out = sums + 1;
  residues.a = call_memory(call, A);
  residues.b = call_memory(call, B);
  residues.row_count = call->size;
  residues.taken = taken;
  residues.aligned = ((uintptr_t)residues.a | (uintptr_t)residues.b) % 16 == 0;
  uint64_t blocks = divide_up(call->size, SKIP_GROUP_ROWS * round->residues->entry.block);
  TRY(call_queue_kernel(call, round->residues, min_u64(blocks, round->residues->resident_blocks),
                        &residues, error));
  ColsumsArguments columns =
      weighted_sums(call, sums->residues, residues.out, SKIP_RESIDUE_BITS, GROUP_VARIABLES);
  memcpy(columns.scale, scale.words, sizeof columns.scale);
  return colsums_queue(call, &round->sums, &columns, error);
}

/* At any other point, each row of a group takes a pass of its own, and its power of h is undone. */
static gft_status add_residues_row_by_row(const Call *call, const Ratio *ratio, gft_error *error) {
  const Field *field = &call->request->field;
  uint64_t variables = min_u64(call->arguments[POINT].count, GROUP_VARIABLES);
  for (uint32_t row = 0; row < 1U << variables; row++) {
    Element scale = field_power(field, ratio->inverse, row);
    for (uint64_t i = 0; i < variables; i++) {
      Element factor = field_load(field, call_memory(call, POINT), i);
      factor.words[0] ^= ~row >> i & 1;
      scale = field_mul(field, scale, factor);
    }
    TRY(add_residues(call, ratio, 1U << row, scale, error));
  }
  return GFT_OK;
}

static const Ratio *find_fast_ratio(const Call *call) {
  const Skipround *round = call->plan->state;
  for (size_t i = 0; i < COUNT_OF(FAST_RATIOS) && call->arguments[POINT].count >= GROUP_VARIABLES;
       i++) {
    if (memcmp(call_memory(call, POINT), round->ratios[i].start, sizeof round->ratios[i].start) ==
        0) {
      return &round->ratios[i];
    }
  }
  return NULL;
}

static gft_status queue(const Call *call, gft_error *error) {
  const Skipround *round = call->plan->state;
  Sums *sums = call->launch.scratch;
  TRY(device_fill(call->plan->device, sums, 0, sizeof *sums, call->launch.stream, error));
  const Ratio *fast = find_fast_ratio(call);
  const Ratio *ratio = fast != NULL ? fast : &round->ratios[0];
  TRY(fast != NULL ? add_residues(call, fast, UINT8_MAX, fast->first_weight, error)
                   : add_residues_row_by_row(call, ratio, error));

  ExtendArguments extend = ratio->extend;
  extend.out = call_memory(call, OUT);
  extend.residue_sums = sums->residues;
  extend.product_sums = call_has(call, SUMS) ? call_memory(call, SUMS) : sums->products;
  extend.c_sums = call_memory(call, C) != NULL ? sums->c : extend.product_sums;
  if (!call_has(call, SUMS)) {
    ColsumsArguments products =
        weighted_sums(call, sums->products, call_memory(call, A), SKIP_NODES, 0);
    products.mask = call_memory(call, B);
    TRY(colsums_queue(call, &round->sums, &products, error));
  }
  if (call_memory(call, C) != NULL) {
    ColsumsArguments c = weighted_sums(call, sums->c, call_memory(call, C), SKIP_NODES, 0);
    TRY(colsums_queue(call, &round->sums, &c, error));
  }
  return call_queue_kernel(call, round->extend, 1, &extend, error);
}

gft_status gft_skipround(const gft_plan *plan, void *out, const void *a, const void *b,
                         const void *c, const void *sums, uint64_t row_count, const void *point,
                         uint64_t variables, const gft_launch *launch, gft_error *error) {
  TRY(check_row_variables(plan, row_count, variables, error));
  Argument arguments[] = {{out, 0}, {a, row_count}, {b, row_count}, {c, 0}, {sums, 0}, {point, 0}};
  return call_launch(plan, &SKIPROUND_OPERATION, arguments, launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  uint64_t rows = request->options.size;
  const void *tables[] = {buffers[A], buffers[B], buffers[C]};
  reference_skipround(&request->field, buffers[OUT], tables,
                      request->options.known_sums ? buffers[SUMS] : NULL, rows,
                      (Entries128){NULL, buffers[POINT], ceiling_log2(rows)});
  return GFT_OK;
}

/* The size also picks the point: see start_point. */
static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const uint64_t SIZES[] = {300, 4141, 42, 3, 1, 0};
  if (index >= COUNT_OF(SIZES)) {
    return false;
  }
  options->size = SIZES[index];
  options->known_sums = index == 3;
  return true;
}

static const Case CASES[] = {{.options = {.size = 1 << 26}, .host_size = 1 << 12}};

const Operation SKIPROUND_OPERATION = {
    .name = "skipround",
    .summary = "the univariate-skip round of a zerocheck on packed bits",
    .template_path = "templates/bits/skipround.lua",
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = prepare,
    .scratch_bytes = scratch_bytes,
    .launch = queue,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 6,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(METHOD_BASELINES),
    .unit = "rows",
    .ceiling = CEILING_READ,
};
