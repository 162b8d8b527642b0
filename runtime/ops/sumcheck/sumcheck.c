#include "runtime/ops/sumcheck/sumcheck.h"

#include "base/numbers.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/reference.h"
#include "runtime/ops/sumcheck/passes.h"
#include "runtime/ops/sumcheck/scalar.h"

#include <inttypes.h>

/* The workload's buffers. */
enum {
  POINT,
  CHALLENGES,
  MESSAGES,
  FIRST_TABLE
};

typedef struct Sumcheck {
  PassSchedule schedule;
  gft_sumcheck *prover; /* made by the first sumcheck_run */
} Sumcheck;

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
  TRY(multilinear_describe_bind(request, error));
  if (request->options.eq_weighted) {
    request_add(&request->problem, "eq=1");
  }
  if (request->options.keep_tables) {
    request_add(&request->shape, "keep_tables=1");
  }
  return GFT_OK;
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

uint64_t sumcheck_message_count(const Request *request) {
  uint64_t coefficients = expr_degree(request->expr) + 1;
  return multilinear_variables(request) * coefficients + expr_variable_count(request->expr);
}

gft_status sumcheck_run(const gft_plan *plan, void *const *tables, const void *point,
                        const void *challenges, void *messages, const gft_launch *launch,
                        gft_error *error) {
  Sumcheck *sumcheck = plan->state;
  if (sumcheck->prover == NULL) {
    TRY(gft_sumcheck_create(&sumcheck->prover, plan, error));
  }
  gft_sumcheck *prover = sumcheck->prover;
  const Request *request = plan->request;
  bool weighted = request->options.eq_weighted != 0;
  size_t rounds = multilinear_variables(request);
  size_t bytes = request->field.bytes;
  uint8_t *message = messages;
  TRY(gft_sumcheck_begin(prover, tables, gft_sumcheck_table_count(prover), request->options.size,
                         weighted ? point : NULL, weighted ? rounds : 0, launch, error));
  for (size_t round = 0; round < rounds; round++) {
    TRY(gft_sumcheck_round(prover, message, error));
    TRY(gft_sumcheck_bind(prover, (const uint8_t *)challenges + round * bytes, error));
    message += (gft_sumcheck_degree(prover) + 1) * bytes;
  }
  return gft_sumcheck_finish(prover, message, error);
}

/* The floor is one read of the tables. */
static void lay_out(const Request *request, Workload *workload) {
  uint64_t size = request->options.size;
  unsigned variables = multilinear_variables(request);
  unsigned table_count = expr_variable_count(request->expr);
  uint64_t messages = sumcheck_message_count(request);
  workload_add(workload, multilinear_host_buffer(request, "point", BUFFER_INPUT, variables));
  workload_add(workload, multilinear_host_buffer(request, "challenges", BUFFER_INPUT, variables));
  workload_add(workload, multilinear_host_buffer(request, "messages", BUFFER_OUTPUT, messages));
  BufferRole role = request->options.keep_tables ? BUFFER_INPUT : BUFFER_CONSUMED;
  for (unsigned table = 0; table < table_count; table++) {
    workload_add(workload, multilinear_table(request, "a table", role, size));
  }
  workload->items = (double)size;
  workload->unit = "terms";
  workload->ceiling = CEILING_READ;
  workload->ceiling_bytes = (double)size * table_count * request->field.bytes;
  workload->waits = true;
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  return sumcheck_run(plan, buffers + FIRST_TABLE, buffers[POINT], buffers[CHALLENGES],
                      buffers[MESSAGES], launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  Statement statement = {
      .field = &request->field,
      .expr = request->expr,
      .tables = buffers + FIRST_TABLE,
      .variables = multilinear_variables(request),
      .low = multilinear_binds_low(request),
      .point = request->options.eq_weighted ? buffers[POINT] : NULL,
      .challenges = buffers[CHALLENGES],
  };
  return reference_sumcheck(&statement, buffers[MESSAGES], error);
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  const PassSchedule *schedule = plan->state;
  unsigned one_pass = schedule->tail_rounds + 1;
  unsigned two_passes = one_pass + schedule->first_rounds;
  unsigned three_passes = two_passes + schedule->later_rounds;
  /* Two tiles in the second pass, so that binding `low` leaves a gap for the next to cross. */
  unsigned two_tiles = floor_log2(schedule->later_sums.tile_values) + 1 + schedule->first_rounds;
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
    {.options = {.expr = "a*b+c", .size = 1 << 26, .eq_weighted = 1}},
    {.options = {.expr = "a*b*c", .size = 1 << 26}},
    {.options = {.expr = "a*b*c*d", .size = 1 << 26}},
};

const Operation SUMCHECK_OPERATION = {
    .name = "sumcheck",
    .summary = "the sumcheck protocol over an expression of tables",
    .template_path = "templates/sumcheck/sumcheck.lua",
    .options = "field expr bind eq_weighted keep_tables",
    .tune_seconds = 10,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = describe,
    .prepare = prepare,
    .release = release,
    .scratch_bytes = sumcheck_scratch_bytes,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = check_shape,
};
