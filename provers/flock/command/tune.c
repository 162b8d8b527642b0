/* Runs `gftune tune` once for each of the statement's plans. */
#include "provers/flock/clock.h"
#include "provers/flock/command/errands.h"

#include <stdlib.h>

static gft_status tune(const CommandLine *line, const Statement *statement, gft_error *error) {
  Errand errand = {.command = "tune", .line = line};
  const char *budget = line->given[FLAG_BUDGET];
  if (budget != NULL) {
    char *end = NULL;
    double seconds = strtod(budget, &end);
    if (*end != '\0' || !(seconds > 0)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "--budget takes a positive number of seconds, or inf, not \"%s\"", budget);
    }
    errand.deadline = seconds_now() + seconds;
  }
  return errand_run(&errand, statement, error);
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .bit = TUNE,
    .usage = "[FLAG...]",
    .summary = "tune just the kernels and shapes that the statement needs",
    .run = tune,
};
