#include "tests/support/results.h"

#include <sqlite3.h>

const Subject TEST_SUBJECT = {
    {.name = "Test Card", .capability = 90, .sm_count = 132}, "mul", "field=gf128"};
const BuildKey TEST_BUILD_KEY = {"mul", "field=gf128", "v=a", "sm_90"};

Store *test_store(const char *path, StoreAccess access) {
  Store *store = NULL;
  ASSERT_OK(store_open(&store, path, access, &test_error));
  return store;
}

Result test_result(const char *variant, double seconds) {
  static int64_t clock = 0;
  Result result = {.shape = "size=1024",
                   .source = {"source"},
                   .compiler = "compiler",
                   .recipe = {"recipe"},
                   .seconds = seconds,
                   .measured_at = ++clock};
  string_copy(result.variant, sizeof result.variant, variant);
  return result;
}

Result test_finalist(const char *variant, double seconds, int64_t final_at, bool pinned) {
  Result result = test_result(variant, seconds);
  result.final_at = final_at;
  result.pinned = pinned;
  return result;
}

void test_save(Store *store, Result result) {
  ASSERT_OK(store_save_results(store, &TEST_SUBJECT, &result, 1, &test_error));
}

void test_save_build(Store *store, const char *code) {
  Build build = {.recipe = {"recipe"},
                 .source = {"source"},
                 .compiler = "compiler",
                 .image.entries = {{{"first", 256, 1024, 40, 8}, {"second", 32, 0, 16, 0}}, 2}};
  text_append(&build.image.code, code, strlen(code));
  ASSERT_OK(store_save_build(store, &TEST_BUILD_KEY, &build, &test_error));
  text_free(&build.image.code);
}

void assert_winner(Store *store, const char *shape, const char *variant) {
  Result winner;
  bool found = false;
  ASSERT_OK(store_winner(store, &TEST_SUBJECT, shape, &winner, &found, &test_error));
  assert_string_equal(found ? winner.variant : "none", variant != NULL ? variant : "none");
}

void test_sql(const char *path, const char *script) {
  sqlite3 *connection = NULL;
  assert_int_equal(sqlite3_open(path, &connection), SQLITE_OK);
  if (sqlite3_exec(connection, script, NULL, NULL, NULL) != SQLITE_OK) {
    fail_msg("%s", sqlite3_errmsg(connection));
  }
  sqlite3_close(connection);
}
