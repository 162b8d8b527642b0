/* Results and searches, and the queries that find winners among them. */
#include "db/results.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const OUTCOME_NAMES[] = {"ok", "unbuilt", "wrong", "fault", "hang"};

/* The Standing of the row `r`. A variant that would not build at one shape, perhaps for want of
 * memory, is not held against it at another. */
#define STANDING                                                                                   \
  "CASE WHEN r.outcome != 'ok' THEN 3 "                                                            \
  "WHEN EXISTS (SELECT 1 FROM results n WHERE n.subject = r.subject AND " N_SPEAKS_FOR_R           \
  "  AND n.shape = r.shape AND n.saved_at > r.saved_at) THEN 1 "                                   \
  "WHEN EXISTS (SELECT 1 FROM results n WHERE n.subject = r.subject AND n.variant = r.variant "    \
  "  AND n.shape != r.shape AND n.outcome NOT IN ('ok', 'unbuilt') "                               \
  "  AND (n.measured_at > r.measured_at OR (n.source = r.source AND n.compiler = r.compiler))) "   \
  "THEN 2 ELSE 0 END"

/* The results of subject ?1 at shape ?2, as read_result takes them. */
#define SELECT_RESULTS                                                                             \
  "SELECT shape, variant, source, compiler, recipe, outcome, detail, seconds, spread, samples, "   \
  "registers, spill_bytes, sm_mhz, memory_mhz, throttle_reasons, measured_at, final_at, "          \
  "pinned, " STANDING                                                                              \
  " AS standing, open_final_at FROM results r WHERE subject = ?1 AND shape = ?2 "

#define FASTEST_CURRENT "AND standing = 0 ORDER BY seconds LIMIT 1"
#define FASTEST_BELOW "AND seconds < ?4 " FASTEST_CURRENT

enum {
  COLUMN_VARIANT = 1,
  COLUMN_OPEN_FINAL_AT = 19
};

#define SUBJECT_VALUES(subject)                                                                    \
  SQL_VALUES(SQL_TEXT((subject)->model.name), SQL_INTEGER((subject)->model.capability),            \
             SQL_INTEGER((subject)->model.sm_count), SQL_TEXT((subject)->operation),               \
             SQL_TEXT((subject)->problem))

const char *outcome_name(Outcome outcome) {
  return OUTCOME_NAMES[outcome];
}

bool result_serves_pins(const Result *result, const char *pins) {
  return result->final_at != 0 && result->standing == STANDING_CURRENT &&
         settings_keep(result->variant, pins);
}

static Outcome outcome_from_name(const char *name) {
  for (size_t i = 0; i < COUNT_OF(OUTCOME_NAMES); i++) {
    if (strcmp(name, OUTCOME_NAMES[i]) == 0) {
      return (Outcome)i;
    }
  }
  return OUTCOME_FAULT;
}

int64_t sql_subject(Store *store, const Subject *subject) {
  return sql_integer(store,
                     "SELECT id FROM subjects WHERE model = ? AND capability = ? AND sm_count = ? "
                     "AND operation = ? AND problem = ?",
                     SUBJECT_VALUES(subject));
}

static int64_t add_subject(Store *store, const Subject *subject) {
  sql_run(store,
          "INSERT OR IGNORE INTO subjects (model, capability, sm_count, operation, problem) "
          "VALUES (?, ?, ?, ?, ?)",
          SUBJECT_VALUES(subject));
  return sql_subject(store, subject);
}

/* A variant's `saved_at` and `measured_at` grow even if the clock steps back, or another machine's
 * ran ahead. A result that is saved again with the final it already had does not make that final an
 * open one. */
static void save_result(Store *store, int64_t subject, const Result *result) {
  sql_run(
      store,
      "INSERT INTO results (subject, variant, shape, source, compiler, recipe, outcome, detail, "
      "  seconds, spread, samples, registers, spill_bytes, sm_mhz, memory_mhz, throttle_reasons, "
      "  measured_at, pinned, final_at, open_final_at, saved_at) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ifnull(?9, 0), ifnull(?10, 0), ?11, ?12, ?13, ?14, "
      "  ?15, ?16, max(?17, (SELECT ifnull(max(measured_at), 0) + 1 FROM results "
      "  WHERE subject = ?1 AND variant = ?2 AND measured_at > ?20)), "
      "  ?18, ?19, ?19 * (NOT ?18), max(?20, (SELECT ifnull(max(saved_at), 0) + 1 "
      "  FROM results WHERE subject = ?1 AND variant = ?2 AND shape = ?3))) "
      "ON CONFLICT (subject, variant, shape, source, compiler) DO UPDATE SET recipe = ?6, "
      "  outcome = ?7, detail = ?8, seconds = excluded.seconds, spread = excluded.spread, "
      "  samples = ?11, registers = ?12, spill_bytes = ?13, sm_mhz = ?14, memory_mhz = ?15, "
      "  throttle_reasons = ?16, measured_at = excluded.measured_at, "
      "  pinned = pinned AND ?18, "
      "  final_at = max(final_at, ?19), saved_at = excluded.saved_at, "
      "  open_final_at = CASE WHEN ?19 > final_at AND NOT ?18 THEN ?19 ELSE open_final_at END",
      SQL_VALUES(SQL_INTEGER(subject), SQL_TEXT(result->variant), SQL_TEXT(result->shape),
                 SQL_TEXT(result->source.hex), SQL_TEXT(result->compiler),
                 SQL_TEXT(result->recipe.hex), SQL_TEXT(outcome_name(result->outcome)),
                 SQL_TEXT(result->detail), SQL_REAL(result->seconds), SQL_REAL(result->spread),
                 SQL_INTEGER(result->samples), SQL_INTEGER(result->registers),
                 SQL_INTEGER(result->spill_bytes), SQL_INTEGER(result->sm_mhz),
                 SQL_INTEGER(result->memory_mhz), SQL_INTEGER(result->throttle_reasons),
                 SQL_INTEGER(result->measured_at), SQL_INTEGER(result->pinned),
                 SQL_INTEGER(result->final_at), SQL_INTEGER(time_of_day())));
}

gft_status store_save_results(Store *store, const Subject *subject, const Result *results,
                              size_t count, gft_error *error) {
  sql_begin_writing(store);
  int64_t id = add_subject(store, subject);
  for (size_t i = 0; i < count; i++) {
    save_result(store, id, &results[i]);
  }
  return sql_end(store, error);
}

gft_status store_next_final(Store *store, const Subject *subject, const char *shape,
                            int64_t *final_at, gft_error *error) {
  sql_begin_reading(store);
  int64_t id = sql_subject(store, subject);
  int64_t after_all = sql_integer(
      store,
      "SELECT max(final_at) + 1 FROM results WHERE subject = ? AND shape = ? AND final_at > 0",
      SQL_VALUES(SQL_INTEGER(id), SQL_TEXT(shape)));
  int64_t now = time_of_day();
  *final_at = after_all > now ? after_all : now;
  return sql_end(store, error);
}

static void read_result(sqlite3_stmt *row, Result *result) {
  int column = 0;
  *result = (Result){0};
  string_copy(result->shape, sizeof result->shape, sql_text(row, column++));
  string_copy(result->variant, sizeof result->variant, sql_text(row, column++));
  string_copy(result->source.hex, sizeof result->source.hex, sql_text(row, column++));
  string_copy(result->compiler, sizeof result->compiler, sql_text(row, column++));
  string_copy(result->recipe.hex, sizeof result->recipe.hex, sql_text(row, column++));
  result->outcome = outcome_from_name(sql_text(row, column++));
  string_copy(result->detail, sizeof result->detail, sql_text(row, column++));
  result->seconds = sqlite3_column_double(row, column++);
  result->spread = sqlite3_column_double(row, column++);
  result->samples = (uint32_t)sqlite3_column_int64(row, column++);
  result->registers = (uint32_t)sqlite3_column_int64(row, column++);
  result->spill_bytes = (uint32_t)sqlite3_column_int64(row, column++);
  result->sm_mhz = (uint32_t)sqlite3_column_int64(row, column++);
  result->memory_mhz = (uint32_t)sqlite3_column_int64(row, column++);
  result->throttle_reasons = (uint64_t)sqlite3_column_int64(row, column++);
  result->measured_at = sqlite3_column_int64(row, column++);
  result->final_at = sqlite3_column_int64(row, column++);
  result->pinned = sqlite3_column_int(row, column++) != 0;
  result->standing = (Standing)sqlite3_column_int(row, column);
}

/* Reads the next row of a query on SELECT_RESULTS, if it has one. */
static bool read_next(Store *store, sqlite3_stmt *query, Result *result) {
  bool found = sql_next(store, query);
  if (found) {
    read_result(query, result);
  }
  return found;
}

/* What a pinned search measured in place of a winner, if it did and that is sound. Such a search
 * covers too little of the space to choose another. */
static bool read_stand_in(Store *store, const SqlValue *place, const char *winner, Result *result) {
  const char *query =
      SELECT_RESULTS "AND " SPEAKS_FOR("variant", "?3") "AND pinned = 1 " FASTEST_CURRENT;
  const SqlValue *values = SQL_VALUES(place[0], place[1], SQL_TEXT(winner));
  return read_next(store, sql_query(store, query, values), result);
}

/* While a final stands, only finalists compete, because a final may run under sustained load; and
 * the queries walk an index, so their time does not grow with the number of results. Once its
 * winner is out, the final counts for nothing: the finalists that are left may be mere baselines.
 */
bool sql_winner(Store *store, int64_t subject, const char *shape, Result *winner) {
  const SqlValue *place = SQL_VALUES(SQL_INTEGER(subject), SQL_TEXT(shape));
  sqlite3_stmt *final = sql_query(store,
                                  SELECT_RESULTS "AND pinned = 0 AND open_final_at > 0 "
                                                 "ORDER BY open_final_at DESC, seconds LIMIT 1",
                                  place);
  Result best;
  if (!read_next(store, final, &best)) {
    return false;
  }
  bool stands = best.standing == STANDING_CURRENT ||
                (best.standing == STANDING_SUPERSEDED &&
                 read_stand_in(store, place, sql_text(final, COLUMN_VARIANT), &best));
  int64_t held_at = stands ? sqlite3_column_int64(final, COLUMN_OPEN_FINAL_AT) : 0;
  const char *open = SELECT_RESULTS "AND pinned = 0 " FASTEST_CURRENT;
  if (!stands && !read_next(store, sql_query(store, open, place), &best)) {
    return false;
  }
  const char *faster = stands ? SELECT_RESULTS "AND final_at > 0 AND final_at > ?3 " FASTEST_BELOW
                              : SELECT_RESULTS FASTEST_BELOW;
  read_next(store,
            sql_query(store, faster,
                      SQL_VALUES(place[0], place[1], SQL_INTEGER(held_at), SQL_REAL(best.seconds))),
            &best);
  *winner = best;
  return !sql_failed(store);
}

/* The fastest current finalist that keeps `pins`. */
static bool pinned_winner(Store *store, int64_t subject, const char *shape, const char *pins,
                          Result *winner) {
  sqlite3_stmt *rows = sql_query(store, SELECT_RESULTS "AND final_at > 0 ORDER BY seconds",
                                 SQL_VALUES(SQL_INTEGER(subject), SQL_TEXT(shape)));
  for (Result result; read_next(store, rows, &result);) {
    if (result_serves_pins(&result, pins)) {
      *winner = result;
      return true;
    }
  }
  return false;
}

/* The winner, for `pins` unless they are NULL, at the nearest of a query's shapes that has one. */
static bool nearest_winner(Store *store, int64_t subject, sqlite3_stmt *shapes, const char *shape,
                           const char *pins, Result *winner) {
  double nearest = INFINITY;
  while (sql_next(store, shapes)) {
    const char *other = sql_text(shapes, 0);
    double distance = shape_distance(shape, other);
    if (distance < nearest && (pins != NULL ? pinned_winner(store, subject, other, pins, winner)
                                            : sql_winner(store, subject, other, winner))) {
      nearest = distance;
    }
  }
  return nearest < INFINITY;
}

gft_status store_winner(Store *store, const Subject *subject, const char *shape, Result *winner,
                        bool *found, gft_error *error) {
  sql_begin_reading(store);
  int64_t id = sql_subject(store, subject);
  const char *shapes = "SELECT DISTINCT shape FROM results WHERE subject = ? AND pinned = 0";
  *found = sql_winner(store, id, shape, winner) ||
           nearest_winner(store, id, sql_query(store, shapes, SQL_VALUES(SQL_INTEGER(id))), shape,
                          NULL, winner);
  return sql_end(store, error);
}

gft_status store_pinned_winner(Store *store, const Subject *subject, const char *shape,
                               const char *pins, Result *winner, bool *found, gft_error *error) {
  sql_begin_reading(store);
  int64_t id = sql_subject(store, subject);
  sqlite3_stmt *shapes =
      sql_query(store, "SELECT DISTINCT shape FROM searches WHERE subject = ? AND pins = ?",
                SQL_VALUES(SQL_INTEGER(id), SQL_TEXT(pins)));
  *found = nearest_winner(store, id, shapes, shape, pins, winner);
  return sql_end(store, error);
}

gft_status store_results(Store *store, const Subject *subject, const char *shape, Results *results,
                         gft_error *error) {
  sql_begin_reading(store);
  int64_t id = sql_subject(store, subject);
  Result result;
  bool won = sql_winner(store, id, shape, &result);
  sqlite3_stmt *rows = sql_query(
      store,
      SELECT_RESULTS "ORDER BY standing, variant = ?3 DESC, seconds * CASE WHEN final_at >= "
                     "(SELECT max(1, max(open_final_at)) FROM results WHERE subject = ?1 AND "
                     "shape = ?2) THEN 0.9 ELSE 1 END, variant, source, compiler",
      SQL_VALUES(SQL_INTEGER(id), SQL_TEXT(shape), SQL_TEXT(won ? result.variant : "")));
  Text items = {0};
  for (Result row; read_next(store, rows, &row);) {
    text_append(&items, &row, sizeof row);
  }
  sql_check(store, items.failed ? SQLITE_NOMEM : SQLITE_OK);
  if (sql_failed(store)) {
    text_free(&items);
  }
  *results = (Results){.items = (Result *)items.data, .count = items.length / sizeof(Result)};
  return sql_end(store, error);
}

#define SEARCH_VALUES(subject, search)                                                             \
  SQL_INTEGER(subject), SQL_TEXT((search)->shape), SQL_TEXT((search)->pins),                       \
      SQL_TEXT((search)->recipe), SQL_TEXT((search)->compiler), SQL_REAL((search)->budget_seconds)

gft_status store_save_search(Store *store, const Subject *subject, const Search *search,
                             gft_error *error) {
  sql_begin_writing(store);
  int64_t id = add_subject(store, subject);
  sql_run(store,
          "INSERT INTO searches (subject, shape, pins, recipe, compiler, budget_seconds, saved_at) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
          "ON CONFLICT (subject, shape, pins, recipe, compiler) "
          "DO UPDATE SET budget_seconds = max(budget_seconds, ?6), saved_at = ?7",
          SQL_VALUES(SEARCH_VALUES(id, search), SQL_INTEGER(time_of_day())));
  return sql_end(store, error);
}

gft_status store_has_search(Store *store, const Subject *subject, const Search *search, bool *found,
                            gft_error *error) {
  sql_begin_reading(store);
  int64_t id = sql_subject(store, subject);
  *found = sql_integer(store,
                       "SELECT 1 FROM searches WHERE subject = ? AND shape = ? AND pins = ? "
                       "AND recipe = ? AND compiler = ? AND budget_seconds >= ?",
                       SQL_VALUES(SEARCH_VALUES(id, search))) != 0;
  return sql_end(store, error);
}
