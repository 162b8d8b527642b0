/* The inside of a store, and its statements. A transaction remembers its first failure and
 * then does nothing more, so callers check once, at its end. */
#ifndef DB_SQL_H
#define DB_SQL_H

#include "db/store.h"

#include <sqlite3.h>

struct Store {
  sqlite3 *connection; /* NULL until there is a file */
  Text path;
  StoreAccess access;
  bool checked;     /* the whole file has been found sound */
  double patience;  /* the seconds that STORE_SERVE may still wait for locks */
  double waited_at; /* when it last did */
  bool writing;     /* of the present transaction, like the next four */
  bool empty;       /* there are no tables to read, so every query gives no rows */
  bool refused;     /* the file is another program's, or of a newer format */
  Text queries;     /* the pointers that sql_query has given out */
  gft_error failure;
  gft_error trouble; /* see store_trouble */
};

/* A value for a statement's parameter. Users' text reaches SQL in no other way. */
typedef struct SqlValue {
  int type; /* SQLITE_TEXT and so on; 0 ends a list */
  const void *bytes;
  size_t length;
  int64_t integer;
  double real;
} SqlValue;

/* Text and bytes must last as long as the statement. NULL text is empty. */
#define SQL_TEXT(value) ((SqlValue){.type = SQLITE_TEXT, .bytes = (value)})
#define SQL_BLOB(value, count)                                                                     \
  ((SqlValue){.type = SQLITE_BLOB, .bytes = (value), .length = (count)})
#define SQL_INTEGER(value) ((SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((SqlValue){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})

/* Whether the transaction has failed. */
bool sql_failed(const Store *store);

/* The same as a status. */
gft_status sql_status(const Store *store, gft_error *error);

/* Fails the transaction, unless `code` is one of SQLite's successes. Returns whether it is. */
bool sql_check(Store *store, int code);

/* Prepares a query, which lasts until the transaction ends. `values` may be NULL. */
sqlite3_stmt *sql_query(Store *store, const char *sql, const SqlValue *values);

/* Releases them all, as sql_end does. */
void sql_release_queries(Store *store);

/* Moves to a query's next row, if it has one. */
bool sql_next(Store *store, sqlite3_stmt *query);

/* Runs a statement and returns how many rows it changed. */
uint64_t sql_run(Store *store, const char *sql, const SqlValue *values);

/* The first value that a query gives, or 0 if it gives none. */
int64_t sql_integer(Store *store, const char *sql, const SqlValue *values);

/* A column's text, which is never NULL and lasts until the next row. */
const char *sql_text(sqlite3_stmt *query, int column);

/* Checks every page, index and reference, and fails the transaction if it finds damage. */
void sql_check_file(Store *store);

#endif
