#include "runtime/ops/multilinear/fold.h"

#include "base/numbers.h"
#include "gftune/sumcheck.h"
#include "runtime/core/baselines.h"
#include "runtime/ops/multilinear/reference.h"
#include "templates/multilinear/arguments.h"

#include <inttypes.h>

enum {
  LOG_WARP = 5,
  LOG_LINE_TEAM = 3,    /* so many threads read a whole cache line of gf128 */
  LOG_FULL_THREADS = 18 /* so many keep any card busy */
};

uint64_t fold_count_output(const Call *call) {
  return call->size >> call->arguments[FOLD_CHALLENGES].count;
}

static Sharing shares_if_top(const Call *call) {
  return multilinear_binds_low(call->request) ? SHARES_NOTHING : SHARES_START;
}

static const Parameter PARAMETERS[] = {
    PARAMETER_FIELD,
    PARAMETER_BIND,
    PARAMETER_CHALLENGES,
};

static const Operand OPERANDS[] = {
    [FOLD_OUT] = {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS,
                  "the table, folded by each challenge in turn", .count_of = fold_count_output,
                  .sharing = shares_if_top},
    [FOLD_TABLE] = {"table", BUFFER_INPUT, HOLDS_ELEMENTS, "a power of two of elements", AS_TABLE},
    [FOLD_CHALLENGES] = {"challenges", BUFFER_INPUT, HOLDS_ELEMENTS,
                         "an element for each variable to bind", .on_host = true,
                         .gives = MEMBER(batch)},
};

/* A table, and the challenges that bind its variables from one end. */
typedef struct Folding {
  void *out;
  const void *table;
  uint64_t count;
  const void *challenges;
  uint64_t challenge_count;
  bool low;
} Folding;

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

gft_status fold_queue(const Call *call, bool low, gft_error *error) {
  const gft_plan *plan = call->plan;
  const Argument *challenges = &call->arguments[FOLD_CHALLENGES];
  Folding folding = {call_memory(call, FOLD_OUT),
                     call_memory(call, FOLD_TABLE),
                     call->size,
                     challenges->memory,
                     challenges->count,
                     low};
  uint64_t bytes = plan->request->field.bytes;
  void *stream = call->launch.stream;
  if (folding.challenge_count == 0) {
    uint64_t copied = folding.out == folding.table ? 0 : folding.count * bytes;
    return device_copy(plan->device, folding.out, folding.table, copied, stream, error);
  }
  uint64_t used = 0;
  while (folding.challenge_count > FOLD_LAUNCH_VARIABLES) {
    Folding part = folding;
    part.out = (uint8_t *)call->launch.scratch + used;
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

gft_status fold_check(Call *call, gft_error *error) {
  uint64_t challenges = call->arguments[FOLD_CHALLENGES].count;
  if (challenges > floor_log2(call->size)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "too many challenges, %" PRIu64 ": %s, of length %" PRIu64
                ", takes at most %u, one for each variable",
                challenges, call_name(call, FOLD_TABLE), call->size, floor_log2(call->size));
  }
  return GFT_OK;
}

static gft_status queue(const Call *call, gft_error *error) {
  return fold_queue(call, multilinear_binds_low(call->request), error);
}

gft_status gft_fold(const gft_plan *plan, void *out, const void *table, uint64_t count,
                    const void *challenges, uint64_t challenge_count, const gft_launch *launch,
                    gft_error *error) {
  Argument arguments[] = {{out, 0}, {table, count}, {challenges, challenge_count}};
  return call_launch(plan, &FOLD_OPERATION, arguments, launch, error);
}

/* The batch is cut down to the variables that the size has. */
gft_status fold_describe(Request *request, gft_error *error) {
  (void)error;
  request->options.batch = min_u64(request->options.batch, multilinear_variables(request));
  request_add(&request->shape, "batch=%" PRIu64, request->options.batch);
  return GFT_OK;
}

static gft_status reference(const Request *request, void *const *buffers, gft_error *error) {
  return reference_fold(&request->field, buffers[FOLD_OUT], buffers[FOLD_TABLE],
                        multilinear_variables(request), buffers[FOLD_CHALLENGES],
                        (unsigned)request->options.batch, multilinear_binds_low(request), error);
}

bool fold_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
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
    DECLARE_PARAMETERS(PARAMETERS),
    DECLARE_OPERANDS(OPERANDS),
    .describe = fold_describe,
    .prepare = fold_prepare,
    .scratch_bytes = fold_scratch_bytes,
    .check = fold_check,
    .launch = queue,
    .reference = reference,
    .check_shape = fold_check_shape,
    .tune_seconds = 2,
    DECLARE_CASES(CASES),
    DECLARE_BASELINES(USUAL_BASELINES),
    .unit = "elements",
    .ceiling = CEILING_COPY,
};
