#include "runtime/ops/sumcheck/passes.h"

#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"

#include <stdalign.h>

enum {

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
  alignas(CACHE_LINE) uint64_t download[(1 << MAX_TAIL_ROUNDS) * POINT_ELEMENT_WORDS];
} Mailbox;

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

static void set_rounds(PassQueue *queue, unsigned rounds) {
  queue->rounds = rounds;
  if (queue->schedule->eq_factors != NULL) {
    choose_factors(queue);
  }
}

/* From now on, the tables are the folded ones. */
static void adopt_targets(PassQueue *queue) {
  PassArguments *arguments = &queue->arguments;
  for (unsigned table = 0; table < MAX_TABLES; table++) {
    arguments->sources[table] = arguments->targets[table];
    arguments->source_ends[table] = UINT64_MAX;
  }
  arguments->source_spread = arguments->target_spread;
  arguments->sources_are_bits = false;
}

/* Has the arguments fold their tables by the challenges, which follow the latest pass. */
static void set_fold(const PassQueue *queue, PassArguments *arguments,
                     const Challenges *challenges) {
  multilinear_pack_point(&queue->plan->request->field, arguments->point, challenges->bytes,
                         challenges->count, !queue->schedule->low);
  arguments->fold_variables = challenges->count;
  arguments->count_bits = queue->variables - challenges->count;
  arguments->count = UINT64_C(1) << arguments->count_bits;
}

/* The tables go to the mailbox, one after another. The device's own stay as they were. */
static gft_status launch_hand_over(PassQueue *queue, gft_error *error) {
  const Request *request = queue->plan->request;
  PassArguments arguments = queue->arguments;
  for (unsigned table = 0; table < expr_variable_count(request->expr); table++) {
    arguments.targets[table] =
        (uint8_t *)queue->mailbox->answer + table * arguments.count * request->field.bytes;
  }
  queue->rounds = 0;
  return device_launch(queue->plan->device, queue->schedule->hand_over, 1, &arguments,
                       queue->stream, error);
}

static gft_status launch_first_sums(PassQueue *queue, gft_error *error) {
  set_rounds(queue, queue->schedule->first_rounds);
  return launch_tiles(queue, &queue->schedule->first_sums, error);
}

/* Maps the bits to folded tables in the scratch, and sums the next grid. */
static gft_status launch_bits_fold(PassQueue *queue, gft_error *error) {
  queue->arguments.target_spread = 0;
  set_rounds(queue, queue->schedule->first_rounds);
  TRY(launch_tiles(queue, &queue->schedule->bits_fold_and_sums, error));
  adopt_targets(queue);
  return GFT_OK;
}

/* Folds the tables into their targets, and sums the next grid. */
static gft_status launch_later_sums(PassQueue *queue, gft_error *error) {
  const PassSchedule *schedule = queue->schedule;
  PassArguments *arguments = &queue->arguments;
  bool adds = arguments->addend != NULL;
  bool leaves_gaps = schedule->low && arguments->sources[0] == arguments->targets[0];
  arguments->target_spread = leaves_gaps ? arguments->source_spread + arguments->fold_variables : 0;
  set_rounds(queue, schedule->later_rounds);
  if (schedule->fold.kernel != NULL && !adds) {
    TRY(launch_tiles(queue, &schedule->fold, error));
    adopt_targets(queue);
  }
  TRY(launch_tiles(queue, adds ? &schedule->add_and_sums : &schedule->later_sums, error));
  adopt_targets(queue);
  return GFT_OK;
}

/* Queues a pass that folds by the challenges and adds any addend. It then sums the next grid or, if
 * few enough rounds are left, hands the tables over to the host. */
static gft_status queue_pass(PassQueue *queue, const Challenges *challenges, const void *addend,
                             gft_error *error) {
  set_fold(queue, &queue->arguments, challenges);
  queue->variables -= challenges->count;
  queue->arguments.addend = addend;
  queue->arguments.ticket++;
  TRY(follow_queued(queue, error));
  if (queue->variables <= queue->schedule->tail_rounds) {
    TRY(launch_hand_over(queue, error));
  } else if (challenges->count == 0 && addend == NULL) {
    TRY(launch_first_sums(queue, error));
  } else if (queue->arguments.sources_are_bits) {
    TRY(launch_bits_fold(queue, error));
  } else {
    TRY(launch_later_sums(queue, error));
  }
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
    queue->queued = false;
  }
  return status;
}

static void set_constants(PassQueue *queue, const RunInputs *inputs) {
  const Request *request = queue->plan->request;
  unsigned scalar_count = expr_scalar_count(request->expr);
  uint64_t *words = queue->arguments.constants;
  multilinear_pack_point(&request->field, words, inputs->scalars, scalar_count, false);
  multilinear_pack_point(&request->field, words + (size_t)scalar_count * request->field.words,
                         inputs->row_weights, (unsigned)request->options.row_bits, false);
  queue->arguments.sources_are_bits = request->options.row_bits != 0;
}

static void set_tables(PassQueue *queue, const RunInputs *inputs, const ScratchLayout *layout,
                       const gft_launch *launch) {
  const Request *request = queue->plan->request;
  PassArguments *arguments = &queue->arguments;
  arguments->source_spread = 0;
  uint64_t offset = layout->pyramids_bytes;
  for (unsigned table = 0; table < expr_variable_count(request->expr); table++) {
    uint64_t length = run_table_length(inputs, table);
    /* An empty table may be NULL, from which no address can be worked out. */
    const void *source = length > 0 ? inputs->tables[table] : arguments->totals;
    arguments->sources[table] = source;
    arguments->source_ends[table] = (uintptr_t)source + length * request->field.bytes;
    arguments->targets[table] = (void *)source;
    if (layout->copied >> table & 1) {
      arguments->targets[table] = (uint8_t *)launch->scratch + offset;
      offset += layout->copy_bytes;
    }
  }
}

static gft_status queue_first_pass(PassQueue *queue, const RunInputs *inputs,
                                   const gft_launch *launch, gft_error *error) {
  const gft_plan *plan = queue->plan;
  PassArguments *arguments = &queue->arguments;
  ScratchLayout layout = sumcheck_lay_out_scratch(plan, inputs->count);
  queue->stream = launch_stream(launch);
  queue->variables = floor_log2(inputs->count);
  set_constants(queue, inputs);
  queue->pyramid_levels = layout.pyramid_levels;
  set_tables(queue, inputs, &layout, launch);
  if (!queue->totals_are_zero) {
    TRY(device_fill(plan->device, arguments->totals, 0, sizeof(Totals), queue->stream, error));
    queue->totals_are_zero = true;
  }
  if (layout.pyramids_bytes > 0) {
    TRY(queue_factors(queue, launch->scratch, inputs->point, error));
  }
  static const Challenges NONE = {0};
  return queue_pass(queue, &NONE, NULL, error);
}

gft_status pass_queue_begin(PassQueue *queue, const RunInputs *inputs, const gft_launch *launch,
                            gft_error *error) {
  return drain_on_failure(queue, queue_first_pass(queue, inputs, launch, error));
}

gft_status pass_queue_advance(PassQueue *queue, const Challenges *challenges, gft_error *error) {
  return drain_on_failure(queue, queue_pass(queue, challenges, NULL, error));
}

gft_status pass_queue_add(PassQueue *queue, const Challenges *challenges, unsigned table,
                          const void *scalar, const void *addend, gft_error *error) {
  queue->arguments.addend_table = table;
  multilinear_pack_point(&queue->plan->request->field, queue->arguments.addend_scalar, scalar, 1,
                         false);
  return drain_on_failure(queue, queue_pass(queue, challenges, addend, error));
}

/* A pass that hands the tables over has left the device's unfolded, so this folds as that one did.
 */
static gft_status queue_copy(PassQueue *queue, const Challenges *challenges, void *const *outs,
                             gft_error *error) {
  const Kernel *kernel = queue->schedule->hand_over;
  unsigned table_count = expr_variable_count(queue->plan->request->expr);
  PassArguments arguments = queue->arguments;
  if (queue->rounds > 0) {
    set_fold(queue, &arguments, challenges);
  }
  for (unsigned table = 0; table < table_count; table++) {
    arguments.targets[table] = outs[table];
  }
  arguments.receipt = NULL;
  uint64_t blocks = divide_up(table_count * arguments.count, kernel->entry.block);
  TRY(follow_queued(queue, error));
  TRY(device_launch(queue->plan->device, kernel, min_u64(blocks, kernel->resident_blocks),
                    &arguments, queue->stream, error));
  return mark_queued(queue, error);
}

gft_status pass_queue_copy_tables(PassQueue *queue, const Challenges *challenges, void *const *outs,
                                  gft_error *error) {
  return drain_on_failure(queue, queue_copy(queue, challenges, outs, error));
}

gft_status pass_queue_upload(PassQueue *queue, void *to, const void *from, uint64_t bytes,
                             gft_error *error) {
  return drain_on_failure(queue,
                          device_copy(queue->plan->device, to, from, bytes, queue->stream, error));
}

gft_status pass_queue_download(PassQueue *queue, const void *from, uint64_t bytes,
                               const void **elements, gft_error *error) {
  void *pinned = queue->mailbox->download;
  *elements = pinned;
  return drain_on_failure(
      queue, gft_download(queue->plan->context, pinned, from, bytes, queue->stream, error));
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

gft_status pass_queue_poll(PassQueue *queue, bool *answered, gft_error *error) {
  *answered = !queue->queued || has_answered(queue);
  return *answered ? GFT_OK : drain_on_failure(queue, check_on_pass(queue, error));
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
