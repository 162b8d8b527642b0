/* What the cases of one `gftune tune` share, and the search of one case. */
#ifndef TUNER_SEARCH_SESSION_H
#define TUNER_SEARCH_SESSION_H

#include "runtime/core/plan.h"
#include "tuner/progress.h"
#include "tuner/search/builders.h"
#include "tuner/worker/worker.h"

/* Start from {.context = ...}, with any of the next four members. */
typedef struct Session {
  gft_context *context;
  const char *pins; /* or NULL */
  bool force;       /* measure afresh what the database already has */
  bool verbose;     /* print each result once it is saved */
  double timeout;   /* see Worker */

  DeviceInfo device;
  Store *store;
  Target target;
  Builders builders;
  bool has_builders;
  const Operation *last_operation;
  Worker worker;
  Image meter_image;
  Progress progress;
} Session;

/* One case's share of the session. */
typedef struct Allowance {
  double budget;  /* what the database remembers; infinite for an exhaustive search */
  double seconds; /* what it really gets, given how earlier cases kept to theirs */
  size_t number;  /* for the progress bar: which case it is, and of how many */
  size_t total;
} Allowance;

/* Opens the database for writing, and the compiler. Close a session even if this fails. From
 * here on the session leaves the context's device alone: only its worker runs anything. */
gft_status session_open(Session *session, const char *database, gft_error *error);

/* Closes the context's device. A card in exclusive mode admits one process at a time, and that must
 * be the worker. */
void session_release_device(Session *session);

/* Requests that were searched must last until this returns. */
void session_close(Session *session);

/* Whether the database has this search already, with at least this budget. */
gft_status session_has_searched(Session *session, const Request *request, double budget,
                                bool *found, gft_error *error);

/* Searches one case, and saves its results and the code of its winner and baselines. Counts the
 * variants that it measured. */
gft_status session_search(Session *session, const Request *request, const Allowance *allowance,
                          size_t *measured, gft_error *error);

/* Measures the given variants in about their order, for at most `seconds`, skipping those that the
 * database has. The results are saved as pinned and meet in no final, so they change no winner. */
gft_status session_survey(Session *session, const Request *request, const Candidates *variants,
                          double seconds, size_t *measured, gft_error *error);

#endif
