#include "runtime/ops/multilinear/fold.h"

#include "base/numbers.h"
#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/reference.h"
#include "templates/multilinear/arguments.h"

#include <inttypes.h>

extern const Operation FOLD_OPERATION;

enum {
  LOG_WARP = 5,
  LOG_LINE_TEAM = 3,     /* so many threads read a whole cache line of gf128 */
  LOG_FULL_THREADS = 18, /* so many keep any card busy */
  DEFAULT_CHALLENGES = 1
};

typedef struct Fold {
  const Kernel *kernel;
  uint64_t block_limit;
} Fold;

gft_status fold_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Fold), error));
  Fold *fold = plan->state;
  fold->block_limit = plan_block_limit(plan);
  return plan_kernel(plan, "fold", &fold->kernel, error);
}

/* The tables between launches, one after another: each is 256 times smaller than the last. */
uint64_t fold_scratch_bytes(const gft_plan *plan, uint64_t size) {
  uint64_t count = 0;
  for (size >>= FOLD_LAUNCH_VARIABLES; size > 1; size >>= FOLD_LAUNCH_VARIABLES) {
    count += size;
  }
  return count * plan->request->field.bytes;
}

/* Threads share an output where that joins their reads, or where outputs are few. */
static uint32_t choose_log_team(uint64_t outputs, unsigned variables, bool low) {
  uint64_t for_reads = low && variables > 2 ? min_u64(variables - 2, LOG_LINE_TEAM) : 0;
  uint64_t for_threads = LOG_FULL_THREADS - min_u64(floor_log2(outputs), LOG_FULL_THREADS);
  return (uint32_t)min_u64(max_u64(for_reads, for_threads), min_u64(variables - 1, LOG_WARP));
}

/* Binds all of the folding's challenges, which one launch must be able to take. */
static gft_status launch_once(const gft_plan *plan, const Folding *folding, void *stream,
                              gft_error *error) {
  const Fold *fold = plan->state;
  unsigned variables = (unsigned)folding->challenge_count;
  uint64_t outputs = folding->count >> variables;
  FoldArguments arguments = {
      .out = folding->out,
      .table = folding->table,
      .outputs = outputs,
      .output_stride = folding->low ? UINT64_C(1) << variables : 1,
      .row_stride = folding->low ? 1 : outputs,
      .variables = variables,
      .log_team = choose_log_team(outputs, variables, folding->low),
  };
  multilinear_pack_point(&plan->request->field, arguments.point, folding->challenges, variables,
                         !folding->low);
  uint64_t blocks = divide_up(outputs << arguments.log_team, fold->kernel->entry.block);
  return device_launch(plan->device, fold->kernel, min_u64(blocks, fold->block_limit), &arguments,
                       stream, error);
}

static gft_status check_arrays(const gft_plan *plan, const Folding *folding, gft_error *error) {
  uint64_t outputs = folding->count >> folding->challenge_count;
  TRY(plan_check_elements(plan, "the table", folding->table, folding->count, error));
  TRY(plan_check_elements(plan, "out", folding->out, outputs, error));
  bool in_place = folding->out == folding->table && !folding->low;
  if (!in_place &&
      multilinear_overlap(plan, folding->out, outputs, folding->table, folding->count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "out overlaps the table: give it memory of its own; only a fold that binds top "
                "may write to the table's start");
  }
  return GFT_OK;
}

gft_status fold_launch(const gft_plan *plan, Folding folding, const gft_launch *launch,
                       gft_error *error) {
  uint64_t bytes = plan->request->field.bytes;
  void *stream = launch_stream(launch);
  TRY(check_arrays(plan, &folding, error));
  TRY(launch_check_scratch(launch, fold_scratch_bytes(plan, folding.count), error));
  if (folding.challenge_count == 0) {
    uint64_t copied = folding.out == folding.table ? 0 : folding.count * bytes;
    return device_copy(plan->device, folding.out, folding.table, copied, stream, error);
  }
  uint64_t used = 0;
  while (folding.challenge_count > FOLD_LAUNCH_VARIABLES) {
    Folding part = folding;
    part.out = (uint8_t *)launch->scratch + used;
    part.challenge_count = FOLD_LAUNCH_VARIABLES;
    TRY(launch_once(plan, &part, stream, error));
    folding.table = part.out;
    folding.count >>= FOLD_LAUNCH_VARIABLES;
    folding.challenges = (const uint8_t *)folding.challenges + FOLD_LAUNCH_VARIABLES * bytes;
    folding.challenge_count -= FOLD_LAUNCH_VARIABLES;
    used += folding.count * bytes;
  }
  return launch_once(plan, &folding, stream, error);
}

static gft_status check_challenge_count(uint64_t count, uint64_t challenges, gft_error *error) {
  if (challenges > floor_log2(count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "too many challenges, %" PRIu64 ": a table of %" PRIu64
                " takes at most %u, one for each variable",
                challenges, count, floor_log2(count));
  }
  return GFT_OK;
}

gft_status gft_fold(const gft_plan *plan, void *out, const void *table, uint64_t count,
                    const void *challenges, uint64_t challenge_count, const gft_launch *launch,
                    gft_error *error) {
  TRY(plan_expect(plan, &FOLD_OPERATION, error));
  TRY(multilinear_check_count("the table", count, error));
  TRY(check_challenge_count(count, challenge_count, error));
  TRY(multilinear_check_point(plan, "challenges", challenges, challenge_count, error));
  bool low = multilinear_binds_low(plan->request);
  return fold_launch(plan, (Folding){out, table, count, challenges, challenge_count, low}, launch,
                     error);
}

/* How many challenges the workload has. Like the size, `batch` only says what to tune for: any
 * plan takes any number. */
static uint64_t usual_challenges(const Request *request) {
  uint64_t batch = request->options.batch > 0 ? request->options.batch : DEFAULT_CHALLENGES;
  return min_u64(batch, multilinear_variables(request));
}

static gft_status describe(Request *request, gft_error *error) {
  TRY(multilinear_describe_bind(request, error));
  request_add(&request->shape, "batch=%" PRIu64, usual_challenges(request));
  return GFT_OK;
}

static void lay_out(const Request *request, Workload *workload) {
  uint64_t size = request->options.size;
  uint64_t challenges = usual_challenges(request);
  workload_add(workload, multilinear_table(request, "table", BUFFER_INPUT, size));
  workload_add(workload, multilinear_host_buffer(request, "challenges", BUFFER_INPUT, challenges));
  workload_add(workload, multilinear_table(request, "out", BUFFER_OUTPUT, size >> challenges));
  workload->items = (double)size;
  workload->unit = "elements";
  workload->ceiling = CEILING_COPY;
  workload->ceiling_bytes = (double)(workload->buffers[0].bytes + workload->buffers[2].bytes);
}

static gft_status execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                          gft_error *error) {
  const Request *request = plan->request;
  return gft_fold(plan, buffers[2], buffers[0], request->options.size, buffers[1],
                  usual_challenges(request), launch, error);
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  return reference_fold(&request->field, buffers[2], buffers[0], multilinear_variables(request),
                        buffers[1], (unsigned)usual_challenges(request),
                        multilinear_binds_low(request), error);
}

static bool check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const struct {
    unsigned variables;
    unsigned challenges;
  } SHAPES[] = {{10, 9}, {0, 0}, {1, 1}, {6, 2}, {9, 3}, {13, 1}, {13, 7}, {11, 11}};
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  options->size = UINT64_C(1) << SHAPES[index].variables;
  options->batch = SHAPES[index].challenges;
  return true;
}

static const Case CASES[] = {
    {.options = {.size = 1 << 26}, .host_size = 1 << 12},
    {.options = {.size = 1 << 26, .bind = "low"}},
};

const Operation FOLD_OPERATION = {
    .name = "fold",
    .summary = "a table with variables bound to challenges",
    .template_path = "templates/multilinear/fold.lua",
    .options = "field bind batch",
    .tune_seconds = 2,
    .cases = CASES,
    .case_count = COUNT_OF(CASES),
    .baselines = USUAL_BASELINES,
    .baseline_count = COUNT_OF(USUAL_BASELINES),
    .describe = describe,
    .prepare = fold_prepare,
    .scratch_bytes = fold_scratch_bytes,
    .workload = lay_out,
    .execute = execute,
    .reference = reference,
    .check_shape = check_shape,
};
