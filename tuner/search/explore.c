/* The measuring loop: it hands the worker whatever the builders have ready. */
#include "tuner/search/tuning.h"

#include "base/clock.h"
#include "tuner/cases.h"
#include "tuner/interrupt.h"
#include "tuner/output/figures.h"

#include <math.h>

/* What the loop is to do next, decided under the lock. */
typedef struct Step {
  bool finished;
  Trial *trial; /* NULL if nothing is ready yet */
  Entrant entrant;
  bool settled; /* its result is known without running it */
  bool repeats;
  double cutoff;
  double best_seconds;
} Step;

static Phase phase_now(const Tuning *tuning) {
  double end = tuning->started_at + tuning->allowance->seconds - tuning->final_seconds;
  double left = end - clock_seconds();
  if (left <= 0) {
    return PHASE_OVERTIME;
  }
  return left < tuning->assignment->build_seconds ? PHASE_CLOSING : PHASE_OPEN;
}

static Entrant entrant_of(const Trial *trial) {
  const Program *program = trial->program;
  Entrant entrant = {.result.source = program->source, .image = &program->image};
  Result *result = &entrant.result;
  string_copy(result->variant, sizeof result->variant, trial->result.variant);
  result_count_registers(result, &program->image);
  return entrant;
}

static void prepare_trial(const Frontier *frontier, Step *step) {
  const Trial *trial = step->trial;
  Result *result = &step->entrant.result;
  step->entrant = entrant_of(trial);
  step->cutoff = frontier_cutoff(frontier, trial);
  bool unbuilt = trial->program->error.status != GFT_OK;
  const Trial *twin = unbuilt ? NULL : frontier_twin(frontier, trial);
  step->settled = unbuilt || twin != NULL;
  step->repeats = twin != NULL;
  if (unbuilt) {
    result->outcome = OUTCOME_UNBUILT;
    string_copy(result->detail, sizeof result->detail, trial->program->error.message);
  } else if (twin != NULL) {
    *result = twin->result;
    step->entrant.excused = twin->excused;
    result->final_at = 0;
    string_copy(result->variant, sizeof result->variant, trial->result.variant);
  }
}

static gft_status choose_step(Tuning *tuning, Step *step, gft_error *error) {
  Assignment *assignment = tuning->assignment;
  Frontier *frontier = &assignment->frontier;
  if (assignment->error.status != GFT_OK) {
    return FAIL(error, assignment->error.status, "%s", assignment->error.message);
  }
  if (frontier->out_of_memory) {
    return FAIL_MEMORY(error);
  }
  Phase phase = phase_now(tuning);
  frontier->phase = phase > frontier->phase ? phase : frontier->phase;
  bool has_plain = trial_is_built(tuning->plain);
  if (has_plain && tuning->plain->program->error.status != GFT_OK) {
    return FAIL(error, GFT_ERROR_COMPILER, "its plain variant, %s, did not build: %s",
                tuning->plain->result.variant, tuning->plain->program->error.message);
  }
  *step = (Step){.trial = has_plain ? frontier_next_ready(frontier) : NULL};
  step->best_seconds =
      frontier->goals[0].best != NULL ? frontier->goals[0].best->result.seconds : 0;
  if (step->trial != NULL && is_machine_failure(step->trial->program->error.status)) {
    return FAIL(error, GFT_ERROR_IO, "%s", step->trial->program->error.message);
  }
  if (step->trial != NULL) {
    prepare_trial(frontier, step);
    return GFT_OK;
  }
  bool dry = assignment->busy == 0 && has_plain && !frontier_has_task(frontier) &&
             !frontier_awaits_program(frontier);
  step->finished = dry || (frontier->phase == PHASE_OVERTIME && !frontier_owes(frontier));
  if (step->finished) {
    frontier->phase = PHASE_OVERTIME;
    tuning->exhausted = frontier_exhausted(frontier);
  } else {
    builders_wait(&tuning->session->builders, 0.02);
  }
  return GFT_OK;
}

static void save_when_due(void *state) {
  Tuning *tuning = state;
  if (clock_seconds() >= tuning->save_after && tuning->save_error.status == GFT_OK) {
    tuning_save(tuning, &tuning->save_error);
  }
}

static gft_status teach_worker(Tuning *tuning, gft_error *error) {
  Session *session = tuning->session;
  if (tuning->worker_knows_case) {
    return GFT_OK;
  }
  session->worker.meanwhile = save_when_due;
  session->worker.state = tuning;
  Entrant plain = entrant_of(tuning->plain);
  TRY(worker_begin_case(&session->worker, tuning->request, &plain, &session->meter_image, error));
  tuning->worker_knows_case = true;
  return GFT_OK;
}

static gft_status try_entrant(Tuning *tuning, Step *step, gft_error *error) {
  Session *session = tuning->session;
  const Imitation *imitation = &session->imitation;
  double cutoff = imitation_is_on(imitation) ? step->cutoff / imitation->scale : step->cutoff;
  TRY(worker_try(&session->worker, &step->entrant, cutoff, error));
  return imitation_estimate(imitation, session->context->generator, tuning->request,
                            &step->entrant.result, error);
}

static gft_status measure(Tuning *tuning, Step *step, gft_error *error) {
  Builders *builders = &tuning->session->builders;
  double spent = 0;
  if (!step->settled) {
    TRY(teach_worker(tuning, error));
    double start = clock_seconds();
    TRY(try_entrant(tuning, step, error));
    spent = clock_seconds() - start;
  }
  /* A compiler that the same Ctrl-C has killed says nothing about its variant. */
  TRY(interrupt_check(error));
  step->entrant.result.measured_at = time_of_day();
  if (step->entrant.excused) {
    TRY(tuning_excuse(tuning, step->trial, &step->entrant.result, error));
  }
  tuning->yield.measured += !step->entrant.excused;
  pthread_mutex_lock(&builders->lock);
  step->trial->repeats = step->repeats;
  step->trial->excused = step->entrant.excused;
  step->trial->unsaved = !step->entrant.excused;
  frontier_record(&tuning->assignment->frontier, step->trial, &step->entrant.result, spent);
  pthread_cond_broadcast(&builders->changed);
  pthread_mutex_unlock(&builders->lock);
  return GFT_OK;
}

static void show_progress(Tuning *tuning, double best_seconds) {
  const Allowance *allowance = tuning->allowance;
  double part = fmin(1, (clock_seconds() - tuning->started_at) / allowance->seconds);
  progress_show(
      &tuning->session->progress, ((double)allowance->number - 1 + part) / (double)allowance->total,
      "%zu/%zu %s: %zu measured%s%s", allowance->number, allowance->total,
      case_title(tuning->request).text, tuning->yield.measured, best_seconds > 0 ? ", best " : "",
      best_seconds > 0 ? figure_seconds(best_seconds).text : "");
}

gft_status tuning_explore(Tuning *tuning, gft_error *error) {
  Builders *builders = &tuning->session->builders;
  for (Step step = {0}; !step.finished;) {
    pthread_mutex_lock(&builders->lock);
    gft_status status = choose_step(tuning, &step, error);
    pthread_mutex_unlock(&builders->lock);
    TRY(interrupt_check(error));
    TRY(status);
    if (step.trial != NULL) {
      TRY(measure(tuning, &step, error));
    } else {
      save_when_due(tuning);
    }
    if (tuning->save_error.status != GFT_OK) {
      return FAIL(error, tuning->save_error.status, "%s", tuning->save_error.message);
    }
    show_progress(tuning, step.best_seconds);
  }
  TRY(tuning_save(tuning, error));
  return teach_worker(tuning, error);
}
