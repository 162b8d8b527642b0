/* What the store keeps, and which result it calls the winner. */
#include "tests/support/results.h"

#include <math.h>
#include <stdlib.h>

static const char SHAPE[] = "size=1024";

static int open_store(void **state) {
  *state = test_store(":memory:", STORE_SERVE);
  return 0;
}

static int close_store(void **state) {
  assert_null(store_trouble(*state));
  store_close(*state);
  return 0;
}

static Result at_shape(Result result, const char *shape) {
  string_copy(result.shape, sizeof result.shape, shape);
  return result;
}

static Result from_source(Result result, const char *source) {
  string_copy(result.source.hex, sizeof result.source.hex, source);
  return result;
}

static Result failing(Result result, Outcome outcome) {
  result.outcome = outcome;
  return result;
}

static Results results_of(Store *store) {
  Results results;
  ASSERT_OK(store_results(store, &TEST_SUBJECT, SHAPE, &results, &test_error));
  return results;
}

static void a_result_comes_back_whole(void **state) {
  static const Result SAVED = {"size=1024",
                               "v=a",
                               {"source"},
                               "NVRTC 13.4",
                               {"recipe"},
                               OUTCOME_WRONG,
                               "'); DROP TABLE results; --",
                               1.5e-3,
                               0.01,
                               9,
                               40,
                               8,
                               1980,
                               3201,
                               UINT64_MAX,
                               77,
                               78,
                               true,
                               STANDING_FAILED};
  test_save(*state, SAVED);
  Results results = results_of(*state);
  assert_int_equal(results.count, 1);
  const Result *read = results.items;
  assert_string_equal(read->compiler, SAVED.compiler);
  assert_string_equal(read->recipe.hex, SAVED.recipe.hex);
  assert_string_equal(read->detail, SAVED.detail);
  assert_true(read->seconds == SAVED.seconds && read->spread == SAVED.spread);
  assert_true(read->samples == 9 && read->registers == 40 && read->spill_bytes == 8);
  assert_true(read->sm_mhz == 1980 && read->memory_mhz == 3201);
  assert_true(read->throttle_reasons == UINT64_MAX && read->measured_at == 77);
  assert_true(read->final_at == 78 && read->pinned);
  assert_true(read->outcome == OUTCOME_WRONG && read->standing == STANDING_FAILED);
  free(results.items);
}

static void the_latest_final_outranks_lucky_and_older_times(void **state) {
  assert_winner(*state, SHAPE, NULL);
  test_save(*state, failing(test_result("v=broken", 0), OUTCOME_WRONG));
  test_save(*state, test_result("v=lucky", 2.9));
  assert_winner(*state, SHAPE, NULL);
  test_save(*state, test_finalist("v=old", 2.95, 10, false));
  test_save(*state, test_finalist("v=baseline", 30, 20, false));
  test_save(*state, test_finalist("v=second", 3.1, 20, false));
  test_save(*state, test_finalist("v=first", 3, 20, false));
  assert_winner(*state, SHAPE, "v=first");

  const char *const order[] = {"v=first", "v=second", "v=lucky", "v=old", "v=baseline", "v=broken"};
  Results results = results_of(*state);
  assert_int_equal(results.count, COUNT_OF(order));
  for (size_t i = 0; i < COUNT_OF(order); i++) {
    assert_string_equal(results.items[i].variant, order[i]);
  }
  free(results.items);
}

static void a_pinned_search_wins_only_by_being_faster(void **state) {
  test_save(*state, test_finalist("v=baseline", 9, 5, true));
  assert_winner(*state, SHAPE, NULL);
  test_save(*state, test_finalist("v=first", 3, 10, false));
  test_save(*state, test_finalist("v=second", 4, 10, false));
  test_save(*state, test_finalist("v=baseline", 9, 20, true));
  test_save(*state, test_finalist("v=second", 4, 30, true));
  test_save(*state, test_finalist("v=first", 3, 0, true));
  test_save(*state, test_finalist("v=cold", 1, 0, true));
  assert_winner(*state, SHAPE, "v=first");
  test_save(*state, test_finalist("v=baseline", 9, 20, false));
  assert_winner(*state, SHAPE, "v=first");
  test_save(*state, test_finalist("v=find", 2, 40, true));
  assert_winner(*state, SHAPE, "v=find");
}

static void pins_find_what_their_own_search_found(void **state) {
  test_save(*state, test_finalist("v=a,w=1", 1, 10, false));
  test_save(*state, test_finalist("v=b,w=1", 9, 20, true));
  test_save(*state, test_finalist("v=c,w=1", 8, 20, true));
  Search search = {SHAPE, "v=b|c", "recipe", "compiler", 1};
  ASSERT_OK(store_save_search(*state, &TEST_SUBJECT, &search, &test_error));
  Result winner;
  bool found = false;
  ASSERT_OK(
      store_pinned_winner(*state, &TEST_SUBJECT, "size=9", "v=b|c", &winner, &found, &test_error));
  assert_true(found);
  assert_string_equal(winner.variant, "v=c,w=1");
  ASSERT_OK(store_pinned_winner(*state, &TEST_SUBJECT, SHAPE, "v=b", &winner, &found, &test_error));
  assert_false(found);
}

static void a_new_source_takes_the_place_of_the_old(void **state) {
  test_save(*state, test_finalist("v=a", 1, 10, false));
  test_save(*state, test_finalist("v=b", 2, 10, false));
  test_save(*state, from_source(test_result("v=a", 5), "slower"));
  assert_winner(*state, SHAPE, "v=b");
  test_save(*state, from_source(failing(test_result("v=b", 0), OUTCOME_UNBUILT), "broken"));
  assert_winner(*state, SHAPE, "v=a");
  Results results = results_of(*state);
  assert_string_equal(results.items[0].source.hex, "slower");
  assert_int_equal(results.items[1].standing, STANDING_SUPERSEDED);
  free(results.items);
}

static void a_name_with_a_new_axis_takes_the_place_of_the_old(void **state) {
  test_save(*state, test_finalist("v=1", 1, 10, false));
  test_save(*state, test_finalist("v=2", 2, 10, false));
  test_save(*state, test_result("v=16", 9));
  assert_winner(*state, SHAPE, "v=1");
  test_save(*state, test_result("v=1,new=a", 5));
  assert_winner(*state, SHAPE, "v=2");
}

static void a_pinned_search_keeps_a_winner_whose_source_changed(void **state) {
  test_save(*state, test_finalist("v=a", 2, 10, false));
  test_save(*state, from_source(test_finalist("v=a", 3, 0, true), "surveyed"));
  assert_winner(*state, SHAPE, "v=a");
  test_save(*state, test_result("v=lucky", 1));
  test_save(*state, test_finalist("v=a,new=x", 3, 20, true));
  test_save(*state, test_finalist("v=slower", 4, 20, true));
  assert_winner(*state, SHAPE, "v=a,new=x");
  test_save(*state, test_finalist("v=faster", 2.5, 30, true));
  assert_winner(*state, SHAPE, "v=faster");
  test_save(*state, failing(test_finalist("v=a,new=x", 0, 0, true), OUTCOME_WRONG));
  assert_winner(*state, SHAPE, "v=lucky");
}

static void a_failure_at_any_shape_unseats_a_winner(void **state) {
  test_save(*state, test_finalist("v=a", 1, 10, false));
  test_save(*state, test_finalist("v=b", 2, 10, false));
  test_save(*state, test_result("v=c", 3));
  test_save(*state, test_finalist("v=baseline", 9, 20, true));
  test_save(*state, at_shape(failing(test_result("v=a", 0), OUTCOME_UNBUILT), "size=1"));
  assert_winner(*state, SHAPE, "v=a");
  test_save(*state, at_shape(failing(test_result("v=a", 0), OUTCOME_WRONG), "size=2"));
  assert_winner(*state, SHAPE, "v=b");
  test_save(*state, failing(test_result("v=b", 0), OUTCOME_FAULT));
  assert_winner(*state, SHAPE, "v=c");
  test_save(*state, from_source(test_finalist("v=a", 1, 30, false), "mended"));
  assert_winner(*state, SHAPE, "v=a");
}

static void a_baseline_does_not_inherit_the_final(void **state) {
  test_save(*state, test_finalist("v=a", 1, 10, false));
  test_save(*state, test_finalist("v=baseline", 9, 10, false));
  test_save(*state, test_result("v=b", 3));
  test_save(*state, from_source(test_finalist("v=a", 2, 0, true), "upgraded"));
  assert_winner(*state, SHAPE, "v=a");
  test_save(*state, at_shape(failing(test_result("v=a", 0), OUTCOME_HANG), "size=1"));
  assert_winner(*state, SHAPE, "v=b");
}

static void the_nearest_shape_with_a_winner_serves(void **state) {
  test_save(*state, at_shape(test_finalist("v=small", 1, 10, false), "size=16,lanes=1"));
  test_save(*state, at_shape(test_finalist("v=large", 1, 10, false), "size=65536,lanes=1"));
  test_save(*state, at_shape(test_finalist("v=wide", 1, 10, false), "size=4096,lanes=32"));
  test_save(*state, at_shape(failing(test_result("v=x", 0), OUTCOME_HANG), "size=4096,lanes=1"));
  test_save(*state, at_shape(test_result("v=unfinished", 1), "size=4096,lanes=1"));
  assert_winner(*state, "size=4096,lanes=1", "v=large");
  assert_winner(*state, "size=100,lanes=1", "v=small");
  assert_winner(*state, "size=16,lanes=32", "v=wide");
}

static void times_in_the_future_do_not_outrank_new_ones(void **state) {
  const int64_t future = INT64_MAX / 2;
  Result ahead = test_finalist("v=ahead", 1, future, false);
  ahead.measured_at = future;
  test_save(*state, ahead);
  Result failure = at_shape(failing(test_result("v=mended", 0), OUTCOME_WRONG), "size=1");
  failure.measured_at = future;
  test_save(*state, failure);
  int64_t final_at = 0;
  ASSERT_OK(store_next_final(*state, &TEST_SUBJECT, SHAPE, &final_at, &test_error));
  test_save(*state, from_source(test_finalist("v=mended", 2, final_at, false), "new"));
  assert_winner(*state, SHAPE, "v=mended");
}

static bool has_search(Store *store, const char *pins, double budget) {
  Search search = {SHAPE, pins, "recipe", "compiler", budget};
  bool found = false;
  ASSERT_OK(store_has_search(store, &TEST_SUBJECT, &search, &found, &test_error));
  return found;
}

static void a_search_covers_smaller_budgets(void **state) {
  Search search = {SHAPE, NULL, "recipe", "compiler", 10};
  ASSERT_OK(store_save_search(*state, &TEST_SUBJECT, &search, &test_error));
  assert_true(has_search(*state, "", 10));
  assert_false(has_search(*state, "", 11));
  assert_false(has_search(*state, "v=a", 1));
  search.budget_seconds = INFINITY;
  ASSERT_OK(store_save_search(*state, &TEST_SUBJECT, &search, &test_error));
  search.budget_seconds = 1;
  ASSERT_OK(store_save_search(*state, &TEST_SUBJECT, &search, &test_error));
  assert_true(has_search(*state, NULL, INFINITY));
}

static void a_build_comes_back_whole(void **state) {
  test_save_build(*state, "old code");
  test_save_build(*state, "new code");
  Build build;
  bool found = false;
  ASSERT_OK(store_load_build(*state, &TEST_BUILD_KEY, &build, &found, &test_error));
  assert_true(found);
  assert_string_equal(build.image.code.data, "new code");
  assert_string_equal(build.recipe.hex, "recipe");
  assert_int_equal(build.image.entries.count, 2);
  const Entry first = {"first", 256, 1024, 40, 8};
  assert_memory_equal(build.image.entries.items, &first, sizeof first);
  text_free(&build.image.code);

  BuildKey other = TEST_BUILD_KEY;
  other.architecture = "sm_80";
  ASSERT_OK(store_load_build(*state, &other, &build, &found, &test_error));
  assert_false(found);
}

#define STORE_TEST(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)

int main(void) {
  const struct CMUnitTest tests[] = {
      STORE_TEST(a_result_comes_back_whole),
      STORE_TEST(the_latest_final_outranks_lucky_and_older_times),
      STORE_TEST(a_pinned_search_wins_only_by_being_faster),
      STORE_TEST(pins_find_what_their_own_search_found),
      STORE_TEST(a_new_source_takes_the_place_of_the_old),
      STORE_TEST(a_name_with_a_new_axis_takes_the_place_of_the_old),
      STORE_TEST(a_pinned_search_keeps_a_winner_whose_source_changed),
      STORE_TEST(a_failure_at_any_shape_unseats_a_winner),
      STORE_TEST(a_baseline_does_not_inherit_the_final),
      STORE_TEST(the_nearest_shape_with_a_winner_serves),
      STORE_TEST(times_in_the_future_do_not_outrank_new_ones),
      STORE_TEST(a_search_covers_smaller_budgets),
      STORE_TEST(a_build_comes_back_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
