/* The state of one case's search, and its policy: what to build and what to measure next. It does
 * neither itself, and it serves one thread at a time.
 *
 * The search is best-first. A variant waits with the time expected of it, from a measured neighbour
 * and the effects of the settings that differ, and with a penalty for that neighbour's rank. So the
 * leader's neighbours come first, and given time the search reaches every variant. */
#ifndef TUNER_SEARCH_FRONTIER_H
#define TUNER_SEARCH_FRONTIER_H

#include "db/store.h"
#include "gen/generator.h"
#include "tuner/search/effects.h"

enum {
  MAX_GOALS = 7
};

/* One source, compiled once for all the variants that have it. */
typedef struct Program {
  Digest source;
  const char *template_path;
  Image image;
  bool finished;
  gft_error error; /* GFT_OK, or why it did not build */
  struct Program *next;
} Program;

typedef enum Stage {
  STAGE_WAITING,
  STAGE_WRITING, /* a builder is writing its source */
  STAGE_WRITTEN  /* it has a program, which may still be compiling */
} Stage;

/* A trial's place in the search for one goal. */
typedef struct Place {
  bool member; /* it keeps the goal's pins */
  bool wanted; /* the goal's own search has come to it */
  bool seed;
  bool expanded;
  const struct Trial *parent; /* the fastest known neighbour */
  double handicap;            /* from the cost model */
  uint32_t rank;              /* how many members are faster */
} Place;

typedef struct Trial {
  Result result; /* its variant is set from the start */
  char launch[VARIANT_CAPACITY];
  Traits traits;
  Place places[MAX_GOALS];
  Stage stage;
  size_t sponsor; /* the goal that it was built for */
  const Program *program;
  bool measured;
  bool unsaved;  /* the database has yet to get its result */
  bool excused;  /* it failed, perhaps through no fault of its own, so it is never saved */
  bool withheld; /* a sound result is saved only with the final */
  bool required; /* it is to be built and measured whatever the time */
  bool repeats;  /* it is the same program and launch as an earlier trial */
  struct Trial *next;
} Trial;

/* The fastest variant that keeps some pins. The first goal is the search's own, and the others are
 * baselines, which get a small share of the effort. */
typedef struct Goal {
  const char *pins;
  bool seeded;
  bool enumerated;
  bool complete; /* every variant that keeps the pins is a trial */
  uint32_t builds;
  double seconds; /* what measuring those builds has taken */
  uint32_t failures;
  Trial *best;
} Goal;

typedef enum Phase {
  PHASE_OPEN,
  PHASE_CLOSING, /* a build begun now would end too late */
  PHASE_OVERTIME /* only required trials go on, and goals that have no result yet */
} Phase;

typedef enum TaskKind {
  TASK_SEED,      /* find a goal's starting points */
  TASK_ENUMERATE, /* list all of a goal's variants */
  TASK_EXPAND,    /* list a trial's neighbours */
  TASK_BUILD
} TaskKind;

typedef struct Task {
  TaskKind kind;
  size_t goal;
  Trial *trial;
} Task;

/* Start from {0}, with the goals' pins and the next two members. */
typedef struct Frontier {
  Goal goals[MAX_GOALS];
  size_t goal_count;
  bool exhaustive;  /* the first goal's variants are all wanted, in any order */
  size_t lookahead; /* the most trials to build ahead of measurement */

  Phase phase;
  Effects effects;
  Trial *trials;
  void *by_variant;
  bool out_of_memory;
} Frontier;

void frontier_free(Frontier *frontier);

/* The trial of a variant, which is added if it is new. NULL if memory ran out. */
Trial *frontier_trial(Frontier *frontier, const char *variant);

/* Adds the candidates that a task other than a build has found, fastest prediction first. */
void frontier_add(Frontier *frontier, const Task *task, const Candidates *candidates);

/* Takes in a trial's result, and the seconds that this search spent on measuring it. */
void frontier_record(Frontier *frontier, Trial *trial, const Result *result, double spent);

/* Hands out the most useful task, if there is any. */
bool frontier_take_task(Frontier *frontier, Task *task);

/* Whether frontier_take_task has one. */
bool frontier_has_task(const Frontier *frontier);

/* The most promising trial whose program is finished and that is still to be measured, or NULL. */
Trial *frontier_next_ready(Frontier *frontier);

/* Whether a trial waits for a program that is still being compiled, perhaps for an earlier case. */
bool frontier_awaits_program(const Frontier *frontier);

/* A measured trial with the same program and launch, or NULL. */
const Trial *frontier_twin(const Frontier *frontier, const Trial *trial);

/* The time beyond which a trial is clearly no goal's best. */
double frontier_cutoff(const Frontier *frontier, const Trial *trial);

/* Whether something is left that overtime allows. */
bool frontier_owes(const Frontier *frontier);

/* Whether every variant of the first goal has been measured. */
bool frontier_exhausted(const Frontier *frontier);

static inline bool trial_is_sound(const Trial *trial) {
  return trial->measured && trial->result.outcome == OUTCOME_OK;
}

static inline bool trial_is_built(const Trial *trial) {
  return trial->stage == STAGE_WRITTEN && trial->program->finished;
}

#endif
