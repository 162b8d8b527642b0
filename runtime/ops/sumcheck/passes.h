/* The device's share of sumcheck: queues each pass over the tables, and waits for its answer. */
#ifndef RUNTIME_OPS_SUMCHECK_PASSES_H
#define RUNTIME_OPS_SUMCHECK_PASSES_H

#include "runtime/ops/sumcheck/schedule.h"
#include "templates/sumcheck/arguments.h"

/* One prover's passes. Only the latest one's answer counts. */
typedef struct PassQueue {
  const gft_plan *plan;
  const PassSchedule *schedule;
  struct Mailbox *mailbox;
  PassArguments arguments;
  void *stream;
  Event *queued_work; /* see mark_queued */
  const uint8_t *pyramids;
  unsigned pyramid_levels;
  bool totals_are_zero; /* or will be, once the queued pass has ended */
  bool queued;          /* a pass has not been waited for */
  unsigned variables;   /* of the tables, as the latest pass leaves them */
  unsigned rounds;      /* in that pass's grid; 0 if it hands over the tables instead */
} PassQueue;

/* Start from zeros, and call pass_queue_close even if this fails. Closing waits for any pass. */
gft_status pass_queue_open(PassQueue *queue, const gft_plan *plan, gft_error *error);
void pass_queue_close(PassQueue *queue);

/* What a run starts from. Each part that the plan does not take is ignored. */
typedef struct RunInputs {
  const void *const *tables; /* on the device; the rest is on the host */
  uint64_t count;
  const uint64_t *lengths; /* NULL if every table has all `count` in memory */
  const void *point;
  const void *scalars;
  const void *row_weights;
} RunInputs;

static inline uint64_t run_table_length(const RunInputs *inputs, unsigned table) {
  return inputs->lengths != NULL ? inputs->lengths[table] : inputs->count;
}

/* Queues the first pass. The arguments have been checked, and no pass is queued. If this or a later
 * call fails, it leaves no kernel running. */
gft_status pass_queue_begin(PassQueue *queue, const RunInputs *inputs, const gft_launch *launch,
                            gft_error *error);

/* The challenges since the latest pass was queued, in the order of the rounds and as in memory. */
typedef struct Challenges {
  unsigned count;
  uint8_t bytes[MAX_PASS_ROUNDS * sizeof(Element)];
} Challenges;

/* Queues the next, which folds by the challenges. They are one for each round of the last pass,
 * unless they leave few enough rounds for the host. */
gft_status pass_queue_advance(PassQueue *queue, const Challenges *challenges, gft_error *error);

/* Queues a pass that folds by the challenges, and then adds scalar times addend to one table. They
 * must leave more rounds than the host takes, and the tables must be folded in place. */
gft_status pass_queue_add(PassQueue *queue, const Challenges *challenges, unsigned table,
                          const void *scalar, const void *addend, gft_error *error);

/* Queues a copy of the tables, folded by the challenges, to each of `outs` that is not NULL. */
gft_status pass_queue_copy_tables(PassQueue *queue, const Challenges *challenges, void *const *outs,
                                  gft_error *error);

/* Queues a copy from host memory that is not pinned, and so is free again on return. */
gft_status pass_queue_upload(PassQueue *queue, void *to, const void *from, uint64_t bytes,
                             gft_error *error);

/* Copies up to 2^MAX_TAIL_ROUNDS elements to the host, and waits. They last until the next call. */
gft_status pass_queue_download(PassQueue *queue, const void *from, uint64_t bytes,
                               const void **elements, gft_error *error);

/* Whether pass_queue_wait would return at once. */
gft_status pass_queue_poll(PassQueue *queue, bool *answered, gft_error *error);

/* Waits for the queued pass, if there is one. Its answer lasts until the next is queued. */
gft_status pass_queue_wait(PassQueue *queue, gft_error *error);
const void *pass_queue_answer(const PassQueue *queue);

#endif
