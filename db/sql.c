#include "db/sql.h"

bool sql_failed(const Store *store) {
  return store->failure.status != GFT_OK;
}

gft_status sql_status(const Store *store, gft_error *error) {
  if (sql_failed(store) && error != NULL) {
    *error = store->failure;
  }
  return store->failure.status;
}

/* What a user can do about one of SQLite's primary result codes. */
static const char *cure(int code) {
  switch (code) {
  case SQLITE_FULL:
  case SQLITE_IOERR:
    return "free some space on its disk, or name another file with --db or GFTUNE_DB";
  case SQLITE_BUSY:
    return "wait for the program that holds it, and try again";
  case SQLITE_READONLY:
  case SQLITE_CANTOPEN:
  case SQLITE_PERM:
    return "check the permissions of the file and its folder, or name another file with --db or "
           "GFTUNE_DB";
  default:
    return "it is damaged, so restore it from a copy, or move it aside and tune again";
  }
}

bool sql_check(Store *store, int code) {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
    return true;
  }
  if (sql_failed(store)) {
    return false;
  }
  if (code == SQLITE_NOMEM) {
    (void)FAIL_MEMORY(&store->failure);
    return false;
  }
  bool described = store->connection != NULL && sqlite3_errcode(store->connection) == code;
  error_set(&store->failure, GFT_ERROR_DATABASE, "cannot %s the database %s (%s): %s",
            store->writing ? "write" : "read", text_string(&store->path),
            described ? sqlite3_errmsg(store->connection) : sqlite3_errstr(code), cure(code));
  return false;
}

static int bind_value(sqlite3_stmt *query, int index, const SqlValue *value) {
  const void *bytes = value->bytes != NULL ? value->bytes : "";
  switch (value->type) {
  case SQLITE_TEXT:
    return sqlite3_bind_text(query, index, bytes, -1, SQLITE_STATIC);
  case SQLITE_BLOB:
    return sqlite3_bind_blob64(query, index, bytes, value->length, SQLITE_STATIC);
  case SQLITE_INTEGER:
    return sqlite3_bind_int64(query, index, value->integer);
  default:
    return sqlite3_bind_double(query, index, value->real);
  }
}

static sqlite3_stmt *prepare(Store *store, const char *sql, const SqlValue *values) {
  sqlite3_stmt *query = NULL;
  if (store->empty || sql_failed(store) ||
      !sql_check(store, sqlite3_prepare_v2(store->connection, sql, -1, &query, NULL))) {
    return NULL;
  }
  for (int i = 0; values != NULL && values[i].type != 0; i++) {
    sql_check(store, bind_value(query, i + 1, &values[i]));
  }
  return query;
}

sqlite3_stmt *sql_query(Store *store, const char *sql, const SqlValue *values) {
  sqlite3_stmt *query = prepare(store, sql, values);
  text_append(&store->queries, (const void *)&query, sizeof(sqlite3_stmt *));
  if (!sql_check(store, store->queries.failed ? SQLITE_NOMEM : SQLITE_OK)) {
    sqlite3_finalize(query);
    return NULL;
  }
  return query;
}

void sql_release_queries(Store *store) {
  sqlite3_stmt **queries = (sqlite3_stmt **)store->queries.data;
  for (size_t i = 0; i < store->queries.length / sizeof(sqlite3_stmt *); i++) {
    sqlite3_finalize(queries[i]);
  }
  text_free(&store->queries);
}

bool sql_next(Store *store, sqlite3_stmt *query) {
  if (query == NULL || sql_failed(store)) {
    return false;
  }
  int code = sqlite3_step(query);
  return sql_check(store, code) && code == SQLITE_ROW;
}

uint64_t sql_run(Store *store, const char *sql, const SqlValue *values) {
  sqlite3_stmt *statement = prepare(store, sql, values);
  sql_next(store, statement);
  bool ran = statement != NULL && !sql_failed(store);
  sqlite3_finalize(statement);
  return ran ? (uint64_t)sqlite3_changes(store->connection) : 0;
}

int64_t sql_integer(Store *store, const char *sql, const SqlValue *values) {
  sqlite3_stmt *query = prepare(store, sql, values);
  int64_t value = sql_next(store, query) ? sqlite3_column_int64(query, 0) : 0;
  sqlite3_finalize(query);
  return value;
}

const char *sql_text(sqlite3_stmt *query, int column) {
  const unsigned char *text = sqlite3_column_text(query, column);
  return text != NULL ? (const char *)text : "";
}

void sql_check_file(Store *store) {
  const char *faults =
      "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok' UNION ALL "
      "SELECT 1 FROM (SELECT subject FROM results UNION SELECT subject FROM searches) "
      "WHERE subject NOT IN (SELECT id FROM subjects)";
  if (sql_integer(store, faults, NULL) != 0) {
    sql_check(store, SQLITE_CORRUPT);
  }
  store->checked = !sql_failed(store);
}
