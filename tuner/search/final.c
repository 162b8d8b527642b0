/* The final: quick measurements taken minutes apart cannot rank close variants, so the best meet
 * again, interleaved. */
#include "tuner/search/tuning.h"

#include "base/clock.h"

#include <math.h>
#include <string.h>

enum {
  CONTENDERS = 8,
  SUSTAINED_CONTENDERS = 4,
  HOST_CONTENDERS = 3
};

typedef struct Final {
  Trial *trials[MAX_FINALISTS];
  Entrant entrants[MAX_FINALISTS];
  size_t count;
} Final;

static bool has_entered(const Final *final, const Trial *trial) {
  for (size_t i = 0; i < final->count; i++) {
    const Trial *other = final->trials[i];
    if (strcmp(other->result.source.hex, trial->result.source.hex) == 0 &&
        strcmp(other->launch, trial->launch) == 0) {
      return true;
    }
  }
  return false;
}

static void enter(Final *final, Trial *trial) {
  bool admitted = trial != NULL && trial_is_sound(trial) && final->count < MAX_FINALISTS;
  for (size_t i = 0; i < final->count; i++) {
    admitted = admitted && final->trials[i] != trial;
  }
  if (admitted) {
    trial->required = true;
    final->trials[final->count++] = trial;
  }
}

/* The fastest of the first goal's trials that is within `limit` and has not entered. */
static Trial *next_contender(const Frontier *frontier, const Final *final, double limit) {
  Trial *fastest = NULL;
  for (Trial *trial = frontier->trials; trial != NULL; trial = trial->next) {
    if (trial->places[0].member && trial_is_sound(trial) && trial->result.seconds <= limit &&
        !has_entered(final, trial)) {
      fastest = trial;
      limit = trial->result.seconds;
    }
  }
  return fastest;
}

static gft_status explain_no_winner(const Frontier *frontier, gft_error *error) {
  for (const Trial *trial = frontier->trials; trial != NULL; trial = trial->next) {
    if (trial->places[0].member && trial->measured) {
      return FAIL(error, GFT_ERROR_VERIFICATION,
                  "no variant that was tried works; %s is recorded as %s: %s",
                  trial->result.variant, outcome_name(trial->result.outcome), trial->result.detail);
    }
  }
  return FAIL(error, GFT_ERROR_INTERNAL, "no variant was measured");
}

/* Under load the order can change by more, since variants draw different power. */
static gft_status choose_finalists(Tuning *tuning, Final *final, gft_error *error) {
  Frontier *frontier = &tuning->assignment->frontier;
  if (frontier->goals[0].best == NULL) {
    return explain_no_winner(frontier, error);
  }
  bool sustained = tuning->request->operation->sustained;
  size_t most = sustained ? SUSTAINED_CONTENDERS : CONTENDERS;
  most = tuning->session->device.is_host ? HOST_CONTENDERS : most;
  double limit = frontier->goals[0].best->result.seconds * (sustained ? 1.1 : 1.05);
  for (size_t i = 0; i < most; i++) {
    enter(final, next_contender(frontier, final, limit));
  }
  enter(final, tuning->incumbent);
  for (size_t goal = 1; goal < frontier->goal_count; goal++) {
    enter(final, frontier->goals[goal].best);
  }
  return GFT_OK;
}

static gft_status compare(Tuning *tuning, Final *final, gft_error *error) {
  for (size_t i = 0; i < final->count; i++) {
    const Trial *trial = final->trials[i];
    if (trial->program->error.status != GFT_OK) {
      return FAIL(error, GFT_ERROR_COMPILER, "%s no longer builds: %s", trial->result.variant,
                  trial->program->error.message);
    }
    final->entrants[i] = (Entrant){.result = trial->result, .image = &trial->program->image};
  }
  /* Part of the final's time goes to loading, checking and saving. */
  double seconds = 0.7 * tuning->final_seconds;
  Session *session = tuning->session;
  TRY(worker_compare(&session->worker, final->entrants, final->count, seconds, error));
  for (size_t i = 0; i < final->count; i++) {
    TRY(imitation_estimate(&session->imitation, session->context->generator, tuning->request,
                           &final->entrants[i].result, error));
    if (final->entrants[i].excused) {
      TRY(tuning_excuse(tuning, final->trials[i], &final->entrants[i].result, error));
    }
  }
  return GFT_OK;
}

static gft_status save_build(Tuning *tuning, const Entrant *entrant, gft_error *error) {
  const gft_context *context = tuning->session->context;
  BuildKey key = {tuning->subject.operation, tuning->subject.problem, entrant->result.variant,
                  context->architecture};
  Build build = {.source = entrant->result.source, .image = *entrant->image};
  string_copy(build.recipe.hex, sizeof build.recipe.hex, request_recipe(tuning->request));
  string_copy(build.compiler, sizeof build.compiler, compiler_build(context->compiler));
  return store_save_build(tuning->session->store, &key, &build, error);
}

/* The fastest sound finalist of a goal, or with MAX_GOALS of all; `count` if there is none. */
static size_t leader(const Final *final, size_t goal) {
  size_t best = final->count;
  for (size_t i = 0; i < final->count; i++) {
    const Result *result = &final->entrants[i].result;
    bool eligible = goal == MAX_GOALS || final->trials[i]->places[goal].member;
    if (eligible && result->outcome == OUTCOME_OK &&
        (best == final->count || result->seconds < final->entrants[best].result.seconds)) {
      best = i;
    }
  }
  return best;
}

/* The code goes first, so that a winner is never without it. */
static gft_status save_final(Tuning *tuning, const Final *final, gft_error *error) {
  bool leads[MAX_FINALISTS + 1] = {false};
  for (size_t goal = 0; goal <= MAX_GOALS; goal++) {
    leads[leader(final, goal)] = true;
  }
  const Operation *operation = tuning->request->operation;
  if (operation->definition != NULL) {
    TRY(store_save_kernel(tuning->session->store, operation->name, operation->definition, error));
  }
  Result results[MAX_FINALISTS];
  int64_t now = time_of_day();
  int64_t final_at = 0;
  TRY(store_next_final(tuning->session->store, &tuning->subject, tuning->assignment->job.shape,
                       &final_at, error));
  for (size_t i = 0; i < final->count; i++) {
    if (leads[i]) {
      TRY(save_build(tuning, &final->entrants[i], error));
    }
    results[i] = final->entrants[i].result;
    results[i].measured_at = now;
    results[i].final_at = results[i].outcome == OUTCOME_OK ? final_at : 0;
  }
  tuning->withholds = false;
  TRY(tuning_save(tuning, error));
  TRY(tuning_save_results(tuning, results, final->count, true, error));
  if (leader(final, 0) == final->count) {
    return FAIL(error, GFT_ERROR_VERIFICATION,
                "every finalist failed (%s); tune again for the rest", results[0].detail);
  }
  return GFT_OK;
}

static void note_gain(Tuning *tuning, const Final *final) {
  tuning->yield.seconds = final->entrants[leader(final, MAX_GOALS)].result.seconds;
  for (size_t i = 0; i < final->count; i++) {
    if (final->trials[i] == tuning->incumbent) {
      tuning->yield.seconds_before = final->entrants[i].result.seconds;
    }
  }
}

gft_status tuning_hold_final(Tuning *tuning, gft_error *error) {
  Builders *builders = &tuning->session->builders;
  Final final = {0};
  pthread_mutex_lock(&builders->lock);
  gft_status status = choose_finalists(tuning, &final, error);
  pthread_cond_broadcast(&builders->changed);
  pthread_mutex_unlock(&builders->lock);
  TRY(status);
  TRY(tuning_explore(tuning, error)); /* finalists from earlier runs need building */
  TRY(compare(tuning, &final, error));
  TRY(save_final(tuning, &final, error));
  note_gain(tuning, &final);
  return GFT_OK;
}
