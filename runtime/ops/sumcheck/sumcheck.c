/* Sumcheck as one launch, for `gftune run` and the tuner, which know the challenges ahead. */
#include "gftune/sumcheck.h"

#include "base/numbers.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/multilinear/reference.h"
#include "runtime/ops/sumcheck/passes.h"
#include "runtime/ops/sumcheck/scalar.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
  MESSAGES,
  CHALLENGES,
  POINT,
  SCALARS,
  WEIGHTS,
  FIRST_TABLE
};

static uint64_t message_count(const Call *call) {
  const Expr *expr = call->request->expr;
  return floor_log2(call->size) * ((uint64_t)expr_degree(expr) + 1) + expr_variable_count(expr);
}

static bool leaves_tables(const Request *request) {
  const gft_plan_options *options = &request->options;
  return options->keep_tables || options->zero_tails || options->row_bits != 0;
}

static Sharing shares_if_kept(const Call *call) {
  return leaves_tables(call->request) ? SHARES_ANYTHING : SHARES_NOTHING;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_EXPR,
    PARAMETER_BIND,
    {MEMBER(eq_weighted), IN_PROBLEM, "weight each round by eq", .key = "eq"},
    {MEMBER(keep_tables), IN_SHAPE, .about = "leave the tables as they were"},
    PARAMETER_SCALARS,
    {MEMBER(row_bits), IN_PROBLEM, "64 if the tables are rows of that many packed bits",
     .quiet = true},
    {MEMBER(kept), .about = "the tables to leave as they were, such as a,c", .hint = true},
    {MEMBER(zero_tails), IN_PROBLEM, "tables may end early, and are zeros from there",
     .hint = true},
};

static const Operand OPERANDS[] = {
    [MESSAGES] = {"messages", BUFFER_OUTPUT, HOLDS_ELEMENTS,
                  "each round's coefficients c0..cd, then each table's final value",
                  .on_host = true, .count_of = message_count},
    [CHALLENGES] = {"challenges", BUFFER_INPUT, HOLDS_ELEMENTS,
                    "one element for each round, in their order", AS_POINT("challenge"),
                    .flag = "challenges"},
    [POINT] = {"point", BUFFER_INPUT, HOLDS_ELEMENTS,
               "weight each round by eq at this point, whose i-th element is for index bit i",
               AS_POINT("coordinate"), .when = MEMBER(eq_weighted), .flag = "eq"},
    [SCALARS] = OPERAND_SCALARS,
    [WEIGHTS] = {"weights", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each bit of a row",
                 .on_host = true, .count = ROW_WEIGHTS, .when = MEMBER(row_bits),
                 .flag = "weights"},
    [FIRST_TABLE] = {"tables", BUFFER_CONSUMED, HOLDS_ELEMENTS,
                     "one for each variable, in alphabetical order", AS_TABLE,
                     .width_from = MEMBER(row_bits), .each_variable = true,
                     .sharing = shares_if_kept},
};

typedef struct Sumcheck {
  PassSchedule schedule;
  gft_sumcheck *prover; /* made by the first launch, so launches serve one thread at a time */
} Sumcheck;

static gft_status check_packed_bits(const Request *request, gft_error *error) {
  if (request->options.row_bits != ROW_WEIGHTS) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "sumcheck takes rows of %d bits, not %" PRIu64 ": map other rows to elements first",
                ROW_WEIGHTS, request->options.row_bits);
  }
  if (request->options.zero_tails) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED, "rows of bits cannot have zero_tails: pad them");
  }
  if (!multilinear_binds_low(request) || request->field.bytes != 16) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "sumcheck takes packed bits only with bind low, in a field whose elements take 16 "
                "bytes: otherwise map the rows to elements first");
  }
  return GFT_OK;
}

static gft_status find_kept_tables(Request *request, gft_error *error) {
  uint32_t *kept = request->detail = malloc(sizeof *kept);
  if (kept == NULL) {
    return FAIL_MEMORY(error);
  }
  *kept = 0;
  const char *list = request->options.kept;
  TRY(expr_find_variables(request->expr, list != NULL ? list : "", kept, error));
  *kept = leaves_tables(request) ? (1U << expr_variable_count(request->expr)) - 1 : *kept;
  return GFT_OK;
}

static gft_status describe(Request *request, gft_error *error) {
  uint32_t degree = expr_degree(request->expr);
  if (degree > SUMCHECK_MAX_DEGREE) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the expression has degree %" PRIu32 ", past sumcheck's limit of %d: give part of "
                "it a table of its own",
                degree, SUMCHECK_MAX_DEGREE);
  }
  if (degree > 0 && floor_log2(degree) >= request->field.degree) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "an expression of degree %" PRIu32 " needs %" PRIu32
                " points, and the field has only %u: use a larger field",
                degree, degree + 1, 1U << request->field.degree);
  }
  TRY(find_kept_tables(request, error));
  return request->options.row_bits != 0 ? check_packed_bits(request, error) : GFT_OK;
}

static gft_status prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Sumcheck), error));
  Sumcheck *sumcheck = plan->state;
  return sumcheck_schedule(&sumcheck->schedule, plan, error);
}

static void release(gft_plan *plan) {
  Sumcheck *sumcheck = plan->state;
  gft_sumcheck_free(sumcheck->prover);
}

/* Where a table's zero tail starts, in tests and timing: past the middle, and in no round place. */
static uint64_t usual_length(uint64_t size, size_t table) {
  return size - size / (table + 3);
}

static gft_status begin(gft_sumcheck *prover, const Call *call, gft_error *error) {
  const Argument *scalars = &call->arguments[SCALARS];
  const Argument *point = &call->arguments[POINT];
  size_t table_count = call->count - FIRST_TABLE;
  void *tables[EXPR_MAX_VARIABLES];
  uint64_t lengths[EXPR_MAX_VARIABLES];
  for (size_t table = 0; table < table_count; table++) {
    tables[table] = call_memory(call, FIRST_TABLE + table);
    lengths[table] = usual_length(call->size, table);
  }
  TRY(gft_sumcheck_set_scalars(prover, scalars->memory, scalars->count, error));
  if (call->request->options.zero_tails) {
    return gft_sumcheck_begin_short(prover, (const void *const *)tables, lengths, table_count,
                                    call->size, point->memory, point->count, &call->launch, error);
  }
  if (call_has(call, WEIGHTS)) {
    return gft_sumcheck_begin_bits(prover, (const void *const *)tables, table_count, call->size,
                                   call_memory(call, WEIGHTS), point->memory, point->count,
                                   &call->launch, error);
  }
  return gft_sumcheck_begin(prover, tables, table_count, call->size, point->memory, point->count,
                            &call->launch, error);
}

/* It gives each challenge only once it has read that round's message. */
static gft_status prove(const Call *call, gft_error *error) {
  Sumcheck *sumcheck = call->plan->state;
  if (sumcheck->prover == NULL) {
    TRY(gft_sumcheck_create(&sumcheck->prover, call->plan, error));
  }
  gft_sumcheck *prover = sumcheck->prover;
  TRY(begin(prover, call, error));
  size_t bytes = call->request->field.bytes;
  const uint8_t *challenges = call_memory(call, CHALLENGES);
  uint8_t *message = call_memory(call, MESSAGES);
  for (size_t round = 0; round < call->arguments[CHALLENGES].count; round++) {
    TRY(gft_sumcheck_round(prover, message, error));
    TRY(gft_sumcheck_bind(prover, challenges + round * bytes, error));
    message += (gft_sumcheck_degree(prover) + 1) * bytes;
  }
  return gft_sumcheck_finish(prover, message, error);
}

static void mark_kept_tables(const Request *request, Workload *workload) {
  for (size_t i = FIRST_TABLE; i < workload->buffer_count; i++) {
    if (sumcheck_kept_tables(request) >> (i - FIRST_TABLE) & 1) {
      workload->buffers[i].role = BUFFER_INPUT;
    }
  }
}

/* The reference has its own copies of the tables, and the kernels' keep their random tails. */
static void clear_tails(const Request *request, void *const *tables) {
  uint64_t bytes = request->field.bytes;
  for (unsigned table = 0; table < expr_variable_count(request->expr); table++) {
    uint64_t length = usual_length(request->options.size, table);
    memset((uint8_t *)tables[table] + length * bytes, 0, (request->options.size - length) * bytes);
  }
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  if (request->options.zero_tails) {
    clear_tails(request, buffers + FIRST_TABLE);
  }
  Statement statement = {
      .field = &request->field,
      .expr = request->expr,
      .tables = buffers + FIRST_TABLE,
      .variables = multilinear_variables(request),
      .low = multilinear_binds_low(request),
      .point = request->options.eq_weighted ? buffers[POINT] : NULL,
      .challenges = buffers[CHALLENGES],
      .scalars = buffers[SCALARS],
      .row_weights = request->options.row_bits != 0 ? buffers[WEIGHTS] : NULL,
  };
  return reference_sumcheck(&statement, buffers[MESSAGES], error);
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const PassSchedule *schedule = plan->state;
  unsigned one_pass = schedule->tail_rounds + 1;
  unsigned two_passes = one_pass + schedule->first_rounds;
  bool from_bits = schedule->bits_fold_and_sums.kernel != NULL; /* then two passes read bits */
  unsigned before_later = schedule->first_rounds * (from_bits ? 2 : 1);
  unsigned three_passes = one_pass + before_later + schedule->later_rounds;
  /* Two tiles in the first later pass, so that binding `low` leaves a gap for the next to cross. */
  unsigned two_tiles = floor_log2(schedule->later_sums.tile_values) + 1 + before_later;
  unsigned largest = (unsigned)max_u64(three_passes, two_tiles);
  const struct {
    unsigned variables;
    bool keep_tables;
  } shapes[] = {{two_passes, false}, {0, false},       {1, true},
                {one_pass, true},    {largest, false}, {largest, true}};
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  options->size = UINT64_C(1) << shapes[index].variables;
  options->keep_tables = shapes[index].keep_tables;
  return true;
}

static const Case CASES[] = {
    {.options = {.expr = "a*b", .size = 1 << 26}, .host_size = 1 << 11},
    {.options = {.expr = "a*b", .size = 1 << 26, .bind = "low"}},
    {.options = {.expr = "a*b", .size = 1 << 20}},
    {.options = {.expr = "a*b", .size = 1 << 26, .eq_weighted = 1}},
    {.options = {.expr = "a*b+c", .size = 1 << 26, .eq_weighted = 1}},
    {.options = {.expr = "a*b*c", .size = 1 << 26}},
    {.options = {.expr = "a*b*c*d", .size = 1 << 26}},
    {.options = {.expr = "a*b", .size = 1 << 26, .bind = "low", .eq_weighted = 1, .row_bits = 64}},
};

const Operation SUMCHECK_OPERATION = {
    .name = "sumcheck",
    .summary = "the sumcheck protocol over an expression of tables",
    .template_path = "templates/sumcheck/sumcheck.lua",
    .access = ACCESS_COMMAND,
    .waits = true,
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = describe,
    .prepare = prepare,
    .release = release,
    .scratch_bytes = sumcheck_scratch_bytes,
    .launch = prove,
    .reference = reference,
    .check_shape = check_shape,
    .tune_seconds = 10,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "terms",
    .ceiling = CEILING_READ,
    .adjust_workload = mark_kept_tables,
};
