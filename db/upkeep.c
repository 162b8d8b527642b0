#include "db/upkeep.h"

#include "db/builds.h"
#include "db/kernels.h"
#include "db/results.h"

#include <stdlib.h>
#include <string.h>

static void read_case(Store *store, sqlite3_stmt *row, StoredCase *item) {
  Model *model = &item->subject.model;
  string_copy(model->name, sizeof model->name, sql_text(row, 1));
  model->capability = sqlite3_column_int(row, 2);
  model->sm_count = sqlite3_column_int(row, 3);
  item->subject.operation = strdup(sql_text(row, 4));
  item->subject.problem = strdup(sql_text(row, 5));
  string_copy(item->shape, sizeof item->shape, sql_text(row, 6));
  item->result_count = (size_t)sqlite3_column_int64(row, 7);
  item->has_winner = sql_winner(store, sqlite3_column_int64(row, 0), item->shape, &item->winner);
  bool copied = item->subject.operation != NULL && item->subject.problem != NULL;
  sql_check(store, copied ? SQLITE_OK : SQLITE_NOMEM);
}

gft_status store_cases(Store *store, StoredCases *cases, gft_error *error) {
  sql_begin_reading(store);
  int64_t count = sql_integer(
      store, "SELECT count(*) FROM (SELECT DISTINCT subject, shape FROM results)", NULL);
  *cases = (StoredCases){.items = calloc((size_t)count + 1, sizeof(StoredCase))};
  sql_check(store, cases->items != NULL ? SQLITE_OK : SQLITE_NOMEM);
  sqlite3_stmt *rows = sql_query(
      store,
      "SELECT id, model, capability, sm_count, operation, problem, shape, count(*) FROM subjects "
      "JOIN results ON subject = id GROUP BY id, shape "
      "ORDER BY model, capability, sm_count, operation, problem, "
      "CAST(substr(shape, length('size=') + 1) AS INTEGER), shape",
      NULL);
  while (cases->items != NULL && cases->count < (size_t)count && sql_next(store, rows)) {
    read_case(store, rows, &cases->items[cases->count++]);
  }
  gft_status status = sql_end(store, error);
  if (status != GFT_OK) {
    stored_cases_free(cases);
  }
  return status;
}

void stored_cases_free(StoredCases *cases) {
  for (size_t i = 0; i < cases->count; i++) {
    free((void *)cases->items[i].subject.operation);
    free((void *)cases->items[i].subject.problem);
  }
  free(cases->items);
  *cases = (StoredCases){0};
}

static BuildKey read_key(sqlite3_stmt *row) {
  return (BuildKey){sql_text(row, 0), sql_text(row, 1), sql_text(row, 2), sql_text(row, 3)};
}

gft_status store_check(Store *store, const Inspector *inspector, gft_error *error) {
  sql_begin_reading(store);
  sql_check_file(store);
  sqlite3_stmt *rows = sql_query(store, SELECT_BUILDS "ORDER BY 1, 2, 3, 4", NULL);
  while (sql_next(store, rows)) {
    Build build;
    bool sound = sql_read_build(store, rows, &build);
    BuildKey key = read_key(rows);
    inspector->build(inspector->context, &key, &build, sound);
    text_free(&build.image.code);
  }
  sqlite3_stmt *kernels = sql_query(store, SELECT_KERNELS "ORDER BY name", NULL);
  while (sql_next(store, kernels)) {
    if (!sql_kernel_is_sound(store, kernels)) {
      inspector->damaged_kernel(inspector->context, sql_text(kernels, KERNEL_NAME));
    }
  }
  return sql_end(store, error);
}

/* The SQL function recipe_of(operation). */
static void call_lookup(sqlite3_context *call, int count, sqlite3_value **arguments) {
  (void)count;
  RecipeLookup *const *recipe_of = sqlite3_user_data(call);
  const char *operation = (const char *)sqlite3_value_text(arguments[0]);
  sqlite3_result_text(call, operation != NULL ? (*recipe_of)(operation) : NULL, -1, SQLITE_STATIC);
}

#define OTHER_RECIPE "recipe != (SELECT recipe_of(operation) FROM subjects WHERE id = r.subject) "

/* The results of subject ?1 at shape ?2 that came before ?3, its latest open final. That final
 * stays whole, since it decides the winner even through members that are out. */
#define DELETE_BEFORE_FINAL                                                                        \
  "DELETE FROM results AS r WHERE subject = ?1 AND shape = ?2 AND final_at < ?3 "

#define ANOTHER_ROW "EXISTS (SELECT 1 FROM results n WHERE n.subject = ?1 AND "
#define SOUND_NAMESAKE ANOTHER_ROW R_SPEAKS_FOR_N "AND n.outcome = 'ok' "

/* A stale row stays while it holds down another of its variant: one that it supersedes, or one that
 * its failure may discredit. */
static uint64_t prune_case(Store *store, int64_t subject, const char *shape, int64_t final_at) {
  Result winner = {0};
  sql_winner(store, subject, shape, &winner);
  const SqlValue *values = SQL_VALUES(SQL_INTEGER(subject), SQL_TEXT(shape), SQL_INTEGER(final_at),
                                      SQL_TEXT(winner.variant));
  uint64_t superseded =
      sql_run(store,
              DELETE_BEFORE_FINAL "AND outcome = 'ok' AND " ANOTHER_ROW N_SPEAKS_FOR_R
                                  "AND n.shape = ?2 AND n.saved_at > r.saved_at)",
              SQL_VALUES(values[0], values[1], values[2]));
  const char *stale =
      DELETE_BEFORE_FINAL "AND variant != ?4 AND " OTHER_RECIPE "AND NOT CASE outcome WHEN 'ok' "
                          "THEN " SOUND_NAMESAKE "AND n.shape = ?2 AND n.saved_at < r.saved_at) "
                          "ELSE " SOUND_NAMESAKE ") END";
  return superseded + sql_run(store, stale, values);
}

static uint64_t prune_results(Store *store) {
  /* Sorting makes SQLite finish reading before the loop deletes. */
  sqlite3_stmt *cases = sql_query(
      store,
      "SELECT subject, shape, max(1, max(open_final_at)) FROM results GROUP BY 1, 2 ORDER BY 3",
      NULL);
  uint64_t count = 0;
  while (sql_next(store, cases)) {
    count += prune_case(store, sqlite3_column_int64(cases, 0), sql_text(cases, 1),
                        sqlite3_column_int64(cases, 2));
  }
  return count;
}

/* Runs `removal` with the rowid of each row of `select` that fails its checksum. */
static uint64_t prune_damaged(Store *store, const char *select, int rowid_column,
                              bool (*is_sound)(Store *store, sqlite3_stmt *row),
                              const char *removal) {
  uint64_t count = 0;
  sqlite3_stmt *rows = sql_query(store, select, NULL);
  while (sql_next(store, rows)) {
    if (!is_sound(store, rows)) {
      count += sql_run(store, removal,
                       SQL_VALUES(SQL_INTEGER(sqlite3_column_int64(rows, rowid_column))));
    }
  }
  return count;
}

static void prune(Store *store, Tally *tally) {
  tally->results = prune_results(store);
  tally->searches = sql_run(store, "DELETE FROM searches AS r WHERE " OTHER_RECIPE, NULL);
  tally->damaged_builds = prune_damaged(store, SELECT_BUILDS, BUILD_ROW, sql_build_is_sound,
                                        "DELETE FROM builds WHERE rowid = ?");
  tally->damaged_builds += prune_damaged(store, SELECT_KERNELS, KERNEL_ROW, sql_kernel_is_sound,
                                         "DELETE FROM kernels WHERE rowid = ?");
  tally->builds =
      tally->damaged_builds +
      sql_run(store,
              "DELETE FROM builds WHERE recipe != recipe_of(operation) AND "
              "(operation, problem, variant) NOT IN (SELECT operation, problem, variant "
              "FROM results JOIN subjects ON id = subject WHERE outcome = 'ok')",
              NULL);
  sql_run(store, "DELETE FROM code WHERE hash NOT IN (SELECT code FROM builds)", NULL);
  sql_run(store,
          "DELETE FROM subjects WHERE id NOT IN "
          "(SELECT subject FROM results UNION SELECT subject FROM searches)",
          NULL);
}

gft_status store_prune(Store *store, RecipeLookup *recipe_of, bool dry_run, Tally *tally,
                       gft_error *error) {
  sql_begin_writing(store);
  if (!sql_failed(store)) {
    sql_check(store, sqlite3_create_function(store->connection, "recipe_of", 1, SQLITE_UTF8,
                                             (void *)&recipe_of, call_lookup, NULL, NULL));
  }
  sql_run(store, "SAVEPOINT before", NULL);
  prune(store, tally);
  if (dry_run) {
    sql_run(store, "ROLLBACK TO before", NULL);
  }
  TRY(sql_end(store, error));
  if (!dry_run) {
    sql_run(store, "VACUUM", NULL);
  }
  return sql_status(store, error);
}
