/* What the database says of one case: its winner, the ties and the baselines. */
#ifndef TUNER_STANDINGS_H
#define TUNER_STANDINGS_H

#include "runtime/core/operation.h"
#include "tuner/output/json.h"

/* Release with free(standings.results.items). */
typedef struct Standings {
  const Request *request;
  const char *pins; /* of the search, or NULL */
  size_t measured;  /* how many results this run measured */
  double gain;      /* how many times as fast it made plans, or 0 if that is not known */
  bool exhaustive;

  Results results;    /* best first */
  bool has_winner;    /* searches with pins alone give a case none */
  const Result *best; /* the one that plans with these pins get, if any is sound */
} Standings;

/* Reads the results and what follows them, given the members before. */
gft_status standings_load(Standings *standings, Store *store, const Model *model, gft_error *error);

/* The best current result that keeps `pins`, which may be NULL, or NULL if there is none. */
const Result *results_best(const Results *results, const char *pins);

/* Whether the difference between two results is within their noise. */
bool results_tie(const Result *a, const Result *b);

/* Append the case as a heading and a table, or as a JSON object. */
void standings_write(const Standings *standings, Text *text);
void standings_write_json(const Standings *standings, Json *json);

/* Writes a result's variant, time, rate, spread and clocks as members of an object. */
void result_write_json(Json *json, const Result *result, const Workload *workload);

#endif
