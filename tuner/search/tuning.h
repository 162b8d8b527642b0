/* The steps of one case's search, in the order that the session takes them. */
#ifndef TUNER_SEARCH_TUNING_H
#define TUNER_SEARCH_TUNING_H

#include "tuner/search/session.h"

typedef struct Tuning {
  Session *session;
  const Request *request;
  Subject subject;
  const Allowance *allowance;
  const Candidates *survey; /* the only variants to measure, or NULL for a search */
  double started_at;
  double final_seconds; /* the part of the allowance that the final is given */

  Assignment *assignment;
  Trial *plain;
  Trial *incumbent; /* what plans have got so far; NULL in a survey */
  bool worker_knows_case;
  Yield yield;
  bool exhausted;

  bool withholds;    /* until the final has been held */
  double save_after; /* saves are spaced out, so that a slow disk does not pace the search */
  gft_error save_error;
} Tuning;

/* Fills a zeroed assignment with what the database knows of the case. */
gft_status tuning_begin(Tuning *tuning, gft_error *error);

/* Measures what the builders make until the time for the final has come, or nothing is left. Called
 * again, it sees to the trials that have become required. */
gft_status tuning_explore(Tuning *tuning, gft_error *error);

/* The best variants, the incumbent and the baselines meet again. Their results are saved together,
 * with the code of those that plans will ask for. */
gft_status tuning_hold_final(Tuning *tuning, gft_error *error);

/* Saves the results that are not yet saved, but for those withheld. */
gft_status tuning_save(Tuning *tuning, gft_error *error);

/* Gives results this case's key, and saves them in one transaction. */
gft_status tuning_save_results(Tuning *tuning, Result *results, size_t count, bool in_final,
                               gft_error *error);

/* Passes over a trial that was excused, or fails if the search cannot do without it. */
gft_status tuning_excuse(Tuning *tuning, const Trial *trial, const Result *result,
                         gft_error *error);

#endif
