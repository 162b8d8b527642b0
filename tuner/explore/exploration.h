/* A case on a card, for `gftune explore`. C gathers what is known, and report.lua makes sense of
 * it.
 *
 * Lua is given a dossier: lines of a name, a tab and a value, as survey.lua lists them. It answers
 * with a page, with lines of variants, or with one of these:
 * - text, in which each run of lines with tabs is a table, and ">" starts the title of numbers;
 * - records, each ended by an empty line. Their lines are a name, a tab, and then "t" and text, "n"
 *   and a number, or "-" for nothing. */
#ifndef TUNER_EXPLORE_EXPLORATION_H
#define TUNER_EXPLORE_EXPLORATION_H

#include "tuner/cases.h"
#include "tuner/search/session.h"

typedef struct Exploration {
  const Invocation *invocation;
  double deadline; /* for measuring and compiling, on clock_seconds */
  Generator *generator;
  Target target;
  Cases cases;     /* the first is the one explored */
  Session session; /* has no context if the card is not here */

  Results findings;   /* best first; one that has only been compiled has no time */
  const char *origin; /* of the measurements, to follow "Measurements are" */
} Exploration;

/* Calls a function of report.lua with the dossier, and appends its answer. */
gft_status exploration_ask(const Exploration *exploration, const char *function, Text *answer,
                           gft_error *error);

/* The same, for a function that answers with lines of variants. */
gft_status exploration_ask_variants(const Exploration *exploration, const char *function,
                                    Candidates *candidates, gft_error *error);

/* Tunes the case on the session's device if need be, and measures the variants to be listed. It
 * leaves the session open. */
gft_status exploration_measure(Exploration *exploration, gft_error *error);

/* Takes the findings for a card that need not be here from the database, or else from the shipped
 * measurements. */
gft_status exploration_recall(Exploration *exploration, gft_error *error);

/* Compiles the variants to be listed whose registers are not known, if NVRTC is at hand. */
gft_status exploration_compile(Exploration *exploration, gft_error *error);

/* Adds the exploration to those that the generator's next report shows. */
gft_status exploration_show(const Exploration *exploration, gft_error *error);

/* Appends the report on explorations that share a generator, in the form that the flags ask for. */
gft_status explorations_write(const Exploration *items, size_t count, Text *out, gft_error *error);

/* Shows the case in each field of a degree that is worth trying, and appends their ranking. */
gft_status exploration_rank_moduli(Exploration *exploration, unsigned degree, Text *out,
                                   gft_error *error);

/* Appends the report on the fields that have been shown. */
gft_status exploration_write_moduli(const Exploration *exploration, Text *out, gft_error *error);

#endif
