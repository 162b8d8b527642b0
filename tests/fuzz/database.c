/* What is read back from storage: shipped measurements, builds, rows and kernels' definitions. */
#include "db/connection.h"
#include "db/shipped.h"
#include "db/upkeep.h"
#include "runtime/ops/own/own.h"
#include "tests/fuzz/target.h"

#include <stdlib.h>
#include <string.h>

static const Subject SUBJECT = {
    {.name = "NVIDIA H200", .capability = 90, .sm_count = 132}, "mul", "field=gf128"};
static const BuildKey KEY = {"mul", "field=gf128", "items=1", "sm_90"};
static const char SHAPE[] = "size=1024";

static Results read_shipped(const char *text) {
  Results results;
  PROMISE(shipped_results(text, SUBJECT.operation, SUBJECT.problem, SHAPE, &results, &fuzz_error) ==
          GFT_OK);
  return results;
}

/* The variants that are read survive being written and read again. */
static void fuzz_shipped(const char *text, size_t length) {
  (void)length;
  Model model;
  PROMISE(!shipped_model(text, &model) || strlen(model.name) < sizeof model.name);
  Results results = read_shipped(text);
  Text written = {0};
  shipped_write_case(&written, &SUBJECT, SHAPE);
  for (size_t i = 0; i < results.count; i++) {
    Result result = results.items[i];
    result.seconds = 1;
    result.spread = 0;
    shipped_write_result(&written, &result);
  }
  Results again = read_shipped(text_string(&written));
  PROMISE(again.count == results.count);
  for (size_t i = 0; i < results.count; i++) {
    PROMISE(strcmp(again.items[i].variant, results.items[i].variant) == 0);
  }
  free(again.items);
  free(results.items);
  text_free(&written);
}

const FuzzTarget SHIPPED_TARGET = {
    "shipped",
    fuzz_shipped,
    SEEDS("model\tNVIDIA H200\t90\t132\n# A comment.\n"
          "case\tmul\tfield=gf128\tsize=4096\n750000\t12\t32\t0\tclmul=clmad,items=2\r\n"
          "760000\t9\t40\t8\tclmul=imad\ncase\tmul\tfield=gf128\tsize=1\n1"),
};

static Store *open_memory(void) {
  Store *store = NULL;
  PROMISE(store_open(&store, ":memory:", STORE_WRITE, &fuzz_error) == GFT_OK);
  return store;
}

static void save_build(Store *store, Entries entries) {
  Build build = {.image.entries = entries};
  text_printf(&build.image.code, "code");
  PROMISE(store_save_build(store, &KEY, &build, &fuzz_error) == GFT_OK);
  text_free(&build.image.code);
}

/* A checksum guards the parser, so the text gets to it as the names of a saved build's entries. */
static void fuzz_entries(const char *text, size_t length) {
  static Store *store;
  if (store == NULL) {
    store = open_memory();
  }
  Entries entries = {0};
  for (size_t at = 0; at < length && entries.count < MAX_ENTRIES;) {
    char *name = entries.items[entries.count++].name;
    string_copy(name, ENTRY_NAME_CAPACITY, text + at);
    at += strlen(name) + (text[at + strlen(name)] == '\0');
  }
  save_build(store, entries);
  Build build;
  bool found = false;
  PROMISE(store_load_build(store, &KEY, &build, &found, &fuzz_error) == GFT_OK);
  PROMISE(found || strpbrk(text, " \n") != NULL || strlen(text) < length);
  for (size_t i = 0; found && i < build.image.entries.count; i++) {
    PROMISE(i < MAX_ENTRIES && strlen(build.image.entries.items[i].name) < ENTRY_NAME_CAPACITY);
  }
  text_free(&build.image.code);
}

const FuzzTarget ENTRIES_TARGET = {
    "entries",
    fuzz_entries,
    SEEDS("mul", "dot 256 128 32 0\ntotal", "a 1 2 3 4\nb 1 2 3 4\nc -1 99999999999 3\n"),
};

static void fill_store(Store *store) {
  Result results[2] = {{.variant = "items=1", .seconds = 1, .final_at = 1},
                       {.variant = "items=2", .seconds = 2}};
  for (size_t i = 0; i < COUNT_OF(results); i++) {
    string_copy(results[i].shape, SHAPE_CAPACITY, SHAPE);
  }
  Search search = {.shape = SHAPE, .pins = "items=1", .recipe = "", .compiler = ""};
  PROMISE(store_save_results(store, &SUBJECT, results, COUNT_OF(results), &fuzz_error) == GFT_OK);
  PROMISE(store_save_search(store, &SUBJECT, &search, &fuzz_error) == GFT_OK);
  save_build(store, (Entries){.items = {{.name = "mul"}}, .count = 1});
}

/* A line's first letter picks one of the schema's columns, and the rest is its first row's value.
 */
static void overwrite_column(Store *store, const char *line) {
  sql_begin_writing(store);
  sqlite3_stmt *statement =
      sql_query(store,
                "SELECT printf('UPDATE %s SET %s = ? WHERE rowid = 1', tables.name, columns.name) "
                "FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns "
                "WHERE tables.type = 'table' LIMIT 1 OFFSET ?",
                SQL_VALUES(SQL_INTEGER(line[0] - 'A')));
  if (sql_next(store, statement)) {
    sql_run(store, sql_text(statement, 0), SQL_VALUES(SQL_TEXT(line + 1)));
  }
  sqlite3_reset(statement);
  (void)sql_end(store, NULL); /* the schema refuses some values */
}

static void expect_verdict(gft_status status) {
  PROMISE(status == GFT_OK || (status == GFT_ERROR_DATABASE && fuzz_error.message[0] != '\0'));
}

static void read_every_case(Store *store) {
  StoredCases cases = {0};
  expect_verdict(store_cases(store, &cases, &fuzz_error));
  for (size_t i = 0; i < cases.count; i++) {
    const StoredCase *stored = &cases.items[i];
    Results results = {0};
    expect_verdict(store_results(store, &stored->subject, stored->shape, &results, &fuzz_error));
    for (size_t j = 0; j < results.count; j++) {
      PROMISE(outcome_name(results.items[j].outcome) != NULL);
    }
    free(results.items);
  }
  stored_cases_free(&cases);
}

/* Whatever its columns hold, a database can be read and merged, or is called damaged. */
static void fuzz_rows(const char *text, size_t length) {
  (void)length;
  const char *lines[6];
  fuzz_lines(text, lines, COUNT_OF(lines));
  Store *store = open_memory();
  fill_store(store);
  for (size_t i = 0; i < COUNT_OF(lines) && lines[i][0] != '\0'; i++) {
    overwrite_column(store, lines[i]);
  }
  read_every_case(store);
  Result winner;
  Build build;
  bool found = false;
  expect_verdict(store_winner(store, &SUBJECT, SHAPE, &winner, &found, &fuzz_error));
  expect_verdict(store_load_build(store, &KEY, &build, &found, &fuzz_error));
  text_free(&build.image.code);
  Store *merged = open_memory();
  Tally tally;
  expect_verdict(store_merge(merged, store, &tally, &fuzz_error));
  read_every_case(merged);
  store_close(merged);
  store_close(store);
}

const FuzzTarget ROWS_TARGET = {
    "rows",
    fuzz_rows,
    SEEDS("BAnother card\nC-1\nFfield=gf8", "Hitems=3\nIsize=x\nMcrashed\nO9e999", "G7",
          "jnot the code\nsmul 1 2\n"),
};

/* The manifest of a user's own kernel, as a database holds it. No Lua runs. */
static void fuzz_definition(const char *text, size_t length) {
  (void)length;
  OwnKernel *kernels = NULL;
  const Operation *operation = NULL;
  gft_status status = own_kernel_define(&kernels, text, &operation, &fuzz_error);
  expect_verdict(status);
  if (status == GFT_OK) {
    fuzz_request(operation, &operation->cases[0].options);
  }
  own_kernels_free(kernels);
}

const FuzzTarget DEFINITION_TARGET = {
    "definition",
    fuzz_definition,
    SEEDS("name=horner,script_bytes=9,field=gf128,size=16777216,check=33,check=237,"
          "buffer=out output element 1 0,buffer=in input u32 2 1,number=rounds 8\nreturn {}"),
};
