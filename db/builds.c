/* Compiled code. Nothing is handed out unless its bytes and its description match their hashes. */
#include "db/builds.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

/* The `checksum` column, from the columns before it. */
static Digest checksum(Store *store, const char *const columns[BUILD_CHECKSUM]) {
  Text text = {0};
  for (int i = 0; i < BUILD_CHECKSUM; i++) {
    text_printf(&text, "%s\n", columns[i]);
  }
  sql_check(store, text.failed ? SQLITE_NOMEM : SQLITE_OK);
  Digest digest = sha256_digest(text_string(&text), text.length);
  text_free(&text);
  return digest;
}

static void write_entries(const Entries *entries, Text *text) {
  for (size_t i = 0; i < entries->count; i++) {
    const Entry *entry = &entries->items[i];
    text_printf(text, "%s %u %u %u %u\n", entry->name, entry->block, entry->shared_bytes,
                entry->registers, entry->spill_bytes);
  }
}

static uint32_t read_number(const char **cursor) {
  char *end = NULL;
  uint32_t number = (uint32_t)strtoul(*cursor, &end, 10);
  *cursor = end;
  return number;
}

static bool read_entries(const char *text, Entries *entries) {
  *entries = (Entries){0};
  for (; *text != '\0'; text++) {
    size_t length = strcspn(text, " ");
    if (entries->count == MAX_ENTRIES || length >= ENTRY_NAME_CAPACITY) {
      return false;
    }
    Entry *entry = &entries->items[entries->count++];
    memcpy(entry->name, text, length);
    text += length;
    entry->block = read_number(&text);
    entry->shared_bytes = read_number(&text);
    entry->registers = read_number(&text);
    entry->spill_bytes = read_number(&text);
    if (*text != '\n') {
      return false;
    }
  }
  return true;
}

gft_status store_save_build(Store *store, const BuildKey *key, const Build *build,
                            gft_error *error) {
  const Text *code = &build->image.code;
  Digest hash = sha256_digest(text_string(code), code->length);
  Text entries = {0};
  write_entries(&build->image.entries, &entries);
  const char *const columns[] = {key->operation,    key->problem,      key->variant,
                                 key->architecture, build->recipe.hex, build->source.hex,
                                 build->compiler,   hash.hex,          text_string(&entries)};

  sql_begin_writing(store);
  sql_check(store, entries.failed ? SQLITE_NOMEM : SQLITE_OK);
  Digest sum = checksum(store, columns);
  sql_run(store,
          "INSERT INTO code (hash, bytes) VALUES (?1, ?2) "
          "ON CONFLICT (hash) DO UPDATE SET bytes = ?2 WHERE bytes != ?2",
          SQL_VALUES(SQL_TEXT(hash.hex), SQL_BLOB(code->data, code->length)));
  sql_run(store,
          "INSERT OR REPLACE INTO builds (operation, problem, variant, architecture, recipe, "
          "source, compiler, code, entries, checksum, saved_at) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, "
          "max(?11, (SELECT ifnull(max(saved_at), 0) + 1 FROM builds "
          "WHERE (operation, problem, variant, architecture) = (?1, ?2, ?3, ?4))))",
          SQL_VALUES(SQL_TEXT(columns[0]), SQL_TEXT(columns[1]), SQL_TEXT(columns[2]),
                     SQL_TEXT(columns[3]), SQL_TEXT(columns[4]), SQL_TEXT(columns[5]),
                     SQL_TEXT(columns[6]), SQL_TEXT(columns[7]), SQL_TEXT(columns[8]),
                     SQL_TEXT(sum.hex), SQL_INTEGER(time_of_day())));
  gft_status status = sql_end(store, error);
  text_free(&entries);
  return status;
}

bool sql_build_is_sound(Store *store, sqlite3_stmt *row) {
  const char *columns[BUILD_CHECKSUM];
  for (int i = 0; i < BUILD_CHECKSUM; i++) {
    columns[i] = sql_text(row, i);
  }
  const void *bytes = sqlite3_column_blob(row, BUILD_BYTES);
  if (bytes == NULL) {
    return false;
  }
  Digest sum = checksum(store, columns);
  Digest hash = sha256_digest(bytes, (size_t)sqlite3_column_bytes(row, BUILD_BYTES));
  return strcmp(sum.hex, sql_text(row, BUILD_CHECKSUM)) == 0 &&
         strcmp(hash.hex, columns[BUILD_CODE]) == 0;
}

bool sql_read_build(Store *store, sqlite3_stmt *row, Build *build) {
  *build = (Build){0};
  if (!sql_build_is_sound(store, row) ||
      !read_entries(sql_text(row, BUILD_ENTRIES), &build->image.entries)) {
    return false;
  }
  string_copy(build->recipe.hex, sizeof build->recipe.hex, sql_text(row, BUILD_RECIPE));
  string_copy(build->source.hex, sizeof build->source.hex, sql_text(row, BUILD_SOURCE));
  string_copy(build->compiler, sizeof build->compiler, sql_text(row, BUILD_COMPILER));
  const void *bytes = sqlite3_column_blob(row, BUILD_BYTES);
  text_append(&build->image.code, bytes, (size_t)sqlite3_column_bytes(row, BUILD_BYTES));
  return sql_check(store, build->image.code.failed ? SQLITE_NOMEM : SQLITE_OK);
}

gft_status store_load_build(Store *store, const BuildKey *key, Build *build, bool *found,
                            gft_error *error) {
  sql_begin_reading(store);
  sqlite3_stmt *row = sql_query(
      store,
      SELECT_BUILDS "WHERE operation = ? AND problem = ? AND variant = ? AND architecture = ?",
      SQL_VALUES(SQL_TEXT(key->operation), SQL_TEXT(key->problem), SQL_TEXT(key->variant),
                 SQL_TEXT(key->architecture)));
  *build = (Build){0};
  *found = sql_next(store, row) && sql_read_build(store, row, build);
  gft_status status = sql_end(store, error);
  if (status != GFT_OK) {
    text_free(&build->image.code);
    *found = false;
  }
  return status;
}
