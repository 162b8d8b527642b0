/* A search's dealings with the database: what it starts from, and what it adds. */
#include "tuner/search/tuning.h"

#include "base/clock.h"
#include "runtime/core/choice.h"
#include "tuner/output/figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Baselines are for comparison with the whole space, so a search with pins has none. */
static void set_goals(Tuning *tuning) {
  const Session *session = tuning->session;
  const Operation *operation = tuning->request->operation;
  Frontier *frontier = &tuning->assignment->frontier;
  frontier->exhaustive = isinf(tuning->allowance->budget);
  frontier->lookahead = 2 * session->builders.count;
  frontier->goals[frontier->goal_count++].pins = session->pins;
  if (tuning->survey != NULL) {
    frontier->goals[0] = (Goal){.seeded = true, .enumerated = true};
    frontier_add(frontier, &(Task){.kind = TASK_SEED}, tuning->survey);
    return;
  }
  for (size_t i = 0; session->pins == NULL && i < request_baseline_count(tuning->request); i++) {
    if (frontier->goal_count < MAX_GOALS) {
      frontier->goals[frontier->goal_count++].pins = operation->baselines[i].pins;
    }
  }
}

/* A result of this recipe stands as it is. One of another recipe is kept in `earlier`. */
static gft_status adopt_results(Tuning *tuning, gft_error *error) {
  Assignment *assignment = tuning->assignment;
  Results *results = &assignment->earlier;
  TRY(store_results(tuning->session->store, &tuning->subject, assignment->job.shape, results,
                    error));
  size_t kept = 0;
  for (size_t i = 0; i < results->count; i++) {
    Result result = results->items[i];
    if (strcmp(result.compiler, compiler_build(tuning->session->context->compiler)) != 0) {
      continue;
    }
    bool current = strcmp(result.recipe.hex, request_recipe(tuning->request)) == 0;
    if (!current || result.standing == STANDING_SUPERSEDED) {
      results->items[kept] = result;
      kept += result.standing != STANDING_DISCREDITED;
      continue;
    }
    result.outcome = result.standing == STANDING_DISCREDITED ? OUTCOME_WRONG : result.outcome;
    Trial *trial = frontier_trial(&assignment->frontier, result.variant);
    if (trial != NULL && !trial->measured) {
      frontier_record(&assignment->frontier, trial, &result, 0);
    }
  }
  results->count = kept;
  return GFT_OK;
}

static Trial *require(Tuning *tuning, const Candidate *candidate) {
  Trial *trial = frontier_trial(&tuning->assignment->frontier, candidate->variant);
  if (trial != NULL) {
    string_copy(trial->launch, sizeof trial->launch, candidate->launch);
    trial->required = true;
  }
  return trial;
}

/* The variant that plans get today is measured however short the time, so that a tune never leaves
 * them with a slower one. */
static gft_status require_present_choice(Tuning *tuning, gft_error *error) {
  const Session *session = tuning->session;
  Choice choice = choice_make(session->store, tuning->request, NULL, &session->target.model);
  bool is_winner = choice.origin == GFT_ORIGIN_TUNED;
  Job job = tuning->assignment->job;
  job.target.model.clmad_rate = 0; /* plans do not know it */
  Candidate candidate;
  TRY(generator_complete(session->context->generator, &job, is_winner ? NULL : session->pins,
                         choice.variant, &candidate, error));
  tuning->incumbent = require(tuning, &candidate);
  return GFT_OK;
}

/* Plans with pins take the fastest finalist that keeps them, whatever its recipe. So a search with
 * pins measures the stale ones again, or their old times could outrank all that it finds. */
static void require_if_stale(Tuning *tuning, const Result *finalist) {
  const Session *session = tuning->session;
  bool stale = strcmp(finalist->recipe.hex, request_recipe(tuning->request)) != 0;
  Candidate candidate;
  if (stale && session->pins != NULL && result_serves_pins(finalist, session->pins) &&
      generator_complete(session->context->generator, &tuning->assignment->job, session->pins,
                         finalist->variant, &candidate, NULL) == GFT_OK) {
    require(tuning, &candidate);
  }
}

/* An earlier final stands until this search has held its own. If the search were cut short, quick
 * new times of those finalists would have reordered it, so they are withheld. */
static gft_status respect_finalists(Tuning *tuning, gft_error *error) {
  Assignment *assignment = tuning->assignment;
  Results results = {0};
  TRY(store_results(tuning->session->store, &tuning->subject, assignment->job.shape, &results,
                    error));
  tuning->withholds = true;
  for (const Result *result = results.items; result < results.items + results.count; result++) {
    bool finalist = result->final_at != 0 && result->standing == STANDING_CURRENT;
    Trial *trial = finalist ? frontier_trial(&assignment->frontier, result->variant) : NULL;
    if (trial != NULL) {
      trial->withheld = true;
      require_if_stale(tuning, result);
    }
  }
  free(results.items);
  return GFT_OK;
}

static gft_status find_starting_points(Tuning *tuning, gft_error *error) {
  Assignment *assignment = tuning->assignment;
  Result winner;
  bool found = false;
  TRY(store_winner(tuning->session->store, &tuning->subject, assignment->job.shape, &winner, &found,
                   error));
  if (found) {
    string_copy(assignment->hints[0], sizeof assignment->hints[0], winner.variant);
  }
  if (shipped_winner(&tuning->subject, assignment->job.shape, &winner)) {
    string_copy(assignment->hints[1], sizeof assignment->hints[1], winner.variant);
  }
  if (tuning->survey == NULL) {
    TRY(require_present_choice(tuning, error));
    TRY(respect_finalists(tuning, error));
  }
  Candidate plain;
  TRY(generator_plain(tuning->session->context->generator, &assignment->job, &plain, error));
  tuning->plain = require(tuning, &plain);
  return tuning->plain != NULL ? GFT_OK : FAIL_MEMORY(error);
}

gft_status tuning_begin(Tuning *tuning, gft_error *error) {
  Session *session = tuning->session;
  tuning->subject = request_subject(tuning->request, &session->target.model);
  tuning->assignment->number = tuning->allowance->number;
  tuning->assignment->job = request_job(tuning->request, &session->target);
  set_goals(tuning);
  if (!session->force) {
    TRY(adopt_results(tuning, error));
  }
  return find_starting_points(tuning, error);
}

static void announce(Tuning *tuning, const Result *result, bool in_final) {
  progress_clear(&tuning->session->progress);
  if (result->outcome != OUTCOME_OK) {
    fprintf(stderr, "%-7s %10s  %s: %s\n", outcome_name(result->outcome), "", result->variant,
            result->detail);
    return;
  }
  fprintf(stderr, "%-7s %10s  %s", in_final ? "final" : "ok", figure_seconds(result->seconds).text,
          result->variant);
  if (result->registers > 0) {
    fprintf(stderr, "  (%u registers", result->registers);
    fprintf(stderr, result->spill_bytes > 0 ? ", %u bytes spilled)" : ")", result->spill_bytes);
  }
  fputc('\n', stderr);
}

gft_status tuning_save_results(Tuning *tuning, Result *results, size_t count, bool in_final,
                               gft_error *error) {
  const Session *session = tuning->session;
  for (size_t i = 0; i < count; i++) {
    Result *result = &results[i];
    string_copy(result->shape, sizeof result->shape, text_string(&tuning->request->shape));
    string_copy(result->recipe.hex, sizeof result->recipe.hex, request_recipe(tuning->request));
    string_copy(result->compiler, sizeof result->compiler,
                compiler_build(session->context->compiler));
    result->pinned = session->pins != NULL || tuning->survey != NULL;
  }
  TRY(store_save_results(session->store, &tuning->subject, results, count, error));
  for (size_t i = 0; i < count && session->verbose; i++) {
    announce(tuning, &results[i], in_final);
  }
  return GFT_OK;
}

gft_status tuning_excuse(Tuning *tuning, const Trial *trial, const Result *result,
                         gft_error *error) {
  if (trial->required) {
    return FAIL(error, GFT_ERROR_DEVICE,
                "%s could not be measured (%s), so nothing has changed for plans: tune again when "
                "the device is free",
                result->variant, result->detail);
  }
  if (tuning->yield.excused++ == 0 || tuning->session->verbose) {
    progress_clear(&tuning->session->progress);
    fprintf(stderr,
            "gftune: leaving a variant for the next tune, as the machine may be at fault: %s\n",
            result->detail);
  }
  return GFT_OK;
}

static size_t take_unsaved(Tuning *tuning, Result *results, size_t capacity) {
  size_t count = 0;
  pthread_mutex_lock(&tuning->session->builders.lock);
  for (Trial *trial = tuning->assignment->frontier.trials; trial != NULL; trial = trial->next) {
    bool withheld = tuning->withholds && trial->withheld && trial_is_sound(trial);
    if (trial->unsaved && !withheld && count < capacity) {
      trial->unsaved = false;
      results[count++] = trial->result;
    }
  }
  pthread_mutex_unlock(&tuning->session->builders.lock);
  return count;
}

gft_status tuning_save(Tuning *tuning, gft_error *error) {
  const double rest_ratio = 10;
  double start = clock_seconds();
  Result results[128];
  size_t count = 0;
  while ((count = take_unsaved(tuning, results, COUNT_OF(results))) > 0) {
    TRY(tuning_save_results(tuning, results, count, false, error));
    double now = clock_seconds();
    tuning->save_after = now + fmin(rest_ratio * (now - start), 1);
  }
  return GFT_OK;
}
