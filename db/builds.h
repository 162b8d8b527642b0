/* Reading builds inside a transaction. */
#ifndef DB_BUILDS_H
#define DB_BUILDS_H

#include "db/connection.h"

#define SELECT_BUILDS                                                                              \
  "SELECT operation, problem, variant, architecture, recipe, source, compiler, code, entries, "    \
  "checksum, bytes, saved_at, builds.rowid FROM builds LEFT JOIN code ON hash = code "

/* Its columns, after the four members of a BuildKey. */
enum {
  BUILD_RECIPE = 4,
  BUILD_SOURCE,
  BUILD_COMPILER,
  BUILD_CODE,
  BUILD_ENTRIES,
  BUILD_CHECKSUM,
  BUILD_BYTES,
  BUILD_SAVED_AT,
  BUILD_ROW
};

/* Whether a row of SELECT_BUILDS matches its hashes. */
bool sql_build_is_sound(Store *store, sqlite3_stmt *row);

/* Reads a row of SELECT_BUILDS. Returns false, and holds nothing, if the row is damaged. */
bool sql_read_build(Store *store, sqlite3_stmt *row, Build *build);

#endif
