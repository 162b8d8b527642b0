/* The device's share of sumcheck: queues each pass over the tables, and waits for its answer. */
#ifndef RUNTIME_OPS_SUMCHECK_PASSES_H
#define RUNTIME_OPS_SUMCHECK_PASSES_H

#include "runtime/core/plan.h"
#include "templates/sumcheck/arguments.h"

enum {
  MAX_TAIL_ROUNDS = 8
};

/* A kernel that walks over tiles, and how to launch it. */
typedef struct TileKernel {
  const Kernel *kernel;
  uint64_t tile_values;
  uint64_t block_limit;
} TileKernel;

/* What a plan's variant says about the passes. A "sumcheck" plan's state starts with it. */
typedef struct PassSchedule {
  unsigned first_rounds;
  unsigned later_rounds;
  unsigned tail_rounds;
  bool low;
  TileKernel first_sums;
  TileKernel fold; /* has no kernel if `later_sums` folds too */
  TileKernel later_sums;
  const Kernel *hand_over;
  const Kernel *eq_factors; /* NULL unless the rounds are weighted */
} PassSchedule;

/* Reads the variant, and finds its kernels. */
gft_status sumcheck_schedule(PassSchedule *schedule, const gft_plan *plan, gft_error *error);

/* For eq's factors, and for the folded tables if the caller's are kept. */
uint64_t sumcheck_scratch_bytes(const gft_plan *plan, uint64_t size);

/* One prover's passes, of which one at most is queued at a time. */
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

/* Queues the first pass. The arguments have been checked, and no pass is queued. If this or
 * pass_queue_advance fails, it leaves no kernel running. */
gft_status pass_queue_begin(PassQueue *queue, void *const *tables, uint64_t count,
                            const void *point, const gft_launch *launch, gft_error *error);

/* Queues the next, given a challenge for each round of the last one. */
gft_status pass_queue_advance(PassQueue *queue, const void *challenges, gft_error *error);

/* Waits for the queued pass, if there is one. Its answer lasts until the next is queued. */
gft_status pass_queue_wait(PassQueue *queue, gft_error *error);
const void *pass_queue_answer(const PassQueue *queue);

#endif
