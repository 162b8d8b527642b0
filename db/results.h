/* Queries on results that other parts of the store use inside their own transactions. */
#ifndef DB_RESULTS_H
#define DB_RESULTS_H

#include "db/connection.h"

/* Whether the name `a` is about the variant named `b`. A later release may append axes to a
 * variant's name, and such names sort between the name itself and the name with a hyphen. */
#define SPEAKS_FOR(a, b) a " >= " b " AND " a " < " b " || '-' "
#define N_SPEAKS_FOR_R SPEAKS_FOR("n.variant", "r.variant")
#define R_SPEAKS_FOR_N SPEAKS_FOR("r.variant", "n.variant")

/* A subject's row, or 0 if it has none. */
int64_t sql_subject(Store *store, const Subject *subject);

/* The winner at exactly this shape, as store_winner defines it. */
bool sql_winner(Store *store, int64_t subject, const char *shape, Result *winner);

#endif
