#include "runtime/ops/sumcheck/passes.h"

#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/sumcheck/grid.h"

#include <stdalign.h>

enum {
  CACHE_LINE = 128,
  POLLS_BETWEEN_QUERIES = 1 << 19
};

/* CUDA's handle for "the calling thread's own stream". */
#define PER_THREAD_STREAM ((void *)2)

/* Pinned host memory. Kernels write their answers straight into it and the host polls it, which
 * saves a copy and a synchronisation in each round trip. */
typedef struct Mailbox {
  uint64_t receipt;
  alignas(CACHE_LINE) uint64_t point[LOG_MAX_SIZE * POINT_ELEMENT_WORDS];
  alignas(CACHE_LINE) uint64_t answer[(MAX_TABLES << MAX_TAIL_ROUNDS) * POINT_ELEMENT_WORDS];
} Mailbox;

/* `tile_values` is only an upper bound, since the template shrinks tiles where shared memory is
 * short. That is safe: blocks take tiles in turn until none is left. */
static gft_status find_tile_kernel(const gft_plan *plan, const char *name, unsigned rounds,
                                   uint64_t items, TileKernel *found, gft_error *error) {
  TRY(plan_kernel(plan, name, &found->kernel, error));
  unsigned inner = (unsigned)settings_number(plan->variant, "inner", 0);
  unsigned slices = grid_points(expr_degree(plan->request->expr), rounds - inner);
  found->tile_values = found->kernel->entry.block / slices * items << rounds;
  found->block_limit = found->kernel->resident_blocks;
  return GFT_OK;
}

gft_status sumcheck_schedule(PassSchedule *schedule, const gft_plan *plan, gft_error *error) {
  const char *variant = plan->variant;
  unsigned first = (unsigned)settings_number(variant, "first", 1);
  unsigned later = (unsigned)settings_number(variant, "rounds", 1);
  *schedule = (PassSchedule){
      .first_rounds = first,
      .later_rounds = later,
      .tail_rounds = (unsigned)min_u64(settings_number(variant, "tail", later), MAX_TAIL_ROUNDS),
      .low = multilinear_binds_low(plan->request),
  };
  uint64_t items = settings_number(variant, "items", 1);
  TRY(find_tile_kernel(plan, "first_sums", first, items, &schedule->first_sums, error));
  if (settings_is(variant, "fuse", "1")) {
    TRY(find_tile_kernel(plan, "fold_and_sums", later, 1, &schedule->later_sums, error));
  } else {
    TRY(find_tile_kernel(plan, "fold", later, 1, &schedule->fold, error));
    TRY(find_tile_kernel(plan, "later_sums", later, 1, &schedule->later_sums, error));
  }
  if (plan->request->options.eq_weighted) {
    TRY(plan_kernel(plan, "eq_factors", &schedule->eq_factors, error));
  }
  return plan_kernel(plan, "hand_over", &schedule->hand_over, error);
}

/* The scratch holds the two pyramids of eq's factors, and then the folded copy of each table. */
typedef struct ScratchLayout {
  unsigned pyramid_levels;
  uint64_t pyramids_bytes;
  uint64_t copy_bytes;
} ScratchLayout;

static ScratchLayout lay_out_scratch(const gft_plan *plan, uint64_t size) {
  const PassSchedule *schedule = plan->state;
  uint64_t bytes = plan->request->field.bytes;
  uint64_t cells = size >> schedule->first_rounds;
  ScratchLayout layout = {0};
  if (size >> schedule->tail_rounds <= 1) {
    return layout;
  }
  if (schedule->eq_factors != NULL) {
    layout.pyramid_levels = (floor_log2(max_u64(cells, 1)) + 1) / 2;
    layout.pyramids_bytes = round_up(4 * bytes << layout.pyramid_levels, CACHE_LINE);
  }
  layout.copy_bytes = plan->request->options.keep_tables ? cells * bytes : 0;
  return layout;
}

uint64_t sumcheck_scratch_bytes(const gft_plan *plan, uint64_t size) {
  ScratchLayout layout = lay_out_scratch(plan, min_u64(size, MAX_SIZE));
  return layout.pyramids_bytes + expr_variable_count(plan->request->expr) * layout.copy_bytes;
}

gft_status pass_queue_open(PassQueue *queue, const gft_plan *plan, gft_error *error) {
  queue->plan = plan;
  queue->schedule = plan->state;
  void *memory = NULL;
  TRY(device_alloc(plan->device, &memory, sizeof(Totals), error));
  queue->arguments.totals = memory;
  TRY(device_alloc_pinned(plan->device, &memory, sizeof(Mailbox), error));
  queue->mailbox = memory;
  queue->mailbox->receipt = 0;
  queue->arguments.receipt = &queue->mailbox->receipt;
  queue->arguments.answer = queue->mailbox->answer;
  return device_event_create(plan->device, &queue->queued_work, error);
}

void pass_queue_close(PassQueue *queue) {
  pass_queue_wait(queue, NULL);
  device_free(queue->plan->device, queue->arguments.totals);
  device_free_pinned(queue->plan->device, queue->mailbox);
  device_event_free(queue->plan->device, queue->queued_work);
}

/* The per-thread stream is another stream in each thread, and a prover may move between threads. So
 * there an event marks the end of what has been queued, and the stream waits for it before it is
 * used or asked again. */
static gft_status mark_queued(const PassQueue *queue, gft_error *error) {
  return queue->stream == PER_THREAD_STREAM
             ? device_event_record(queue->plan->device, queue->queued_work, queue->stream, error)
             : GFT_OK;
}

static gft_status follow_queued(const PassQueue *queue, gft_error *error) {
  return queue->stream == PER_THREAD_STREAM
             ? device_stream_wait(queue->plan->device, queue->stream, queue->queued_work, error)
             : GFT_OK;
}

static gft_status launch_tiles(const PassQueue *queue, const TileKernel *kernel, gft_error *error) {
  uint64_t tiles = divide_up(queue->arguments.count, kernel->tile_values);
  return device_launch(queue->plan->device, kernel->kernel, min_u64(tiles, kernel->block_limit),
                       &queue->arguments, queue->stream, error);
}

/* Picks the level of each pyramid, which between them cover the variables that number the cells. */
static void choose_factors(PassQueue *queue) {
  uint64_t bytes = queue->plan->request->field.bytes;
  unsigned variables = queue->variables - queue->rounds;
  unsigned last = (unsigned)min_u64(variables, queue->pyramid_levels);
  unsigned earlier = variables - last;
  const uint8_t *second_pyramid = queue->pyramids + (2 * bytes << queue->pyramid_levels);
  const void *last_factors = queue->pyramids + (bytes << last);
  const void *earlier_factors = second_pyramid + (bytes << earlier);
  bool low = queue->schedule->low;
  queue->arguments.low_variables = low ? earlier : last;
  queue->arguments.low_factors = low ? earlier_factors : last_factors;
  queue->arguments.high_factors = low ? last_factors : earlier_factors;
}

/* From now on, the tables are the folded ones. */
static void adopt_targets(PassQueue *queue) {
  PassArguments *arguments = &queue->arguments;
  for (unsigned table = 0; table < MAX_TABLES; table++) {
    arguments->sources[table] = arguments->targets[table];
  }
  arguments->source_spread = arguments->target_spread;
}

/* Sums the next grid or, if few enough rounds are left, hands the tables over to the host. */
static gft_status launch_pass(PassQueue *queue, gft_error *error) {
  const PassSchedule *schedule = queue->schedule;
  PassArguments *arguments = &queue->arguments;
  bool first = arguments->fold_variables == 0;
  if (queue->variables <= schedule->tail_rounds) {
    queue->rounds = 0;
    return device_launch(queue->plan->device, schedule->hand_over, 1, arguments, queue->stream,
                         error);
  }
  queue->rounds = first ? schedule->first_rounds : schedule->later_rounds;
  if (schedule->eq_factors != NULL) {
    choose_factors(queue);
  }
  if (first) {
    return launch_tiles(queue, &schedule->first_sums, error);
  }
  bool leaves_gaps = schedule->low && arguments->sources[0] == arguments->targets[0];
  arguments->target_spread = leaves_gaps ? arguments->source_spread + arguments->fold_variables : 0;
  if (schedule->fold.kernel != NULL) {
    TRY(launch_tiles(queue, &schedule->fold, error));
    adopt_targets(queue);
  }
  TRY(launch_tiles(queue, &schedule->later_sums, error));
  adopt_targets(queue);
  return GFT_OK;
}

/* Queues a pass that first folds by the arguments' point, of this many variables. */
static gft_status queue_pass(PassQueue *queue, unsigned fold_variables, gft_error *error) {
  queue->variables -= fold_variables;
  queue->arguments.fold_variables = fold_variables;
  queue->arguments.count = UINT64_C(1) << queue->variables;
  queue->arguments.ticket++;
  TRY(follow_queued(queue, error));
  TRY(launch_pass(queue, error));
  TRY(mark_queued(queue, error));
  queue->queued = true;
  return GFT_OK;
}

static gft_status queue_factors(PassQueue *queue, void *pyramids, const void *point,
                                gft_error *error) {
  const Kernel *kernel = queue->schedule->eq_factors;
  uint64_t *words = queue->mailbox->point;
  multilinear_pack_point(&queue->plan->request->field, words, point, queue->variables, false);
  FactorArguments arguments = {pyramids, words, queue->variables, queue->pyramid_levels};
  uint64_t blocks = divide_up(UINT64_C(4) << queue->pyramid_levels, kernel->entry.block);
  queue->pyramids = pyramids;
  return device_launch(queue->plan->device, kernel, blocks, &arguments, queue->stream, error);
}

/* A pass that is only partly queued will send no receipt to wait for. So this waits for the part
 * that is, since the caller may free the tables as soon as it hears of the failure. */
static gft_status drain_on_failure(PassQueue *queue, gft_status status) {
  if (status != GFT_OK) {
    device_synchronize(queue->plan->device, queue->stream, NULL);
    queue->totals_are_zero = false;
  }
  return status;
}

static gft_status queue_first_pass(PassQueue *queue, void *const *tables, uint64_t count,
                                   const void *point, const gft_launch *launch, gft_error *error) {
  const gft_plan *plan = queue->plan;
  PassArguments *arguments = &queue->arguments;
  ScratchLayout layout = lay_out_scratch(plan, count);
  queue->stream = launch_stream(launch);
  queue->variables = floor_log2(count);
  queue->pyramid_levels = layout.pyramid_levels;
  arguments->source_spread = 0;
  for (unsigned table = 0; table < expr_variable_count(plan->request->expr); table++) {
    uint64_t offset = layout.pyramids_bytes + table * layout.copy_bytes;
    arguments->sources[table] = tables[table];
    arguments->targets[table] =
        layout.copy_bytes > 0 ? (uint8_t *)launch->scratch + offset : tables[table];
  }
  if (!queue->totals_are_zero) {
    TRY(device_fill(plan->device, arguments->totals, 0, sizeof(Totals), queue->stream, error));
    queue->totals_are_zero = true;
  }
  if (layout.pyramids_bytes > 0) {
    TRY(queue_factors(queue, launch->scratch, point, error));
  }
  return queue_pass(queue, 0, error);
}

gft_status pass_queue_begin(PassQueue *queue, void *const *tables, uint64_t count,
                            const void *point, const gft_launch *launch, gft_error *error) {
  return drain_on_failure(queue, queue_first_pass(queue, tables, count, point, launch, error));
}

gft_status pass_queue_advance(PassQueue *queue, const void *challenges, gft_error *error) {
  multilinear_pack_point(&queue->plan->request->field, queue->arguments.point, challenges,
                         queue->rounds, !queue->schedule->low);
  return drain_on_failure(queue, queue_pass(queue, queue->rounds, error));
}

static bool has_answered(const PassQueue *queue) {
  return __atomic_load_n(&queue->mailbox->receipt, __ATOMIC_ACQUIRE) == queue->arguments.ticket;
}

/* A kernel that faults never answers, and under WSL2 one may not even start until the driver is
 * called again. So this asks the driver, and then looks once more, since the answer may have come
 * in between. */
static gft_status check_on_pass(const PassQueue *queue, gft_error *error) {
  bool idle = false;
  TRY(follow_queued(queue, error));
  TRY(device_stream_idle(queue->plan->device, queue->stream, &idle, error));
  if (idle && !has_answered(queue)) {
    return FAIL(error, GFT_ERROR_DEVICE, "a sumcheck kernel ended without an answer");
  }
  return GFT_OK;
}

/* The first query comes at once, and so costs nothing while the kernel starts. */
static gft_status poll_for_answer(const PassQueue *queue, gft_error *error) {
  for (uint64_t polls = 0; !has_answered(queue); polls++) {
    if (polls % POLLS_BETWEEN_QUERIES == 0) {
      TRY(check_on_pass(queue, error));
    }
  }
  return GFT_OK;
}

gft_status pass_queue_wait(PassQueue *queue, gft_error *error) {
  if (!queue->queued) {
    return GFT_OK;
  }
  queue->queued = false;
  gft_status status = poll_for_answer(queue, error);
  queue->totals_are_zero = status == GFT_OK;
  return status;
}

const void *pass_queue_answer(const PassQueue *queue) {
  return queue->mailbox->answer;
}
