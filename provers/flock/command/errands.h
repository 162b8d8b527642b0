/* Runs a command of `gftune` once for each of a statement's plans. */
#ifndef PROVERS_FLOCK_COMMAND_ERRANDS_H
#define PROVERS_FLOCK_COMMAND_ERRANDS_H

#include "provers/flock/command/command.h"

typedef struct Errand {
  const char *command;     /* "tune" or "bench" */
  const CommandLine *line; /* whose --device, --db, --imitate, --force and --budget are passed on */
  double deadline;         /* with --budget, when all the runs should be over */
  /* Is given each run's JSON. Without it, the runs write their reports to standard output. */
  gft_status (*read)(void *user, const char *operation, const char *json, gft_error *error);
  void *user;
} Errand;

/* Stops at the first failure. */
gft_status errand_run(const Errand *errand, const Statement *statement, gft_error *error);

#endif
