/* The inside of a prover, for the files that hold its calls. */
#ifndef RUNTIME_OPS_SUMCHECK_PROVER_H
#define RUNTIME_OPS_SUMCHECK_PROVER_H

#include "gftune/sumcheck.h"
#include "runtime/ops/sumcheck/grid.h"
#include "runtime/ops/sumcheck/passes.h"
#include "runtime/ops/sumcheck/tail.h"

/* The call that must come next. */
typedef enum Phase {
  PHASE_BEGIN,
  PHASE_ROUND,
  PHASE_BIND,
  PHASE_FINISH
} Phase;

/* The device memory that the caller has lent to a run. */
typedef struct Lent {
  const void *tables[MAX_TABLES];
  uint64_t table_bytes[MAX_TABLES];
  const void *scratch;
  uint64_t scratch_bytes;
} Lent;

struct gft_sumcheck {
  const Request *request;
  unsigned degree;
  Phase phase;
  unsigned round;
  unsigned round_count;
  bool has_scalars;
  Element next_scalars[EXPR_MAX_VARIABLES]; /* for the next run, packed as in memory */
  Lent lent;
  PassQueue queue;
  Grid grid;
  Tail tail;
  Challenges challenges;
  Element point[LOG_MAX_SIZE]; /* in the order of the rounds */
  Element weights[1 << (MAX_TAIL_ROUNDS - 1)];
};

/* Refuses a NULL prover, or one with no run under way. `call` is the end of the function's name. */
gft_status prover_expect_run(const gft_sumcheck *sumcheck, const char *call, gft_error *error);

/* Refuses a number of tables that is not the expression's. */
gft_status prover_check_table_count(const gft_sumcheck *sumcheck, uint64_t table_count,
                                    gft_error *error);

/* Makes the round's message come next or, past the last round, the final values. */
void prover_enter_round(gft_sumcheck *sumcheck, unsigned round);

/* Passes on the status of work for the device, and ends the run if it is a failure. */
gft_status prover_end_on_failure(gft_sumcheck *sumcheck, gft_status status);

/* Waits for the queued pass, if there is one, and takes in its answer. */
gft_status prover_collect(gft_sumcheck *sumcheck, gft_error *error);

#endif
