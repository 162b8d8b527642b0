/* Starting a run: the checks of what the caller gives, and the first pass. */
#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/sumcheck/prover.h"

#include <inttypes.h>
#include <string.h>

static gft_status check_tables(const gft_plan *plan, void *const *tables, uint64_t table_count,
                               uint64_t count, gft_error *error) {
  const Expr *expr = plan->request->expr;
  uint32_t kept = sumcheck_kept_tables(plan->request);
  REQUIRE(tables, error);
  TRY(multilinear_check_count("each table", count, error));
  for (unsigned table = 0; table < table_count; table++) {
    const char *name = expr_variable_name(expr, table);
    TRY(plan_check_elements(plan, name, tables[table], count, error));
    for (unsigned other = 0; other < table; other++) {
      bool both_kept = (kept >> table & kept >> other & 1) != 0;
      if (!both_kept && multilinear_overlap(plan, tables[table], count, tables[other], count)) {
        return FAIL(error, GFT_ERROR_ARGUMENT,
                    "the tables %s and %s overlap, so they cannot be folded in place: use one "
                    "variable for both, or the option keep_tables",
                    expr_variable_name(expr, other), name);
      }
    }
  }
  return GFT_OK;
}

static gft_status check_short_tables(const gft_plan *plan, const RunInputs *inputs,
                                     gft_error *error) {
  const Expr *expr = plan->request->expr;
  if (inputs->tables == NULL || inputs->lengths == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the tables and their lengths must not be NULL");
  }
  TRY(multilinear_check_count("each table", inputs->count, error));
  for (unsigned table = 0; table < expr_variable_count(expr); table++) {
    const char *name = expr_variable_name(expr, table);
    uint64_t length = inputs->lengths[table];
    if (length > inputs->count) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "%s has %" PRIu64 " elements, which is more than the count, %" PRIu64, name,
                  length, inputs->count);
    }
    TRY(plan_check_elements(plan, name, inputs->tables[table], length, error));
  }
  return GFT_OK;
}

static gft_status check_point(const gft_plan *plan, uint64_t count, const void *point,
                              uint64_t variables, gft_error *error) {
  if (plan->request->options.eq_weighted) {
    TRY(multilinear_check_variables(count, variables, error));
    return multilinear_check_point(plan, "point", point, variables, error);
  }
  if (point != NULL || variables != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "this plan takes no point: pass NULL and 0, or make it with eq_weighted");
  }
  return GFT_OK;
}

static gft_status check_rows(const gft_plan *plan, const void *const *rows, uint64_t table_count,
                             uint64_t count, gft_error *error) {
  REQUIRE(rows, error);
  TRY(multilinear_check_count("each table", count, error));
  for (unsigned table = 0; table < table_count; table++) {
    /* A row is half an element, and rows are read in pairs: the alignment is an element's. */
    TRY(plan_check_elements(plan, expr_variable_name(plan->request->expr, table), rows[table],
                            count, error));
  }
  return GFT_OK;
}

gft_status gft_sumcheck_set_scalars(gft_sumcheck *sumcheck, const void *scalars,
                                    uint64_t scalar_count, gft_error *error) {
  REQUIRE(sumcheck, error);
  const Request *request = sumcheck->request;
  TRY(call_check_scalar_count(request, scalar_count, error));
  TRY(multilinear_check_point(sumcheck->queue.plan, "scalars", scalars, scalar_count, error));
  if (scalar_count > 0) {
    memcpy(sumcheck->next_scalars, scalars, scalar_count * request->field.bytes);
  }
  sumcheck->has_scalars = true;
  return GFT_OK;
}

static gft_status check_run(const gft_sumcheck *sumcheck, const RunInputs *inputs,
                            uint64_t variables, const gft_launch *launch, gft_error *error) {
  const gft_plan *plan = sumcheck->queue.plan;
  TRY(check_point(plan, inputs->count, inputs->point, variables, error));
  TRY(launch_check_scratch(launch, sumcheck_scratch_bytes(plan, inputs->count), error));
  if (expr_scalar_count(plan->request->expr) > 0 && !sumcheck->has_scalars) {
    return FAIL(error, GFT_ERROR_STATE,
                "the expression's scalars have no values: call gft_sumcheck_set_scalars first");
  }
  if (device_stream_capturing(plan->device, launch_stream(launch))) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the stream is being captured, or has failed: sumcheck waits for its kernels, so "
                "run it outside any CUDA graph");
  }
  return GFT_OK;
}

static gft_status note_lent(const gft_sumcheck *sumcheck, const RunInputs *inputs,
                            const gft_launch *launch, Lent *lent, gft_error *error) {
  const Request *request = sumcheck->request;
  uint64_t row_bytes = request->options.row_bits / 8;
  uint64_t unit = row_bytes > 0 ? row_bytes : request->field.bytes;
  lent->scratch = launch != NULL ? launch->scratch : NULL;
  lent->scratch_bytes = sumcheck_scratch_bytes(sumcheck->queue.plan, inputs->count);
  for (unsigned table = 0; table < expr_variable_count(request->expr); table++) {
    lent->tables[table] = inputs->tables[table];
    lent->table_bytes[table] = run_table_length(inputs, table) * unit;
    TRY(launch_check_apart(launch, lent->scratch_bytes, expr_variable_name(request->expr, table),
                           lent->tables[table], lent->table_bytes[table], error));
  }
  return GFT_OK;
}

/* Keeps what the host's share of the rounds needs. */
static void keep_inputs(gft_sumcheck *sumcheck, const RunInputs *inputs, uint64_t variables) {
  const Request *request = sumcheck->request;
  for (uint64_t round = 0; round < variables; round++) {
    uint64_t variable = sumcheck->queue.schedule->low ? round : variables - 1 - round;
    sumcheck->point[round] = field_load(&request->field, inputs->point, variable);
  }
  Element *scalars = sumcheck->tail.scalars + expr_variable_count(request->expr);
  for (unsigned i = 0; i < expr_scalar_count(request->expr); i++) {
    scalars[i] = field_load(&request->field, inputs->scalars, i);
  }
}

/* The tables have been checked. */
static gft_status begin(gft_sumcheck *sumcheck, RunInputs inputs, uint64_t variables,
                        const gft_launch *launch, gft_error *error) {
  Lent lent = {0};
  inputs.scalars = sumcheck->next_scalars;
  TRY(check_run(sumcheck, &inputs, variables, launch, error));
  TRY(note_lent(sumcheck, &inputs, launch, &lent, error));
  TRY(gft_sumcheck_abandon(sumcheck, error));
  TRY(pass_queue_begin(&sumcheck->queue, &inputs, launch, error));
  keep_inputs(sumcheck, &inputs, variables);
  sumcheck->lent = lent;
  sumcheck->challenges.count = 0;
  sumcheck->round_count = floor_log2(inputs.count);
  prover_enter_round(sumcheck, 0);
  return GFT_OK;
}

gft_status gft_sumcheck_begin(gft_sumcheck *sumcheck, void *const *tables, uint64_t table_count,
                              uint64_t count, const void *point, uint64_t variables,
                              const gft_launch *launch, gft_error *error) {
  REQUIRE(sumcheck, error);
  if (sumcheck->request->options.row_bits != 0) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "this plan has row_bits, so its tables are packed bits: call gft_sumcheck_begin_bits");
  }
  TRY(prover_check_table_count(sumcheck, table_count, error));
  TRY(check_tables(sumcheck->queue.plan, tables, table_count, count, error));
  RunInputs inputs = {.tables = (const void *const *)tables, .count = count, .point = point};
  return begin(sumcheck, inputs, variables, launch, error);
}

gft_status gft_sumcheck_begin_short(gft_sumcheck *sumcheck, const void *const *tables,
                                    const uint64_t *lengths, uint64_t table_count, uint64_t count,
                                    const void *point, uint64_t variables, const gft_launch *launch,
                                    gft_error *error) {
  REQUIRE(sumcheck, error);
  if (!sumcheck->request->options.zero_tails) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "this plan's tables are whole: make it with zero_tails, or call gft_sumcheck_begin");
  }
  TRY(prover_check_table_count(sumcheck, table_count, error));
  RunInputs inputs = {.tables = tables, .count = count, .lengths = lengths, .point = point};
  TRY(check_short_tables(sumcheck->queue.plan, &inputs, error));
  return begin(sumcheck, inputs, variables, launch, error);
}

gft_status gft_sumcheck_begin_bits(gft_sumcheck *sumcheck, const void *const *rows,
                                   uint64_t table_count, uint64_t count, const void *weights,
                                   const void *point, uint64_t variables, const gft_launch *launch,
                                   gft_error *error) {
  REQUIRE(sumcheck, error);
  const Request *request = sumcheck->request;
  if (request->options.row_bits == 0) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "this plan's tables are elements: make it with row_bits, or call gft_sumcheck_begin");
  }
  TRY(prover_check_table_count(sumcheck, table_count, error));
  TRY(check_rows(sumcheck->queue.plan, rows, table_count, count, error));
  REQUIRE(weights, error);
  TRY(field_check_elements(&request->field, "weights", weights, 0, ROW_WEIGHTS, error));
  RunInputs inputs = {.tables = rows, .count = count, .point = point, .row_weights = weights};
  return begin(sumcheck, inputs, variables, launch, error);
}
