/* `gftune run` for sumcheck, eq, fold and evaluate. */
#include "base/numbers.h"
#include "runtime/ops/sumcheck/sumcheck.h"
#include "tuner/run/runner.h"

#include <inttypes.h>

static gft_status read_elements(Run *run, const char *path, Data *data, gft_error *error) {
  return run_read(run, path, unit_element(&run->field), data, error);
}

static gft_status read_table(Run *run, const char *path, Data *table, gft_error *error) {
  TRY(read_elements(run, path, table, error));
  return multilinear_check_count(table->name, table->count, error);
}

/* Reads a file with one element for each of the table's variables, or at most that many. */
static gft_status read_for_variables(Run *run, const char *path, const char *what,
                                     const Data *table, bool at_most, Data *data,
                                     gft_error *error) {
  TRY(read_elements(run, path, data, error));
  unsigned variables = floor_log2(table->count);
  if (data->count > variables || (data->count < variables && !at_most)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has too %s %s: it has %" PRIu64 ", and the %" PRIu64
                " elements of %s need %s%u, one for each variable",
                data->name, data->count > variables ? "many" : "few", what, data->count,
                table->count, table->name, at_most ? "at most " : "", variables);
  }
  return GFT_OK;
}

static gft_status run_eq(Run *run, gft_error *error) {
  Data point;
  TRY(read_elements(run, run->paths[0], &point, error));
  if (point.count > LOG_MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " elements, past the limit of %d: it is the point, not its table",
                point.name, point.count, LOG_MAX_SIZE);
  }
  uint64_t count = UINT64_C(1) << point.count;
  void *out = NULL;
  gft_plan *plan = NULL;
  TRY(run_alloc(run, count * run->field.bytes, &out, error));
  TRY(run_plan(run, count, &plan, NULL, error));
  TRY(gft_eq(plan, out, point.bytes, point.count, NULL, error));
  return run_write_device(run, unit_element(&run->field), out, count, error);
}

/* gft_fold or gft_evaluate. */
typedef gft_status Binder(const gft_plan *plan, void *out, const void *table, uint64_t count,
                          const void *values, uint64_t value_count, const gft_launch *launch,
                          gft_error *error);

static gft_status bind_table(Run *run, Binder *binder, const Data *table, const Data *values,
                             gft_error *error) {
  uint64_t outputs = table->count >> values->count;
  gft_plan *plan = NULL;
  gft_launch launch;
  void *memory = NULL;
  void *out = NULL;
  TRY(run_plan(run, table->count, &plan, &launch, error));
  TRY(run_upload(run, table, &memory, error));
  TRY(run_alloc(run, outputs * run->field.bytes, &out, error));
  TRY(binder(plan, out, memory, table->count, values->bytes, values->count, &launch, error));
  return run_write_device(run, unit_element(&run->field), out, outputs, error);
}

static gft_status run_fold(Run *run, gft_error *error) {
  Data table;
  Data challenges;
  TRY(read_table(run, run->paths[0], &table, error));
  TRY(read_for_variables(run, run->paths[1], "challenges", &table, true, &challenges, error));
  run->options.batch = challenges.count;
  return bind_table(run, gft_fold, &table, &challenges, error);
}

static gft_status run_evaluate(Run *run, gft_error *error) {
  Data table;
  Data point;
  TRY(read_table(run, run->paths[0], &table, error));
  TRY(read_for_variables(run, run->paths[1], "coordinates", &table, false, &point, error));
  return bind_table(run, gft_evaluate, &table, &point, error);
}

static gft_status read_tables(Run *run, Data *tables, gft_error *error) {
  TRY(run_expect_variables(run, error));
  TRY(read_table(run, run->paths[0], &tables[0], error));
  for (size_t i = 1; i < run->path_count; i++) {
    TRY(read_elements(run, run->paths[i], &tables[i], error));
    if (tables[i].count != tables[0].count) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "%s has %" PRIu64 " elements but %s has %" PRIu64
                  ": the tables must be of equal length",
                  tables[0].name, tables[0].count, tables[i].name, tables[i].count);
    }
  }
  return GFT_OK;
}

static gft_status run_sumcheck(Run *run, gft_error *error) {
  const char *path = NULL;
  Data tables[EXPR_MAX_VARIABLES];
  Data challenges;
  Data point = {0};
  TRY(run_require(run, "challenges", &path, error));
  TRY(read_tables(run, tables, error));
  TRY(read_for_variables(run, path, "challenges", tables, false, &challenges, error));
  if (run->options.eq_weighted) {
    TRY(run_require(run, "eq", &path, error));
    TRY(read_for_variables(run, path, "coordinates", tables, false, &point, error));
  }

  gft_plan *plan = NULL;
  gft_launch launch;
  void *memory[EXPR_MAX_VARIABLES];
  TRY(run_plan(run, tables[0].count, &plan, &launch, error));
  for (size_t i = 0; i < run->path_count; i++) {
    TRY(run_upload(run, &tables[i], &memory[i], error));
  }
  uint64_t count = sumcheck_message_count(plan->request);
  void *messages = NULL;
  TRY(run_alloc_host(run, count * run->field.bytes, &messages, error));
  TRY(sumcheck_run(plan, memory, point.bytes, challenges.bytes, messages, &launch, error));
  return run_write(run, unit_element(&run->field), messages, count, error);
}

static void imply_weights(const Invocation *invocation, gft_plan_options *options) {
  options->eq_weighted |= invocation_flag(invocation, "eq") != NULL;
}

static const Flag SUMCHECK_FLAGS[] = {
    {"challenges", "FILE", "one element for each round, in their order"},
    {"eq", "FILE", "weight each round by eq at this point, whose i-th element is for index bit i"},
};

const Runner MULTILINEAR_RUNNERS[] = {
    {
        .operation = "sumcheck",
        .usage = "--expr E [--bind top|low] --challenges FILE [--eq FILE] TABLE...",
        .output = "each round's coefficients c0..cd, then each table's final value",
        .flags = SUMCHECK_FLAGS,
        .flag_count = COUNT_OF(SUMCHECK_FLAGS),
        .imply = imply_weights,
        .run = run_sumcheck,
    },
    {.operation = "eq", .usage = "POINT", .output = "its table", .input_count = 1, .run = run_eq},
    {
        .operation = "fold",
        .usage = "[--bind top|low] TABLE CHALLENGES",
        .output = "the table folded by each challenge in turn",
        .input_count = 2,
        .run = run_fold,
    },
    {
        .operation = "evaluate",
        .usage = "TABLE POINT",
        .output = "one element: the table's multilinear at the point",
        .input_count = 2,
        .run = run_evaluate,
    },
    {0},
};
