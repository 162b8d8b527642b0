/* Merging and pruning. */
#include "db/upkeep.h"
#include "tests/support/results.h"

#include <stdlib.h>

static const char SHAPE[] = "size=1024";

static void assert_tally(Tally tally, uint64_t results, uint64_t searches, uint64_t builds) {
  assert_int_equal(tally.results, results);
  assert_int_equal(tally.searches, searches);
  assert_int_equal(tally.builds, builds);
}

static Tally merge(Store *store, Store *source) {
  Tally tally;
  ASSERT_OK(store_merge(store, source, &tally, &test_error));
  return tally;
}

static void save_search(Store *store) {
  Search search = {SHAPE, "", "recipe", "compiler", 10};
  ASSERT_OK(store_save_search(store, &TEST_SUBJECT, &search, &test_error));
}

static void merging_twice_changes_nothing(void **state) {
  (void)state;
  Store *source = test_store(":memory:", STORE_WRITE);
  test_save(source, test_finalist("v=a", 1, 10, false));
  test_save(source, test_result("v=b", 2));
  save_search(source);
  test_save_build(source, "code");

  const char *path = test_path("fleet.db");
  Store *fleet = test_store(path, STORE_WRITE);
  Subject other = {{.name = "Other Card", .capability = 80, .sm_count = 108}, "mul", "field=gf128"};
  Result result = test_result("v=other", 0.5);
  ASSERT_OK(store_save_results(fleet, &other, &result, 1, &test_error));
  assert_tally(merge(fleet, source), 2, 1, 1);
  assert_winner(fleet, SHAPE, "v=a");

  Text before = {0};
  Text after = {0};
  ASSERT_OK(text_read_file(&before, path, &test_error));
  assert_tally(merge(fleet, source), 0, 0, 0);
  Store *itself = test_store(path, STORE_READ);
  assert_tally(merge(fleet, itself), 0, 0, 0);
  ASSERT_OK(text_read_file(&after, path, &test_error));
  assert_int_equal(after.length, before.length);
  assert_memory_equal(after.data, before.data, before.length);
  text_free(&before);
  text_free(&after);
  store_close(itself);
  store_close(fleet);
  store_close(source);
}

static void the_order_of_merges_does_not_matter(void **state) {
  (void)state;
  Store *machines[] = {test_store(":memory:", STORE_WRITE), test_store(":memory:", STORE_WRITE)};
  test_save(machines[0], test_finalist("v=a", 1, 10, false));
  test_save(machines[0], test_finalist("v=b", 2, 10, false));
  test_save(machines[0], test_finalist("v=c", 3, 10, false));
  Result wrong = test_result("v=a", 0);
  wrong.outcome = OUTCOME_WRONG;
  test_save(machines[1], wrong);
  test_save(machines[1], test_finalist("v=b", 2.5, 0, true));
  for (int first = 0; first < 2; first++) {
    Store *fleet = test_store(":memory:", STORE_WRITE);
    merge(fleet, machines[first]);
    merge(fleet, machines[1 - first]);
    Result winner;
    bool found = false;
    ASSERT_OK(store_winner(fleet, &TEST_SUBJECT, SHAPE, &winner, &found, &test_error));
    assert_string_equal(winner.variant, "v=b");
    assert_true(found && winner.seconds == 2.5);
    store_close(fleet);
  }
  store_close(machines[0]);
  store_close(machines[1]);
}

static void a_merge_mends_damaged_code_and_never_spreads_it(void **state) {
  (void)state;
  Store *damaged = test_store(test_path("damaged.db"), STORE_WRITE);
  Store *sound = test_store(":memory:", STORE_WRITE);
  test_save_build(damaged, "code");
  merge(sound, damaged);
  test_sql(store_path(damaged), "UPDATE code SET bytes = x'00'");
  Tally tally = merge(sound, damaged);
  assert_tally(tally, 0, 0, 0);
  assert_int_equal(tally.damaged_builds, 1);
  assert_tally(merge(damaged, sound), 0, 0, 1);
  assert_int_equal(merge(sound, damaged).damaged_builds, 0);
  store_close(damaged);
  store_close(sound);
}

static const char *same_recipe(const char *operation) {
  (void)operation;
  return "recipe";
}

static const char *new_recipe(const char *operation) {
  (void)operation;
  return "new recipe";
}

static const char *no_recipe(const char *operation) {
  (void)operation;
  return NULL;
}

static Tally prune(Store *store, RecipeLookup *recipe_of, bool dry_run) {
  Tally tally;
  ASSERT_OK(store_prune(store, recipe_of, dry_run, &tally, &test_error));
  assert_winner(store, SHAPE, "v=a");
  return tally;
}

static void pruning_changes_no_winner(void **state) {
  (void)state;
  Store *store = test_store(test_path("pruned.db"), STORE_WRITE);
  Result superseded = test_finalist("v=a", 1, 5, false);
  superseded.source = (Digest){"old source"};
  test_save(store, superseded);
  test_save(store, test_finalist("v=a", 3, 20, true));
  test_save(store, test_finalist("v=champion", 4, 10, false));
  test_save(store, test_finalist("v=discredited", 2, 10, false));
  test_save(store, test_result("v=slow", 9));
  Result failure = test_result("v=discredited", 0);
  failure.outcome = OUTCOME_WRONG;
  string_copy(failure.shape, sizeof failure.shape, "size=1");
  test_save(store, failure);
  string_copy(failure.variant, sizeof failure.variant, "v=broken");
  test_save(store, failure);
  save_search(store);
  test_save_build(store, "code");

  assert_tally(prune(store, new_recipe, true), 3, 1, 0);
  assert_tally(prune(store, same_recipe, false), 1, 0, 0);
  assert_tally(prune(store, no_recipe, false), 0, 0, 0);
  assert_tally(prune(store, new_recipe, false), 2, 1, 0);
  test_sql(store_path(store), "UPDATE code SET bytes = x'00'");
  assert_tally(prune(store, new_recipe, false), 0, 0, 1);
  store_close(store);
}

static void pruning_does_not_revive_a_shorter_name(void **state) {
  (void)state;
  Store *store = test_store(test_path("renamed.db"), STORE_WRITE);
  test_save(store, test_finalist("v=b", 1, 10, false));
  test_save(store, test_finalist("v=a", 2, 10, false));
  test_save(store, test_result("v=b,new=1", 9));
  test_save(store, test_result("v=c", 3));
  test_save(store, test_result("v=c,new=1", 9));
  assert_tally(prune(store, same_recipe, false), 1, 0, 0);
  assert_tally(prune(store, new_recipe, false), 1, 0, 0);
  store_close(store);
}

static void pruning_keeps_what_stands_in_for_a_winner(void **state) {
  (void)state;
  Store *store = test_store(test_path("stand-in.db"), STORE_WRITE);
  test_save(store, test_finalist("v=b", 2, 10, false));
  test_save(store, test_finalist("v=c", 2.1, 10, false));
  test_save(store, test_finalist("v=b,new=1", 3, 0, true));
  test_save(store, test_finalist("v=a", 2.5, 20, true));
  assert_tally(prune(store, new_recipe, false), 0, 0, 0);
  store_close(store);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(merging_twice_changes_nothing),
      cmocka_unit_test(the_order_of_merges_does_not_matter),
      cmocka_unit_test(a_merge_mends_damaged_code_and_never_spreads_it),
      cmocka_unit_test(pruning_changes_no_winner),
      cmocka_unit_test(pruning_does_not_revive_a_shorter_name),
      cmocka_unit_test(pruning_keeps_what_stands_in_for_a_winner),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
