/* eq, fold and evaluate. */
#include "runtime/core/verify.h"
#include "runtime/ops/multilinear/reference.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16
};

static void eq_matches_binius64_and_flock(void **state) {
  (void)state;
  Vectors vectors = vectors_open("eq_table.txt");
  gft_plan *plan = test_plan("eq", (gft_plan_options){0});
  while (vectors_next(&vectors)) {
    Text point = test_unhex(vectors.columns[1]);
    Text table = test_unhex(vectors.columns[2]);
    void *out = test_upload(NULL, table.length);
    ASSERT_OK(gft_eq(plan, out, point.data, point.length / BYTES, NULL, &test_error));
    assert_device_equal(out, table.data, table.length);
    test_release(out);
    text_free(&point);
    text_free(&table);
  }
  gft_plan_free(plan);
}

/* One element is the shortest table, and seven variables take two launches. */
static void extends_any_table(void **state) {
  (void)state;
  static const unsigned SHAPES[][2] = {{1, 0}, {1, 7}, {2, 1}, {64, 3}, {512, 2}};
  static uint8_t values[2048 * BYTES];
  static uint8_t expected[sizeof values];
  uint8_t eq[128 * BYTES];
  gft_plan *plan = test_plan("eq", (gft_plan_options){0});
  const Field *field = &plan->request->field;
  random_fill(&(Random){4}, values, sizeof values);
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
    unsigned count = SHAPES[i][0];
    unsigned variables = SHAPES[i][1];
    reference_eq(field, eq, values + BYTES, variables);
    memcpy(expected, values, sizeof values);
    for (size_t j = 0; j < count << variables; j++) {
      Element factor = field_load(field, eq, j / count);
      field_store(field, expected, j,
                  field_mul(field, field_load(field, values, j % count), factor));
    }
    void *table = test_upload(values, sizeof values);
    ASSERT_OK(gft_eq_extend(plan, table, count, values + BYTES, variables, NULL, &test_error));
    assert_device_equal(table, expected, sizeof expected);
    test_release(table);
  }
  gft_plan_free(plan);
}

static void variants_and_fields_are_right(void **state) {
  (void)state;
  assert_variant_right("eq", (gft_plan_options){0}, "block=128,waves=2");
  assert_variant_right("eq", (gft_plan_options){.field = "tower16"}, "clmul=imad");
  assert_variant_right("fold", (gft_plan_options){0}, "items=8,block=512");
  assert_variant_right("fold", (gft_plan_options){.bind = "low"}, "items=2,block=128,waves=4");
  assert_variant_right("evaluate", (gft_plan_options){.field = "nist163"}, NULL);
}

/* More than 16 variables take three launches, and so two tables in the scratch. */
static void evaluates_a_large_table(void **state) {
  (void)state;
  gft_plan_options options = {.field = "gf16", .size = test_on_gpu() ? 1 << 22 : 1 << 17};
  gft_plan *plan = test_plan("evaluate", options);
  ASSERT_OK(verify_plan(plan, 1, &test_error));
  gft_plan_free(plan);
}

static void folds_top_in_place(void **state) {
  (void)state;
  enum {
    VARIABLES = 11
  };
  static uint8_t values[BYTES << VARIABLES];
  static uint8_t expected[BYTES << VARIABLES];
  gft_plan *plan = test_plan("fold", (gft_plan_options){0});
  gft_launch launch = test_launch(plan, 1 << VARIABLES);
  random_fill(&(Random){3}, values, sizeof values);
  for (unsigned challenges = 0; challenges <= VARIABLES; challenges++) {
    void *table = test_upload(values, sizeof values);
    ASSERT_OK(
        gft_fold(plan, table, table, 1 << VARIABLES, values, challenges, &launch, &test_error));
    ASSERT_OK(reference_fold(&plan->request->field, expected, values, VARIABLES, values, challenges,
                             false, &test_error));
    assert_device_equal(table, expected, sizeof values >> challenges);
    test_release(table);
  }
  test_release(launch.scratch);
  gft_plan_free(plan);
}

static void refuses_bad_input(void **state) {
  (void)state;
  gft_plan *fold = test_plan("fold", (gft_plan_options){.bind = "low"});
  gft_plan *evaluate = test_plan("evaluate", (gft_plan_options){0});
  gft_plan *eq = test_plan("eq", (gft_plan_options){0});
  uint8_t point[10 * BYTES] = {0};
  void *table = test_upload(NULL, (size_t)1024 * BYTES);
  void *out = test_upload(NULL, (size_t)1024 * BYTES);
  gft_error *error = &test_error;
  gft_status bad = GFT_ERROR_ARGUMENT;
  ASSERT_REFUSED(gft_fold(fold, out, table, 6, point, 1, NULL, error), bad, "power of two");
  ASSERT_REFUSED(gft_fold(fold, out, table, 4, point, 3, NULL, error), bad, "at most 2");
  ASSERT_REFUSED(gft_fold(fold, table, table, 4, point, 1, NULL, error), bad, "overlaps");
  ASSERT_REFUSED(gft_fold(fold, out, table, 4, NULL, 1, NULL, error), bad, "NULL");
  ASSERT_REFUSED(gft_fold(eq, out, table, 4, point, 1, NULL, error), bad, "made for fold");
  ASSERT_REFUSED(gft_evaluate(evaluate, out, table, 0, point, 0, NULL, error), bad, "power of two");
  ASSERT_REFUSED(gft_evaluate(evaluate, out, table, 4, point, 1, NULL, error), bad, "needs 2");
  ASSERT_REFUSED(gft_evaluate(evaluate, out, table, 1024, point, 10, NULL, error), bad, "scratch");
  ASSERT_REFUSED(gft_eq(eq, out, point, 64, NULL, error), bad, "past the limit");
  ASSERT_REFUSED(gft_eq_extend(eq, out, 6, point, 1, NULL, error), bad, "power of two");
  ASSERT_REFUSED(gft_eq_extend(eq, out, 0, point, 1, NULL, error), bad, "power of two");
  ASSERT_REFUSED(gft_eq_extend(eq, out, UINT64_C(1) << 60, point, 8, NULL, error), bad, "limit");
  ASSERT_REFUSED(gft_eq_extend(eq, NULL, 1, point, 1, NULL, error), bad, "NULL");
  ASSERT_REFUSED(gft_eq(eq, NULL, point, 0, NULL, error), bad, "NULL");
  test_release(table);
  test_release(out);
  gft_plan_free(fold);
  gft_plan_free(evaluate);
  gft_plan_free(eq);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(eq_matches_binius64_and_flock),
      cmocka_unit_test(extends_any_table),
      cmocka_unit_test(variants_and_fields_are_right),
      cmocka_unit_test(evaluates_a_large_table),
      cmocka_unit_test(folds_top_in_place),
      cmocka_unit_test(refuses_bad_input),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
