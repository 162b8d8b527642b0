/* The database under faults: full disks, damage, strangers' files, permissions, kills, crowds. */
#include "db/upkeep.h"
#include "tests/support/results.h"

#include "base/random.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char SHAPE[] = "size=1024";

enum {
  PAGE_BYTES = 4096
};

static Text contents(const char *path) {
  Text text = {0};
  ASSERT_OK(text_read_file(&text, path, &test_error));
  return text;
}

static void assert_untouched(const char *path, Text before) {
  Text after = contents(path);
  assert_int_equal(after.length, before.length);
  assert_memory_equal(after.data, before.data, before.length);
  text_free(&after);
  text_free(&before);
}

/* A file with one winner and its build. */
static const char *tuned_file(const char *name) {
  const char *path = test_path(name);
  Store *store = test_store(path, STORE_WRITE);
  test_save(store, test_finalist("v=a", 1, 10, false));
  test_save_build(store, "the compiled code");
  store_close(store);
  return path;
}

static void expect_sound(void *context, const BuildKey *key, const Build *build, bool sound) {
  (void)context, (void)key, (void)build;
  assert_true(sound);
}

/* Checks the whole file, and returns how many results it has. */
static size_t count_sound_results(const char *path) {
  Store *store = test_store(path, STORE_READ);
  ASSERT_OK(store_check(store, &(Inspector){.build = expect_sound}, &test_error));
  Results results;
  ASSERT_OK(store_results(store, &TEST_SUBJECT, SHAPE, &results, &test_error));
  free(results.items);
  store_close(store);
  return results.count;
}

static bool has_build(Store *store) {
  Build build;
  bool found = false;
  ASSERT_OK(store_load_build(store, &TEST_BUILD_KEY, &build, &found, &test_error));
  if (found) {
    assert_string_equal(build.image.code.data, "the compiled code");
    assert_int_equal(build.image.entries.items[0].block, 256);
  }
  text_free(&build.image.code);
  return found;
}

static gft_status save_numbered(Store *store, unsigned writer, unsigned number) {
  Result result = test_result("", 2);
  snprintf(result.variant, sizeof result.variant, "writer=%u,number=%u", writer, number);
  return store_save_results(store, &TEST_SUBJECT, &result, 1, &test_error);
}

static void only_a_save_creates_the_file(void **state) {
  (void)state;
  const char *path = test_path("new/folder/lazy.db");
  Store *reader = test_store(path, STORE_READ);
  Store *server = test_store(path, STORE_SERVE);
  assert_winner(server, SHAPE, NULL);
  assert_int_not_equal(access(test_path("new"), F_OK), 0);
  test_save(server, test_finalist("v=a", 1, 10, false));
  assert_winner(reader, SHAPE, "v=a");
  store_close(reader);
  store_close(server);
}

static void assert_default_path(const char *expected) {
  Store *store = test_store(NULL, STORE_READ);
  assert_string_equal(store_path(store), expected);
  store_close(store);
}

static void the_environment_names_the_file(void **state) {
  (void)state;
  setenv("GFTUNE_DB", test_path("named.db"), 1);
  setenv("XDG_DATA_HOME", test_path("data"), 1);
  setenv("HOME", test_path("home"), 1);
  assert_default_path(test_path("named.db"));
  setenv("GFTUNE_DB", "", 1);
  assert_default_path(test_path("data/gftune/gftune.db"));
  setenv("XDG_DATA_HOME", "relative", 1);
  assert_default_path(test_path("home/.local/share/gftune/gftune.db"));
  unsetenv("HOME");
  Store *store = NULL;
  ASSERT_REFUSED(store_open(&store, NULL, STORE_WRITE, &test_error), GFT_ERROR_DATABASE, "HOME");
}

static void assert_refused_untouched(const char *path, const char *reason) {
  Text before = contents(path);
  for (StoreAccess mode = STORE_SERVE; mode <= STORE_WRITE; mode++) {
    Store *store = NULL;
    ASSERT_REFUSED(store_open(&store, path, mode, &test_error), GFT_ERROR_DATABASE, reason);
  }
  assert_untouched(path, before);
}

static void foreign_and_newer_files_are_left_untouched(void **state) {
  (void)state;
  const char *foreign = test_path("foreign.db");
  test_sql(foreign, "PRAGMA journal_mode = WAL; CREATE TABLE results (name)");
  assert_refused_untouched(foreign, "another program's");
  assert_int_not_equal(access(test_path("foreign.db-wal"), F_OK), 0);

  const char *newer = tuned_file("newer.db");
  Store *open_meanwhile = test_store(newer, STORE_WRITE);
  test_sql(newer, "PRAGMA user_version = 2");
  assert_refused_untouched(newer, "upgrade gftune");
  ASSERT_REFUSED(save_numbered(open_meanwhile, 0, 0), GFT_ERROR_DATABASE, "upgrade gftune");
  store_close(open_meanwhile);
}

/* Commands refuse it, plans go on without it, and nobody writes to it. */
static void assert_damaged(const char *path) {
  Text before = contents(path);
  Store *store = NULL;
  ASSERT_REFUSED(store_open(&store, path, STORE_READ, &test_error), GFT_ERROR_DATABASE, "damaged");
  ASSERT_REFUSED(store_open(&store, path, STORE_WRITE, &test_error), GFT_ERROR_DATABASE, "damaged");
  store = test_store(path, STORE_SERVE);
  assert_winner(store, SHAPE, NULL);
  ASSERT_CONTAINS(store_trouble(store), "damaged");
  assert_int_equal(save_numbered(store, 0, 0), GFT_ERROR_DATABASE);
  store_close(store);
  assert_untouched(path, before);
}

static void truncation_is_detected(void **state) {
  (void)state;
  Text whole = contents(tuned_file("whole.db"));
  const size_t lengths[] = {
      1, 50, 100, PAGE_BYTES, whole.length / 2, whole.length - PAGE_BYTES, whole.length - 1};
  for (size_t i = 0; i < COUNT_OF(lengths); i++) {
    assert_damaged(test_file("truncated.db", whole.data, lengths[i]));
  }
  text_free(&whole);
  assert_damaged(test_file("notes.txt", "a user's notes\n", strlen("a user's notes\n")));
}

static void nobody_is_told_to_remove_what_never_was_a_database(void **state) {
  (void)state;
  Store *store = NULL;
  ASSERT_REFUSED(store_open(&store, test_text_file("data", "mine"), STORE_WRITE, &test_error),
                 GFT_ERROR_DATABASE, "is not a database");
  assert_null(strstr(test_error.message, "remove"));
}

/* None of these is in the way of the save itself. */
static void plans_write_into_no_damaged_file(void **state) {
  (void)state;
  const char *const harms[] = {
      "DELETE FROM subjects",
      "PRAGMA writable_schema = ON; UPDATE sqlite_schema "
      "SET sql = replace(sql, 'shape, seconds', 'shape, samples') WHERE name = 'finalists'"};
  for (size_t i = 0; i < COUNT_OF(harms); i++) {
    const char *path = tuned_file("harmed.db");
    test_sql(path, harms[i]);
    Text before = contents(path);
    Store *store = test_store(path, STORE_SERVE);
    ASSERT_REFUSED(save_numbered(store, 0, 0), GFT_ERROR_DATABASE, "damaged");
    store_close(store);
    assert_untouched(path, before);
    unlink(path);
  }
}

static sqlite3 *hold_lock(const char *path, const char *script) {
  sqlite3 *holder = NULL;
  assert_int_equal(sqlite3_open(path, &holder), SQLITE_OK);
  assert_int_equal(sqlite3_exec(holder, script, NULL, NULL, NULL), SQLITE_OK);
  return holder;
}

/* A wait for each of these reads and saves would outlast the alarm many times over. */
static void plans_give_up_on_a_lock_once_and_their_saves_never_wait(void **state) {
  (void)state;
  const char *path = tuned_file("locked.db");
  alarm(60);
  Store *store = test_store(path, STORE_SERVE);
  sqlite3 *reader = hold_lock(path, "BEGIN; SELECT count(*) FROM results");
  for (unsigned i = 0; i < 50; i++) {
    ASSERT_REFUSED(save_numbered(store, 0, i), GFT_ERROR_DATABASE, "locked");
    assert_winner(store, SHAPE, "v=a");
  }
  sqlite3_close(reader);

  sqlite3 *writer = hold_lock(path, "BEGIN EXCLUSIVE");
  for (unsigned i = 0; i < 50; i++) {
    assert_winner(store, SHAPE, NULL);
  }
  ASSERT_CONTAINS(store_trouble(store), "locked");
  Text definition = {0};
  bool found = false;
  ASSERT_REFUSED(store_load_kernel(store, "kernel:mine", &definition, &found, &test_error),
                 GFT_ERROR_DATABASE, "locked");
  sqlite3_close(writer);
  assert_winner(store, SHAPE, "v=a");
  store_close(store);
  alarm(0);
}

static void any_ruined_page_is_detected_and_plans_go_on(void **state) {
  (void)state;
  const char *path = tuned_file("pages.db");
  Random random = {1};
  Text bytes = contents(path);
  for (size_t at = 0, length = bytes.length; at < length; at += PAGE_BYTES) {
    text_free(&bytes);
    bytes = contents(path);
    random_fill(&random, bytes.data + at, PAGE_BYTES);
    const char *ruined = test_file("ruined.db", bytes.data, bytes.length);
    Store *store = NULL;
    ASSERT_REFUSED(store_open(&store, ruined, STORE_READ, &test_error), GFT_ERROR_DATABASE,
                   "damaged");
    store = test_store(ruined, STORE_SERVE);
    (void)has_build(store);
    store_close(store);
  }
  text_free(&bytes);
}

static void damaged_code_is_not_found_and_saving_mends_it(void **state) {
  (void)state;
  const char *const harms[] = {"UPDATE code SET bytes = substr(bytes, 1, 5)",
                               "UPDATE code SET bytes = CAST('the compiled c0de' AS BLOB)",
                               "UPDATE code SET bytes = x''", "DELETE FROM code",
                               "UPDATE builds SET entries = replace(entries, '256', '512')"};
  const char *path = tuned_file("code.db");
  Store *store = test_store(path, STORE_SERVE);
  for (size_t i = 0; i < COUNT_OF(harms); i++) {
    test_sql(path, harms[i]);
    assert_false(has_build(store));
    test_save_build(store, "the compiled code");
    assert_true(has_build(store));
  }
  store_close(store);
}

/* A limit on file size stands in for the disk's end. */
static void a_full_disk_is_an_error_and_loses_nothing(void **state) {
  (void)state;
  const char *path = tuned_file("full.db");
  Store *store = test_store(path, STORE_WRITE);
  struct stat file;
  struct rlimit usual;
  assert_int_equal(stat(path, &file) | getrlimit(RLIMIT_FSIZE, &usual), 0);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)file.st_size, usual.rlim_max});
  unsigned saved = 0;
  gft_status status = GFT_OK;
  while (saved < 1000 && (status = save_numbered(store, 0, saved)) == GFT_OK) {
    saved++;
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  ASSERT_REFUSED(status, GFT_ERROR_DATABASE, "free some space");
  assert_int_equal(count_sound_results(path), 1 + saved);
  ASSERT_OK(save_numbered(store, 0, saved));
  store_close(store);
}

static void assert_serves_only(const char *path) {
  Text before = contents(path);
  Store *store = NULL;
  ASSERT_REFUSED(store_open(&store, path, STORE_WRITE, &test_error), GFT_ERROR_DATABASE,
                 "permissions");
  store = test_store(path, STORE_SERVE);
  assert_winner(store, SHAPE, "v=a");
  assert_true(has_build(store));
  ASSERT_REFUSED(save_numbered(store, 0, 0), GFT_ERROR_DATABASE, "permissions");
  store_close(store);
  assert_untouched(path, before);
}

/* Permissions do not bind root, so root does this test as another user. */
static void a_read_only_database_serves(void **state) {
  (void)state;
  const uid_t user = getuid();
  const uid_t nobody = 65534;
  const char *fixed_file = tuned_file("open/fixed.db");
  const char *fixed_folder = tuned_file("closed/open.db");
  assert_int_equal(chmod(test_path(""), 0755) | chmod(fixed_file, 0444) |
                       chmod(test_path("open"), 0777) | chmod(fixed_folder, 0666) |
                       chmod(test_path("closed"), 0555),
                   0);
  if (user == 0 && setresuid(nobody, nobody, 0) != 0) {
    skip();
  }
  assert_serves_only(fixed_file);
  assert_serves_only(fixed_folder);
  assert_int_equal(setresuid(user, user, user) | chmod(test_path("closed"), 0755), 0);
}

/* A process that saves results one by one, and writes a byte to `receipts` for each. */
static pid_t start_writer(const char *path, unsigned writer, unsigned count, int receipts) {
  pid_t child = fork();
  if (child != 0) {
    return child;
  }
  Store *store = NULL;
  bool ok = store_open(&store, path, STORE_WRITE, NULL) == GFT_OK;
  for (unsigned i = 0; ok && i < count; i++) {
    ok = save_numbered(store, writer, i) == GFT_OK && (receipts < 0 || write(receipts, "", 1) == 1);
  }
  _exit(ok ? 0 : 1);
}

static void eight_writers_share_a_new_file(void **state) {
  (void)state;
  const char *path = test_path("crowd/shared.db");
  pid_t writers[8];
  for (unsigned i = 0; i < COUNT_OF(writers); i++) {
    writers[i] = start_writer(path, i, 10, -1);
  }
  for (size_t i = 0; i < COUNT_OF(writers); i++) {
    int status = -1;
    waitpid(writers[i], &status, 0);
    assert_int_equal(status, 0);
  }
  assert_int_equal(count_sound_results(path), 80);
}

static void killed_writers_lose_nothing_that_they_saved(void **state) {
  (void)state;
  const char *path = test_path("killed.db");
  Random random = {2};
  size_t count = 0;
  for (unsigned i = 0; i < 100; i++) {
    int receipts[2];
    assert_int_equal(pipe(receipts), 0);
    pid_t writer = start_writer(path, i, 1000, receipts[1]);
    usleep((useconds_t)(random_next(&random) % 15000));
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
    close(receipts[1]);
    char bytes[1000];
    size_t promised = count + (size_t)read(receipts[0], bytes, sizeof bytes);
    close(receipts[0]);
    count = count_sound_results(path);
    assert_in_range(count, promised, promised + 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_a_save_creates_the_file),
      cmocka_unit_test(the_environment_names_the_file),
      cmocka_unit_test(foreign_and_newer_files_are_left_untouched),
      cmocka_unit_test(truncation_is_detected),
      cmocka_unit_test(nobody_is_told_to_remove_what_never_was_a_database),
      cmocka_unit_test(plans_write_into_no_damaged_file),
      cmocka_unit_test(plans_give_up_on_a_lock_once_and_their_saves_never_wait),
      cmocka_unit_test(any_ruined_page_is_detected_and_plans_go_on),
      cmocka_unit_test(damaged_code_is_not_found_and_saving_mends_it),
      cmocka_unit_test(a_full_disk_is_an_error_and_loses_nothing),
      cmocka_unit_test(eight_writers_share_a_new_file),
      cmocka_unit_test(killed_writers_lose_nothing_that_they_saved),
      cmocka_unit_test(a_read_only_database_serves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
