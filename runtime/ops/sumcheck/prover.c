/* The public prover: it checks the order of the calls, and takes each round from the latest pass's
 * grid or, at the end, from the tables that the device has handed over. */
#include "runtime/ops/sumcheck/prover.h"

#include "base/numbers.h"
#include "runtime/ops/multilinear/multilinear.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

extern const Operation SUMCHECK_OPERATION;

gft_status gft_sumcheck_create(gft_sumcheck **sumcheck, const gft_plan *plan, gft_error *error) {
  REQUIRE(sumcheck, error);
  *sumcheck = NULL;
  TRY(plan_expect(plan, &SUMCHECK_OPERATION, error));
  gft_sumcheck *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  const Request *request = plan->request;
  made->request = request;
  made->degree = expr_degree(request->expr);
  grid_init(&made->grid, &request->field, made->degree);
  gft_status status = pass_queue_open(&made->queue, plan, error);
  if (status == GFT_OK) {
    const PassSchedule *schedule = made->queue.schedule;
    status = tail_init(&made->tail, &request->field, request->expr, schedule->low,
                       schedule->tail_rounds, error);
  }
  if (status != GFT_OK) {
    gft_sumcheck_free(made);
    return status;
  }
  *sumcheck = made;
  return GFT_OK;
}

void gft_sumcheck_free(gft_sumcheck *sumcheck) {
  if (sumcheck != NULL) {
    pass_queue_close(&sumcheck->queue);
    tail_free(&sumcheck->tail);
    free(sumcheck);
  }
}

uint64_t gft_sumcheck_degree(const gft_sumcheck *sumcheck) {
  return sumcheck != NULL ? sumcheck->degree : 0;
}

uint64_t gft_sumcheck_table_count(const gft_sumcheck *sumcheck) {
  return sumcheck != NULL ? expr_variable_count(sumcheck->request->expr) : 0;
}

gft_status prover_check_table_count(const gft_sumcheck *sumcheck, uint64_t table_count,
                                    gft_error *error) {
  unsigned expected = expr_variable_count(sumcheck->request->expr);
  if (table_count != expected) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "give one table for each variable of the expression: that is %u, not %" PRIu64,
                expected, table_count);
  }
  return GFT_OK;
}

void prover_enter_round(gft_sumcheck *sumcheck, unsigned round) {
  sumcheck->round = round;
  sumcheck->phase = round < sumcheck->round_count ? PHASE_ROUND : PHASE_FINISH;
}

gft_status gft_sumcheck_abandon(gft_sumcheck *sumcheck, gft_error *error) {
  REQUIRE(sumcheck, error);
  sumcheck->phase = PHASE_BEGIN;
  return pass_queue_wait(&sumcheck->queue, error);
}

gft_status prover_expect_run(const gft_sumcheck *sumcheck, const char *call, gft_error *error) {
  REQUIRE(sumcheck, error);
  if (sumcheck->phase == PHASE_BEGIN) {
    return FAIL(error, GFT_ERROR_STATE,
                "gft_sumcheck_%s is out of order: no run is under way, so call gft_sumcheck_begin",
                call);
  }
  return GFT_OK;
}

static gft_status expect_phase(const gft_sumcheck *sumcheck, Phase phase, gft_error *error) {
  static const char *const CALLS[] = {"begin", "round", "bind", "finish"};
  TRY(prover_expect_run(sumcheck, CALLS[phase], error));
  if (sumcheck->phase == phase) {
    return GFT_OK;
  }
  return FAIL(error, GFT_ERROR_STATE,
              "gft_sumcheck_%s is out of order: %u of %u challenges have been given, and "
              "gft_sumcheck_%s comes next",
              CALLS[phase], sumcheck->round, sumcheck->round_count, CALLS[sumcheck->phase]);
}

gft_status prover_end_on_failure(gft_sumcheck *sumcheck, gft_status status) {
  if (status != GFT_OK) {
    sumcheck->phase = PHASE_BEGIN;
  }
  return status;
}

gft_status gft_sumcheck_ready(gft_sumcheck *sumcheck, int *ready, gft_error *error) {
  TRY(prover_expect_run(sumcheck, "ready", error));
  REQUIRE(ready, error);
  bool answered = false;
  TRY(prover_end_on_failure(sumcheck, pass_queue_poll(&sumcheck->queue, &answered, error)));
  *ready = answered;
  return GFT_OK;
}

gft_status gft_sumcheck_wait(gft_sumcheck *sumcheck, gft_error *error) {
  static const struct timespec NAP = {.tv_nsec = 50000}; /* Linux adds as much again */
  TRY(prover_expect_run(sumcheck, "wait", error));
  for (;;) {
    int ready = 0;
    TRY(gft_sumcheck_ready(sumcheck, &ready, error));
    if (ready) {
      return GFT_OK;
    }
    nanosleep(&NAP, NULL);
  }
}

gft_status prover_collect(gft_sumcheck *sumcheck, gft_error *error) {
  PassQueue *queue = &sumcheck->queue;
  if (!queue->queued) {
    return GFT_OK;
  }
  TRY(prover_end_on_failure(sumcheck, pass_queue_wait(queue, error)));
  if (queue->rounds > 0) {
    grid_load(&sumcheck->grid, pass_queue_answer(queue), queue->rounds, queue->schedule->low);
  } else {
    tail_load(&sumcheck->tail, pass_queue_answer(queue), queue->variables);
  }
  return GFT_OK;
}

/* The table of eq over the later ones of the `rounds` that the host holds, or NULL. */
static const Element *later_weights(gft_sumcheck *sumcheck, unsigned rounds) {
  if (!sumcheck->request->options.eq_weighted) {
    return NULL;
  }
  const Element *later = sumcheck->point + sumcheck->round + 1;
  scalar_eq_table(&sumcheck->request->field, sumcheck->weights, later, rounds - 1);
  return sumcheck->weights;
}

gft_status gft_sumcheck_round(gft_sumcheck *sumcheck, void *coefficients, gft_error *error) {
  TRY(expect_phase(sumcheck, PHASE_ROUND, error));
  REQUIRE(coefficients, error);
  TRY(prover_collect(sumcheck, error));
  Element polynomial[SUMCHECK_MAX_POINTS] = {0};
  if (sumcheck->queue.rounds > 0) {
    grid_round(&sumcheck->grid, later_weights(sumcheck, sumcheck->grid.rounds), polynomial);
  } else {
    tail_round(&sumcheck->tail, later_weights(sumcheck, sumcheck->tail.rounds), polynomial);
  }
  for (unsigned i = 0; i <= sumcheck->degree; i++) {
    field_store(&sumcheck->request->field, coefficients, i, polynomial[i]);
  }
  sumcheck->phase = PHASE_BIND;
  return GFT_OK;
}

gft_status gft_sumcheck_bind(gft_sumcheck *sumcheck, const void *challenge, gft_error *error) {
  TRY(expect_phase(sumcheck, PHASE_BIND, error));
  PassQueue *queue = &sumcheck->queue;
  TRY(multilinear_check_point(queue->plan, "challenge", challenge, 1, error));
  const Field *field = &sumcheck->request->field;
  Element value = field_load(field, challenge, 0);
  if (queue->rounds == 0) {
    tail_bind(&sumcheck->tail, &value);
  } else {
    Challenges *challenges = &sumcheck->challenges;
    field_store(field, challenges->bytes, challenges->count++, value);
    grid_bind(&sumcheck->grid, &value);
    if (sumcheck->grid.rounds == 0) {
      TRY(prover_end_on_failure(sumcheck, pass_queue_advance(queue, challenges, error)));
      challenges->count = 0;
    }
  }
  prover_enter_round(sumcheck, sumcheck->round + 1);
  return GFT_OK;
}

gft_status gft_sumcheck_finish(gft_sumcheck *sumcheck, void *values, gft_error *error) {
  TRY(expect_phase(sumcheck, PHASE_FINISH, error));
  REQUIRE(values, error);
  TRY(prover_collect(sumcheck, error));
  for (unsigned table = 0; table < gft_sumcheck_table_count(sumcheck); table++) {
    field_store(&sumcheck->request->field, values, table, sumcheck->tail.values[table]);
  }
  sumcheck->phase = PHASE_BEGIN;
  return GFT_OK;
}
