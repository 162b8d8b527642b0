/* The formats that outlive a build: the first database format, and the shipped measurements. */
#include "db/shipped.h"
#include "tests/support/results.h"

#include <math.h>
#include <stdlib.h>

static void the_first_format_is_read_and_written(void **state) {
  (void)state;
  Text script = {0};
  ASSERT_OK(text_read_file(&script, "tests/db/format-1.sql", &test_error));
  test_sql(test_path("first.db"), script.data);
  text_free(&script);

  Store *store = test_store(test_path("first.db"), STORE_WRITE);
  assert_winner(store, "size=1024", "v=a");
  Results results;
  ASSERT_OK(store_results(store, &TEST_SUBJECT, "size=1024", &results, &test_error));
  assert_int_equal(results.count, 3);
  assert_true(results.items[1].pinned && results.items[2].outcome == OUTCOME_WRONG);
  free(results.items);

  bool found = false;
  Search search = {"size=1024", "", "recipe", "compiler", INFINITY};
  ASSERT_OK(store_has_search(store, &TEST_SUBJECT, &search, &found, &test_error));
  assert_true(found);
  Build build;
  ASSERT_OK(store_load_build(store, &TEST_BUILD_KEY, &build, &found, &test_error));
  assert_true(found);
  assert_string_equal(build.image.code.data, "code");
  assert_int_equal(build.image.entries.items[0].registers, 40);
  text_free(&build.image.code);

  test_save(store, test_finalist("v=d", 0.003, INT64_MAX, false));
  assert_winner(store, "size=1024", "v=d");
  store_close(store);
}

static void shipped_text_comes_back_at_the_nearest_shape(void **state) {
  (void)state;
  Result fast = test_result("v=fast", 1.25e-3);
  Result slow = test_result("v=slow", 2.5e-3);
  slow.spread = 0.0125;
  slow.registers = 40;
  slow.spill_bytes = 8;
  Text text = {0};
  shipped_write_model(&text, &TEST_SUBJECT.model);
  shipped_write_case(&text, &TEST_SUBJECT, "size=16");
  shipped_write_result(&text, &slow);
  shipped_write_case(&text, &TEST_SUBJECT, "size=4096");
  shipped_write_result(&text, &fast);
  shipped_write_result(&text, &slow);

  Model model;
  assert_true(shipped_model(text.data, &model));
  assert_string_equal(model.name, "Test Card");
  assert_true(model.capability == 90 && model.sm_count == 132);
  Results results;
  ASSERT_OK(shipped_results(text.data, "mul", "field=gf12", "size=16", &results, &test_error));
  assert_int_equal(results.count, 0);
  ASSERT_OK(shipped_results(text.data, "mul", "field=gf128", "size=1000", &results, &test_error));
  assert_int_equal(results.count, 2);
  const Result *second = &results.items[1];
  assert_string_equal(second->shape, "size=4096");
  assert_string_equal(second->variant, "v=slow");
  assert_true(fabs(second->seconds - 2.5e-3) < 1e-12 && fabs(second->spread - 0.0125) < 1e-9);
  assert_true(second->registers == 40 && second->spill_bytes == 8);
  free(results.items);
  text_free(&text);
}

/* Every file has this case. */
static void a_card_gets_its_own_measurements_or_those_of_its_capability(void **state) {
  (void)state;
  static const char SHAPE[] = "size=16777216,lanes=32,log_inv_rate=1";
  Result winner;
  Subject subject = {{.name = "Test Card", .capability = 11, .sm_count = 132},
                     "encode",
                     "field=gf128,preset=flock"};
  assert_false(shipped_winner(&subject, SHAPE, &winner));
  const char *text = NULL;
  for (size_t i = 0; (text = shipped_text_at(i, &subject.model)) != NULL; i++) {
    Results own;
    ASSERT_OK(shipped_results(text, subject.operation, subject.problem, SHAPE, &own, &test_error));
    assert_true(own.count > 0 && shipped_winner(&subject, SHAPE, &winner));
    assert_true(winner.seconds == own.items[0].seconds);
    free(own.items);
    bool serves_other_shapes = !model_is_imitated(&subject.model);
    string_copy(subject.model.name, sizeof subject.model.name,
                serves_other_shapes ? "A Relative" : "NVIDIA GeForce RTX 5090");
    assert_true(shipped_winner(&subject, SHAPE, &winner));
    assert_int_equal(shipped_winner(&subject, "size=1024", &winner), serves_other_shapes);
  }
}

/* Only the H200's file has flock's small commitments. */
static void a_siblings_nearer_shape_comes_before_a_cards_own(void **state) {
  (void)state;
  static const char SHAPE[] = "size=1024,lanes=8,log_inv_rate=4";
  Result winner;
  Subject subject = {{.name = "NVIDIA H100 80GB HBM3", .capability = 90, .sm_count = 132},
                     "commit",
                     "field=gf128,preset=flock,suite=flock-sha256"};
  assert_true(shipped_winner(&subject, SHAPE, &winner));
  assert_string_equal(winner.shape, SHAPE);
}

/* The H100 and the H200 differ in bandwidth, and so in their best transforms. */
static void of_two_siblings_the_namesake_serves(void **state) {
  (void)state;
  static const char *const ALIKE[][2] = {{"NVIDIA H200 NVL", "NVIDIA H200"},
                                         {"NVIDIA GH200 480GB", "NVIDIA H200"},
                                         {"NVIDIA H100 PCIe", "NVIDIA H100 80GB HBM3"}};
  Subject subject = {{.capability = 90, .sm_count = 132}, "ntt", "field=gf128,direction=forward"};
  double seconds[COUNT_OF(ALIKE)][2];
  for (size_t i = 0; i < 2 * COUNT_OF(ALIKE); i++) {
    Result winner;
    string_copy(subject.model.name, sizeof subject.model.name, ALIKE[i / 2][i % 2]);
    assert_true(shipped_winner(&subject, "size=16777216,lanes=1,basis=standard", &winner));
    seconds[i / 2][i % 2] = winner.seconds;
  }
  for (size_t i = 0; i < COUNT_OF(ALIKE); i++) {
    assert_true(seconds[i][0] == seconds[i][1]);
  }
  assert_true(seconds[0][0] < seconds[2][0]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_first_format_is_read_and_written),
      cmocka_unit_test(shipped_text_comes_back_at_the_nearest_shape),
      cmocka_unit_test(a_card_gets_its_own_measurements_or_those_of_its_capability),
      cmocka_unit_test(a_siblings_nearer_shape_comes_before_a_cards_own),
      cmocka_unit_test(of_two_siblings_the_namesake_serves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
