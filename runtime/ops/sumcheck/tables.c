/* A run's tables between its rounds: copies of them, and additions to them. They are the device's,
 * still to be folded by the latest challenges, until the host has taken in the tail. */
#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"
#include "runtime/ops/sumcheck/prover.h"

#include <inttypes.h>

static unsigned variables_left(const gft_sumcheck *sumcheck) {
  return sumcheck->round_count - sumcheck->round;
}

static uint64_t table_bytes(const gft_sumcheck *sumcheck) {
  return (uint64_t)sumcheck->request->field.bytes << variables_left(sumcheck);
}

/* Refuses an array of the tables' present length that is unusable, or that the run itself uses. */
static gft_status check_apart(const gft_sumcheck *sumcheck, const char *name, const void *array,
                              gft_error *error) {
  const Lent *lent = &sumcheck->lent;
  uint64_t bytes = table_bytes(sumcheck);
  TRY(plan_check_elements(sumcheck->queue.plan, name, array,
                          UINT64_C(1) << variables_left(sumcheck), error));
  bool overlaps = ranges_overlap(array, bytes, lent->scratch, lent->scratch_bytes);
  for (unsigned table = 0; table < gft_sumcheck_table_count(sumcheck); table++) {
    overlaps |= ranges_overlap(array, bytes, lent->tables[table], lent->table_bytes[table]);
  }
  if (overlaps) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s overlaps the run's tables or its scratch: give it memory of its own", name);
  }
  return GFT_OK;
}

static gft_status check_outs(const gft_sumcheck *sumcheck, void *const *outs, uint64_t table_count,
                             gft_error *error) {
  TRY(prover_check_table_count(sumcheck, table_count, error));
  REQUIRE(outs, error);
  uint64_t bytes = table_bytes(sumcheck);
  for (unsigned table = 0; table < table_count; table++) {
    if (outs[table] == NULL) {
      continue;
    }
    TRY(check_apart(sumcheck, "a table's copy", outs[table], error));
    for (unsigned other = 0; other < table; other++) {
      if (outs[other] != NULL && ranges_overlap(outs[table], bytes, outs[other], bytes)) {
        return FAIL(error, GFT_ERROR_ARGUMENT,
                    "two tables' copies overlap: give each memory of its own");
      }
    }
  }
  return GFT_OK;
}

static gft_status copy_tail(gft_sumcheck *sumcheck, void *const *outs, gft_error *error) {
  Element elements[1 << MAX_TAIL_ROUNDS];
  for (unsigned table = 0; table < gft_sumcheck_table_count(sumcheck); table++) {
    if (outs[table] != NULL) {
      tail_store(&sumcheck->tail, table, elements);
      TRY(pass_queue_upload(&sumcheck->queue, outs[table], elements, table_bytes(sumcheck), error));
    }
  }
  return GFT_OK;
}

gft_status gft_sumcheck_copy_tables(gft_sumcheck *sumcheck, void *const *outs, uint64_t table_count,
                                    gft_error *error) {
  TRY(prover_expect_run(sumcheck, "copy_tables", error));
  TRY(check_outs(sumcheck, outs, table_count, error));
  PassQueue *queue = &sumcheck->queue;
  bool in_tail = queue->rounds == 0 && !queue->queued;
  gft_status status = in_tail ? copy_tail(sumcheck, outs, error)
                              : pass_queue_copy_tables(queue, &sumcheck->challenges, outs, error);
  return prover_end_on_failure(sumcheck, status);
}

static gft_status check_addition(const gft_sumcheck *sumcheck, uint64_t table, const void *scalar,
                                 const void *addend, gft_error *error) {
  if (sumcheck_kept_tables(sumcheck->request) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "gft_sumcheck_add changes the tables in place: make the plan without keep_tables, "
                "kept, zero_tails or row_bits");
  }
  if (table >= gft_sumcheck_table_count(sumcheck)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "there is no table %" PRIu64 ": this expression's are numbered from 0 to %" PRIu64,
                table, gft_sumcheck_table_count(sumcheck) - 1);
  }
  TRY(multilinear_check_point(sumcheck->queue.plan, "scalar", scalar, 1, error));
  return check_apart(sumcheck, "addend", addend, error);
}

/* The tables come to the host first, if they are not there or on their way. */
static gft_status add_in_tail(gft_sumcheck *sumcheck, unsigned table, const void *scalar,
                              const void *addend, gft_error *error) {
  PassQueue *queue = &sumcheck->queue;
  if (queue->rounds > 0) {
    TRY(pass_queue_advance(queue, &sumcheck->challenges, error));
  }
  const void *terms = NULL;
  TRY(pass_queue_download(queue, addend, table_bytes(sumcheck), &terms, error));
  TRY(prover_collect(sumcheck, error));
  Element factor = field_load(&sumcheck->request->field, scalar, 0);
  tail_add(&sumcheck->tail, table, &factor, terms);
  return GFT_OK;
}

gft_status gft_sumcheck_add(gft_sumcheck *sumcheck, uint64_t table, const void *scalar,
                            const void *addend, gft_error *error) {
  TRY(prover_expect_run(sumcheck, "add", error));
  TRY(check_addition(sumcheck, table, scalar, addend, error));
  PassQueue *queue = &sumcheck->queue;
  gft_status status =
      variables_left(sumcheck) <= queue->schedule->tail_rounds
          ? add_in_tail(sumcheck, (unsigned)table, scalar, addend, error)
          : pass_queue_add(queue, &sumcheck->challenges, (unsigned)table, scalar, addend, error);
  TRY(prover_end_on_failure(sumcheck, status));
  sumcheck->challenges.count = 0;
  prover_enter_round(sumcheck, sumcheck->round);
  return GFT_OK;
}
