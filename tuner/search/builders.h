/* Threads that do a search's tasks: they list variants, write their sources and compile them, ahead
 * of the thread that measures. */
#ifndef TUNER_SEARCH_BUILDERS_H
#define TUNER_SEARCH_BUILDERS_H

#include "runtime/core/context.h"
#include "tuner/search/frontier.h"

#include <pthread.h>

enum {
  MAX_BUILDERS = 64,
  MAX_HINTS = 2
};

/* One case, as the builders see it. */
typedef struct Assignment {
  Job job;
  size_t number;                           /* later cases have greater ones */
  char hints[MAX_HINTS][VARIANT_CAPACITY]; /* winners from elsewhere, or "" */
  Results earlier; /* results of other recipes, which stand where the source proves the same */
  Frontier frontier;
  size_t busy;          /* builders at work on it */
  double build_seconds; /* a running mean */
  gft_error error;      /* why the search cannot go on */
  struct Assignment *next;
} Assignment;

typedef struct Builder {
  struct Builders *team;
  pthread_t thread;
  Generator *generator;
} Builder;

typedef struct Builders {
  const gft_context *context; /* they only compile with it */
  Builder members[MAX_BUILDERS];
  size_t count;

  pthread_mutex_t lock; /* guards what follows, and every assignment */
  pthread_cond_t changed;
  Assignment *assignment; /* what they work on, or NULL */
  /* A list of the next cases, in order. Builders with nothing else to do compile what these will
   * need, and their searches find the programs made. */
  Assignment *rehearsals;
  Assignment *retired; /* a compiler cannot be stopped, so these may still be in use */
  Program *programs;
  bool stopping;
} Builders;

/* Raises a result's registers and spills to the most of any of an image's entry points. */
void result_count_registers(Result *result, const Image *image);

/* Stop the builders even if starting them fails. */
gft_status builders_start(Builders *builders, const gft_context *context, size_t count,
                          gft_error *error);

/* Waits for the tasks under way, and releases every program. */
void builders_stop(Builders *builders);

/* The rest need the lock. Assignments come from malloc. */

/* Adds a rehearsal to the end of the list. */
void builders_rehearse(Builders *builders, Assignment *assignment);

/* Sets the builders to work on an assignment, in place of its rehearsal, and releases the finished
 * programs of templates that they no longer have work for. */
void builders_assign(Builders *builders, Assignment *assignment);

/* Takes the builders off an assignment without waiting for them. They release it later. */
void builders_retire(Builders *builders, Assignment *assignment);

/* Waits until something changes, or `seconds` pass. */
void builders_wait(Builders *builders, double seconds);

#endif
