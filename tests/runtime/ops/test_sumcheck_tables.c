/* Copies of a run's tables and additions to them, at every point of a run. */
#include "runtime/core/plan.h"
#include "runtime/ops/multilinear/reference.h"
#include "tests/support/plans.h"

#include <stdlib.h>

enum {
  TABLES = 2,
  ROUNDS = 11,
  COUNT = 1 << ROUNDS,
  MOST_BYTES = 24,
  TABLE_BYTES = COUNT * MOST_BYTES
};

/* A run, beside the tables that the CPU keeps in step with it. */
typedef struct Run {
  gft_plan *plan;
  const Field *field;
  gft_sumcheck *prover;
  gft_launch launch;
  Random random;
  unsigned left; /* rounds */
  void *tables[TABLES];
  void *spares[TABLES];
  uint8_t expected[TABLES][TABLE_BYTES];
  uint8_t point[ROUNDS * MOST_BYTES];
} Run;

static Run *open_run(gft_plan_options options) {
  Run *run = calloc(1, sizeof *run);
  assert_non_null(run);
  run->plan = test_plan("sumcheck", options);
  run->field = &run->plan->request->field;
  run->launch = test_launch(run->plan, COUNT);
  ASSERT_OK(gft_sumcheck_create(&run->prover, run->plan, &test_error));
  for (size_t table = 0; table < TABLES; table++) {
    run->tables[table] = test_upload(NULL, TABLE_BYTES);
    run->spares[table] = test_upload(NULL, TABLE_BYTES);
  }
  return run;
}

static void close_run(Run *run) {
  gft_sumcheck_free(run->prover);
  gft_plan_free(run->plan);
  test_release(run->launch.scratch);
  for (size_t table = 0; table < TABLES; table++) {
    test_release(run->tables[table]);
    test_release(run->spares[table]);
  }
  free(run);
}

static bool binds_low(const Run *run) {
  const char *bind = run->plan->request->options.bind;
  return bind != NULL && strcmp(bind, "low") == 0;
}

static bool is_weighted(const Run *run) {
  return run->plan->request->options.eq_weighted != 0;
}

static void draw(Run *run, void *host, void *device) {
  size_t count = (size_t)1 << run->left;
  field_random(run->field, &run->random, host, count);
  ASSERT_OK(gft_upload(test_context(), device, host, count * run->field->bytes, NULL, &test_error));
}

static void begin(Run *run) {
  run->left = ROUNDS;
  field_random(run->field, &run->random, run->point, ROUNDS);
  for (size_t table = 0; table < TABLES; table++) {
    draw(run, run->expected[table], run->tables[table]);
  }
  ASSERT_OK(gft_sumcheck_begin(run->prover, run->tables, TABLES, COUNT,
                               is_weighted(run) ? run->point : NULL, is_weighted(run) ? ROUNDS : 0,
                               &run->launch, &test_error));
}

static void assert_copies_right(const Run *run) {
  ASSERT_OK(gft_sumcheck_copy_tables(run->prover, run->spares, TABLES, &test_error));
  for (size_t table = 0; table < TABLES; table++) {
    assert_device_equal(run->spares[table], run->expected[table], run->field->bytes << run->left);
  }
}

static void add(Run *run, unsigned table) {
  static uint8_t addend[TABLE_BYTES];
  uint8_t scalar[MOST_BYTES];
  const Field *field = run->field;
  draw(run, addend, run->spares[0]);
  field_random(field, &run->random, scalar, 1);
  ASSERT_OK(gft_sumcheck_add(run->prover, table, scalar, run->spares[0], &test_error));
  for (size_t i = 0; i >> run->left == 0; i++) {
    Element term = field_mul(field, field_load(field, addend, i), field_load(field, scalar, 0));
    Element sum = field_add(field, field_load(field, run->expected[table], i), term);
    field_store(field, run->expected[table], i, sum);
  }
}

/* The round must be the first of a fresh run on the expected tables. */
static void assert_round_right(Run *run) {
  uint8_t expected[(4 * ROUNDS + TABLES) * MOST_BYTES];
  uint8_t actual[4 * MOST_BYTES];
  size_t bound = binds_low(run) ? ROUNDS - run->left : 0;
  Statement statement = {
      .field = run->field,
      .expr = run->plan->request->expr,
      .tables = (void *[]){run->expected[0], run->expected[1]},
      .variables = run->left,
      .low = binds_low(run),
      .point = is_weighted(run) ? run->point + bound * run->field->bytes : NULL,
      .challenges = run->point,
  };
  ASSERT_OK(reference_sumcheck(&statement, expected, &test_error));
  ASSERT_OK(gft_sumcheck_round(run->prover, actual, &test_error));
  assert_memory_equal(actual, expected, (gft_sumcheck_degree(run->prover) + 1) * run->field->bytes);
}

static void bind(Run *run) {
  uint8_t challenge[MOST_BYTES];
  field_random(run->field, &run->random, challenge, 1);
  ASSERT_OK(gft_sumcheck_bind(run->prover, challenge, &test_error));
  for (size_t table = 0; table < TABLES; table++) {
    ASSERT_OK(reference_fold(run->field, run->expected[table], run->expected[table], run->left,
                             challenge, 1, binds_low(run), &test_error));
  }
  run->left--;
}

/* Copies at every point. Every `period` rounds it adds, before the message and after it. */
static void run_with_additions(Run *run, unsigned period) {
  begin(run);
  for (; run->left > 0; bind(run)) {
    bool adds = period > 0 && run->left % period == ROUNDS % 2;
    assert_copies_right(run);
    if (adds && period % 2 == 0) {
      add(run, 0);
    }
    assert_round_right(run);
    assert_copies_right(run);
    if (adds) {
      add(run, 1);
      assert_copies_right(run);
      assert_round_right(run);
    }
  }
  if (period > 0) {
    add(run, 1);
  }
  assert_copies_right(run);
  uint8_t values[TABLES * MOST_BYTES];
  ASSERT_OK(gft_sumcheck_finish(run->prover, values, &test_error));
  for (size_t table = 0; table < TABLES; table++) {
    assert_memory_equal(values + table * run->field->bytes, run->expected[table],
                        run->field->bytes);
  }
}

static void copies_and_additions_are_right_in_every_round(void **state) {
  (void)state;
  static const gft_plan_options PLANS[] = {
      {.expr = "a*b", .bind = "low", .variant = "first=3,rounds=3,tail=4,block=128"},
      {.expr = "a*b+a", .eq_weighted = 1, .variant = "first=4,rounds=1,inner=1,fuse=0,tail=6"},
      {.field = "nist163", .expr = "a*b", .bind = "low", .eq_weighted = 1},
      {.field = "tower64", .expr = "a*b", .variant = "convert=limbs"},
  };
  for (size_t i = 0; i < COUNT_OF(PLANS); i++) {
    Run *run = open_run(PLANS[i]);
    for (unsigned period = 0; period <= 4; period += period == 0 ? 2 : 1) {
      run_with_additions(run, period);
    }
    close_run(run);
  }
}

static void kept_tables_can_be_copied_but_not_added_to(void **state) {
  (void)state;
  Run *run = open_run((gft_plan_options){.expr = "a*b", .bind = "low", .keep_tables = 1});
  run_with_additions(run, 0);
  begin(run);
  ASSERT_REFUSED(gft_sumcheck_add(run->prover, 0, run->point, run->spares[0], &test_error),
                 GFT_ERROR_ARGUMENT, "without keep_tables");
  void *in_scratch[] = {NULL, run->launch.scratch};
  ASSERT_REFUSED(gft_sumcheck_copy_tables(run->prover, in_scratch, TABLES, &test_error),
                 GFT_ERROR_ARGUMENT, "scratch");
  close_run(run);
}

static void refusals_leave_the_run_as_it_was(void **state) {
  (void)state;
  Run *run = open_run((gft_plan_options){.expr = "a*b", .bind = "low"});
  gft_sumcheck *prover = run->prover;
  gft_error *error = &test_error;
  gft_status bad = GFT_ERROR_ARGUMENT;
  void *spare = run->spares[0];
  ASSERT_REFUSED(gft_sumcheck_add(prover, 0, run->point, spare, error), GFT_ERROR_STATE, "no run");
  ASSERT_REFUSED(gft_sumcheck_copy_tables(prover, run->spares, 2, error), GFT_ERROR_STATE,
                 "no run");
  begin(run);
  ASSERT_REFUSED(gft_sumcheck_add(prover, 2, run->point, spare, error), bad, "from 0 to 1");
  ASSERT_REFUSED(gft_sumcheck_add(prover, 0, NULL, spare, error), bad, "scalar must not be NULL");
  ASSERT_REFUSED(gft_sumcheck_add(prover, 0, run->point, NULL, error), bad, "addend must not be");
  ASSERT_REFUSED(gft_sumcheck_add(prover, 0, run->point, run->tables[1], error), bad, "overlaps");
  ASSERT_REFUSED(gft_sumcheck_copy_tables(prover, run->spares, 1, error), bad, "that is 2, not 1");
  ASSERT_REFUSED(gft_sumcheck_copy_tables(prover, run->tables, 2, error), bad, "overlaps the run");
  ASSERT_REFUSED(gft_sumcheck_copy_tables(prover, (void *[]){spare, spare}, 2, error), bad, "two");
  ASSERT_OK(gft_sumcheck_copy_tables(prover, (void *[]){NULL, spare}, 2, error));
  assert_device_equal(spare, run->expected[1], (size_t)COUNT * run->field->bytes);
  assert_round_right(run);
  close_run(run);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_and_additions_are_right_in_every_round),
      cmocka_unit_test(kept_tables_can_be_copied_but_not_added_to),
      cmocka_unit_test(refusals_leave_the_run_as_it_was),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
