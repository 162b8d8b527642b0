/* A prover never runs imitated code, so a proof on an imitated card is estimated from its plans. */
#include "provers/flock/command/errands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The rows of `gftune bench --imitate`. */
enum {
  OWN_CHOICE,
  HOPPERS_CHOICE,
  CHOICES
};

typedef struct Estimate {
  bool as_json;
  unsigned plan_count;
  double sums[CHOICES];
} Estimate;

static void print_row(const char *name, const double seconds[CHOICES]) {
  printf("%-16s %12.3f %16.3f %8.2fx\n", name, 1e3 * seconds[OWN_CHOICE],
         1e3 * seconds[HOPPERS_CHOICE], seconds[HOPPERS_CHOICE] / seconds[OWN_CHOICE]);
}

static gft_status add_plan(void *user, const char *operation, const char *json, gft_error *error) {
  static const char MEMBER[] = "\"seconds\":";
  Estimate *estimate = user;
  double seconds[CHOICES];
  for (size_t i = 0; i < CHOICES; i++) {
    json = strstr(json, MEMBER);
    if (json == NULL) {
      return FAIL(error, GFT_ERROR_INTERNAL,
                  "`gftune bench %s` gave no estimate: use the gftune of this release", operation);
    }
    json += strlen(MEMBER);
    seconds[i] = strtod(json, NULL);
    estimate->sums[i] += seconds[i];
  }
  if (!estimate->as_json && estimate->plan_count == 0) {
    printf("Estimates from an imitation, in ms\n\n%-16s %12s %16s %9s\n", "plan", "its choice",
           "Hopper's choice", "gain");
  }
  if (!estimate->as_json) {
    print_row(operation, seconds);
  }
  estimate->plan_count++;
  return GFT_OK;
}

gft_status estimate_proof(const CommandLine *line, const Statement *statement, gft_error *error) {
  if (line->given[FLAG_INPUTS] != NULL || line->given[FLAG_WITNESS] != NULL ||
      line->given[FLAG_COUNT] != NULL || line->given[FLAG_RUNS] != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--imitate makes no proof: leave out --inputs, --witness, --count and --runs");
  }
  Estimate estimate = {.as_json = line->given[FLAG_JSON] != NULL};
  Errand errand = {.command = "bench", .line = line, .read = add_plan, .user = &estimate};
  TRY(errand_run(&errand, statement, error));
  if (estimate.as_json) {
    printf("{\n  \"plans\": %u,\n  \"estimated_seconds\": %.9f,\n"
           "  \"estimated_seconds_with_hoppers_choice\": %.9f\n}\n",
           estimate.plan_count, estimate.sums[OWN_CHOICE], estimate.sums[HOPPERS_CHOICE]);
  } else {
    print_row("all", estimate.sums);
    printf("\nEach plan counts once, at its largest size. The CPU's work is left out.\n");
  }
  return GFT_OK;
}
