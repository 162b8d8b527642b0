/* `gftune db`, as a user runs it. */
#include "tests/support/command.h"
#include "tests/support/results.h"

#include <sqlite3.h>
#include <unistd.h>

#define DB(path, ...) GFTUNE("db", __VA_ARGS__, "--db", path)

static const char HOSTILE[] = "=1+1,\"x\"\x1b[2J'; DROP TABLE results";

/* Results of `mul` under a recipe that is not this build's. */
static const char *tuned_file(const char *name) {
  Store *store = test_store(test_path(name), STORE_WRITE);
  test_save(store, test_finalist("clmul=clmad,reduce=fold", 1.25e-3, 10, false));
  test_save(store, test_result("clmul=clmad,reduce=barrett", 2e-3));
  test_save(store, test_finalist("clmul=imad", 30e-3, 0, true));
  test_save(store, test_finalist("clmul=lop3", 40e-3, 0, true));
  Result failure = test_result("clmul=bitslice", 0);
  failure.outcome = OUTCOME_FAULT;
  string_copy(failure.detail, sizeof failure.detail, HOSTILE);
  test_save(store, failure);
  test_save_build(store, "code");
  store_close(store);
  return test_path(name);
}

static void list_and_show_put_the_best_first(void **state) {
  (void)state;
  const char *path = tuned_file("shown.db");
  ASSERT_CONTAINS(assert_exit(DB(path, "list"), 0).out, "5  1.250 ms  clmul=clmad,reduce=fold");
  const char *shown = assert_exit(DB(path, "show", "mul", "--gpu", "test c"), 0).out;
  ASSERT_CONTAINS(strstr(shown, "winner"), "2.000 ms");
  ASSERT_CONTAINS(strstr(shown, "30.00 ms"), "fault");
  ASSERT_CONTAINS(assert_exit(DB(path, "show", "--top", "2"), 0).out, "and 3 more");
  CommandResult none = assert_exit(DB(path, "list", "--field", "gf8", "--json"), 0);
  assert_string_equal(none.out, "[]\n");
  ASSERT_CONTAINS(none.err, "holds no such results");
}

static void stored_text_stays_text(void **state) {
  (void)state;
  const char *path = tuned_file("hostile.db");
  assert_null(strchr(assert_exit(DB(path, "show"), 0).out, '\x1b'));
  ASSERT_CONTAINS(assert_exit(DB(path, "export"), 0).out,
                  "\"=1+1,\\\"x\\\"\\u001b[2J'; DROP TABLE results\"");
  const char *csv = assert_exit(DB(path, "export", "--format", "csv"), 0).out;
  ASSERT_CONTAINS(csv, "model,capability,sm_count,operation,problem,shape,variant,winner,");
  ASSERT_CONTAINS(csv, "\"clmul=clmad,reduce=fold\",true,ok,,0.00125,");
  ASSERT_CONTAINS(csv, ",fault,\"'=1+1,\"\"x\"\"");
}

static void a_shipped_file_has_winners_and_the_best_baselines(void **state) {
  (void)state;
  const char *path = tuned_file("shipped.db");
  ASSERT_CONTAINS(assert_exit(DB(path, "export", "--format", "shipped"), 0).out,
                  "case\tmul\tfield=gf128\tsize=1024\n1250000\t0\t0\t0\tclmul=clmad,reduce=fold\n"
                  "30000000\t0\t0\t0\tclmul=imad\n");
  const char *whole = assert_exit(DB(path, "export", "--format=shipped", "--whole=mul"), 0).out;
  ASSERT_CONTAINS(whole, "barrett");
  assert_null(strstr(whole, "bitslice"));
}

static void a_merge_vets_its_files_first_and_repeats_harmlessly(void **state) {
  (void)state;
  const char *source = tuned_file("source.db");
  const char *fleet = test_path("fleet.db");
  assert_command_fails(DB(fleet, "merge", source, test_path("absent.db")), 1, "No such file");
  assert_command_fails(DB(fleet, "merge", source, test_file("notes", "notes", 5)), 1, "database");
  assert_int_not_equal(access(fleet, F_OK), 0);
  ASSERT_CONTAINS(assert_exit(DB(fleet, "merge", source), 0).out,
                  "results 5, searches 0, builds 1");
  ASSERT_CONTAINS(assert_exit(DB(fleet, "merge", source), 0).out,
                  "results 0, searches 0, builds 0");
}

static void check_says_what_is_stale_and_prune_removes_it(void **state) {
  (void)state;
  const char *path = tuned_file("stale.db");
  const char *report = assert_exit(DB(path, "check"), 0).out;
  ASSERT_CONTAINS(report, "4 of 5 results came from another generator or template");
  ASSERT_CONTAINS(report, "is sound");
  test_sql(path, "UPDATE code SET bytes = x'00'");
  ASSERT_CONTAINS(assert_exit(DB(path, "check", "--json"), 1).out, "fails its checksum");
  ASSERT_CONTAINS(assert_exit(DB(path, "prune", "--dry-run"), 0).out, "would remove: results 4");
  ASSERT_CONTAINS(assert_exit(DB(path, "prune"), 0).out, "removed: results 4");
  ASSERT_CONTAINS(assert_exit(DB(path, "check"), 0).out, "so did the winner: tune again");
}

static void a_damaged_kernel_is_found_and_pruned(void **state) {
  (void)state;
  const char *path = test_path("kernels.db");
  Store *store = test_store(path, STORE_WRITE);
  ASSERT_OK(store_save_kernel(store, "kernel:sound", "text", &test_error));
  ASSERT_OK(store_save_kernel(store, "kernel:harmed", "text", &test_error));
  store_close(store);
  test_sql(path, "UPDATE kernels SET definition = 'tExt' WHERE name = 'kernel:harmed'");
  const char *report = assert_exit(DB(path, "check"), 1).out;
  ASSERT_CONTAINS(report, "kernel:harmed");
  assert_null(strstr(report, "kernel:sound"));
  ASSERT_CONTAINS(assert_exit(DB(path, "prune"), 0).out, "among them: 1");
  assert_exit(DB(path, "check"), 0);
}

static void a_command_says_that_it_waits_for_a_lock(void **state) {
  (void)state;
  const char *path = tuned_file("locked.db");
  sqlite3 *holder = NULL;
  assert_int_equal(sqlite3_open(path, &holder), SQLITE_OK);
  assert_int_equal(sqlite3_exec(holder, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
  Process process = command_start(ARGUMENTS("db", "list", "--db", path));
  command_await_message(process);
  sqlite3_close(holder);
  ASSERT_CONTAINS(assert_exit(command_finish(process), 0).err, "has locked the database");
}

static void bad_usage_is_explained(void **state) {
  (void)state;
  const char *path = tuned_file("usage.db");
  assert_command_fails(GFTUNE("db"), 2, "list, show, export, merge, prune or check");
  assert_command_fails(DB(path, "drop"), 2, "unknown action 'drop'");
  assert_command_fails(DB(path, "show", "mull"), 2, "mulchain");
  assert_command_fails(DB(path, "prune", "--field", "gf8"), 2, "does not take --field");
  assert_command_fails(DB(path, "prune", "mul"), 2, "takes no operands");
  assert_command_fails(DB(path, "merge"), 2, "needs the databases");
  assert_command_fails(DB(path, "export", "--format", "xml"), 2, "json, csv or shipped");
  assert_command_fails(DB(path, "export", "-o", path), 2, "the database itself");
  assert_command_fails(DB(test_path("mistyped.db"), "check"), 1, "No such file");
  assert_command_fails(DB(test_path("mistyped.db"), "export"), 1, "No such file");
  assert_command_fails(DB(path, "export", "--whole=mul"), 2, "is for --format shipped");
  assert_command_fails(DB(path, "export", "--format=shipped", "--whole=mul,dott"), 2, "'dott'");
  assert_command_fails(DB(path, "export", "--format=shipped", "--gpu=H200"), 1, "nothing to ship");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(list_and_show_put_the_best_first),
      cmocka_unit_test(stored_text_stays_text),
      cmocka_unit_test(a_shipped_file_has_winners_and_the_best_baselines),
      cmocka_unit_test(a_merge_vets_its_files_first_and_repeats_harmlessly),
      cmocka_unit_test(check_says_what_is_stale_and_prune_removes_it),
      cmocka_unit_test(a_damaged_kernel_is_found_and_pruned),
      cmocka_unit_test(a_command_says_that_it_waits_for_a_lock),
      cmocka_unit_test(bad_usage_is_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
