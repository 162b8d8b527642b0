/* The definitions of users' own kernels. They are code, so they too have a checksum. */
#include "db/kernels.h"

#include "base/clock.h"

#include <string.h>

static Digest checksum(const char *definition) {
  return sha256_digest(definition, strlen(definition));
}

bool sql_kernel_is_sound(Store *store, sqlite3_stmt *row) {
  (void)store;
  Digest sum = checksum(sql_text(row, KERNEL_DEFINITION));
  return strcmp(sum.hex, sql_text(row, KERNEL_CHECKSUM)) == 0;
}

gft_status store_save_kernel(Store *store, const char *name, const char *definition,
                             gft_error *error) {
  Digest sum = checksum(definition);
  sql_begin_writing(store);
  sql_run(store,
          "INSERT OR REPLACE INTO kernels (name, definition, checksum, saved_at) "
          "VALUES (?1, ?2, ?3, "
          "max(?4, (SELECT ifnull(max(saved_at), 0) + 1 FROM kernels WHERE name = ?1)))",
          SQL_VALUES(SQL_TEXT(name), SQL_TEXT(definition), SQL_TEXT(sum.hex),
                     SQL_INTEGER(time_of_day())));
  return sql_end(store, error);
}

gft_status store_load_kernel(Store *store, const char *name, Text *definition, bool *found,
                             gft_error *error) {
  sql_begin_reading(store);
  sqlite3_stmt *row = sql_query(store, SELECT_KERNELS "WHERE name = ?", SQL_VALUES(SQL_TEXT(name)));
  *found = sql_next(store, row) && sql_kernel_is_sound(store, row);
  if (*found) {
    text_printf(definition, "%s", sql_text(row, KERNEL_DEFINITION));
  }
  /* No plan can go on without its kernel, so even STORE_SERVE says why it could not look. */
  gft_status status = sql_status(store, error);
  TRY(sql_end(store, error));
  TRY(status);
  return text_check(definition, error);
}
