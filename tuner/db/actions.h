/* The actions of `gftune db`, and what they share. */
#ifndef TUNER_DB_ACTIONS_H
#define TUNER_DB_ACTIONS_H

#include "db/upkeep.h"
#include "tuner/command.h"
#include "tuner/output/records.h"

/* Appends its report to `out`, which is printed if it succeeds. The invocation's operands are
 * the words after the action's name. */
typedef gft_status DbAction(const Invocation *invocation, Store *store, Text *out,
                            gft_error *error);

DbAction db_list;
DbAction db_show;
DbAction db_export;
DbAction db_merge;
DbAction db_prune;
DbAction db_check;

/* Given a case and its results, best first: at least one, or with db_visit_briefly none. */
typedef void CaseVisitor(void *context, const StoredCase *item, const Results *results);

/* Visits the cases that the operands, --field and --gpu select, and says so if there are none. */
gft_status db_visit(const Invocation *invocation, Store *store, CaseVisitor *visit, void *context,
                    gft_error *error);

/* The same without reading the results, which is much quicker. */
gft_status db_visit_briefly(const Invocation *invocation, Store *store, CaseVisitor *visit,
                            void *context, gft_error *error);

RecipeLookup db_recipe;

/* Whether the generator or the operation's template has changed since `recipe`. */
bool db_is_stale(const char *operation, const Digest *recipe);

/* Adds the columns that name a case. */
void db_record_case(Records *records, const StoredCase *item);

/* Adds a row with everything known of a case's index-th result. */
void db_record_result(Records *records, const StoredCase *item, const Results *results,
                      size_t index);

#endif
