/* What the cases of one `gftune tune` share, and the search of one case. */
#ifndef TUNER_SEARCH_SESSION_H
#define TUNER_SEARCH_SESSION_H

#include "runtime/core/plan.h"
#include "tuner/cases.h"
#include "tuner/imitation.h"
#include "tuner/progress.h"
#include "tuner/search/builders.h"
#include "tuner/worker/worker.h"

/* Start from {.context = ...}, with any of the next four members. */
typedef struct Session {
  gft_context *context;
  bool force;     /* measure afresh what the database already has */
  bool verbose;   /* print each result once it is saved */
  double timeout; /* see Worker */
  Imitation imitation;

  const char *pins; /* or NULL */
  DeviceInfo device;
  bool device_is_shared; /* something else was using it as the session opened */
  Store *store;
  Target target;
  Builders builders;
  bool has_builders;
  Worker worker;
  Image meter_image;
  Progress progress;
} Session;

/* One case's share of the session. */
typedef struct Allowance {
  double budget;  /* what the database remembers; infinite for an exhaustive search */
  double seconds; /* what it really gets, given how earlier cases kept to theirs */
  size_t number;  /* which case it is, and of how many */
  size_t total;
} Allowance;

/* What the search of one case came to. */
typedef struct Yield {
  size_t measured;
  size_t excused;        /* variants that the machine kept it from measuring */
  double seconds;        /* of the fastest finalist; 0 without a final */
  double seconds_before; /* in that final, of what plans had got until then; 0 if it failed */
} Yield;

/* Opens the database for writing and the compiler, checks the cases' pins, measures a GPU's clmad
 * rate, and defers interrupts. It closes the context's device: a card in exclusive mode admits one
 * process at a time, and that must be the worker. Close a session even if this fails. */
gft_status session_open(Session *session, const char *database, const Cases *cases,
                        gft_error *error);

/* Requests that were searched must last until this returns. */
void session_close(Session *session);

/* Whether the database has this search already, with at least this budget. */
gft_status session_has_searched(Session *session, const Request *request, double budget,
                                bool *found, gft_error *error);

/* Searches one case, and saves its results and the code of its winner and baselines. */
gft_status session_search(Session *session, const Request *request, const Allowance *allowance,
                          Yield *yield, gft_error *error);

/* Has idle processors compile for a search that is to come. Call it in the order of the searches. A
 * failure is left for that search to meet. */
void session_rehearse(Session *session, const Request *request, const Allowance *allowance);

/* Measures the given variants in about their order, for at most `seconds`, skipping those that the
 * database has. The results are saved as pinned and meet in no final, so they change no winner. */
gft_status session_survey(Session *session, const Request *request, const Candidates *variants,
                          double seconds, Yield *yield, gft_error *error);

#endif
