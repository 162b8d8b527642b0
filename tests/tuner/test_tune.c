#include "tests/support/environment.h"
#include "tests/support/plans.h"
#include "tests/support/results.h"
#include "tests/support/tuning.h"

#include <stdlib.h>

static const char ONE_WAVE[] = "{ name = 'waves', values = { 1 } }";

/* Every misbehaving variant does less work than the right one, so any of them would win. */
static const char MISBEHAVING_KERNEL[] =
    "DEVICE void kernel(const Arguments *a) {\n"
    "  volatile u32 count = 0;\n"
    "  while (AXIS_ACT_RIGHT ? count < 2000 : AXIS_ACT_HANG) count++;\n"
    "  if (AXIS_ACT_CRASH) __builtin_trap();\n"
    "#if AXIS_ACT_UNBUILT\n"
    "  not C\n"
    "#endif\n"
    "  u64 size = a->size;\n"
    "  if (AXIS_ACT_WHOLE_TILES) size -= size % BLOCK;\n"
    "  if (AXIS_ACT_SMALL_SIZES && size > 100) size--;\n"
    "  FOR_EACH_ITEM(i, size) a->out[i] = gf_mul(a->in[i], a->in[i]);\n"
    "  if (AXIS_ACT_OVERRUN) a->out[size] = gf_zero();\n"
    "  if (AXIS_ACT_SCRIBBLE) *(Element *)a->in = gf_zero();\n"
    "}\n";

static void assert_outcome(const Results *results, const char *pins, Outcome outcome,
                           const char *detail) {
  const Result *result = test_find_result(results, pins);
  assert_non_null(result);
  assert_string_equal(outcome_name(result->outcome), outcome_name(outcome));
  ASSERT_CONTAINS(result->detail, detail);
}

static void misbehaving_candidates_are_recorded_and_never_win(void **state) {
  (void)state;
  const char *file = test_small_kernel(
      "acts",
      "{ name = 'waves', values = { 1 } }, { name = 'act', values = { 'right', 'hang', 'crash', "
      "'unbuilt', 'whole_tiles', 'small_sizes', 'overrun', 'scribble' } }",
      "", MISBEHAVING_KERNEL);
  CommandResult tuned = assert_exit(TUNE(file, "--budget", "inf", "--timeout", "1.5"), 0);
  ASSERT_CONTAINS(tuned.out, "8 results, 8 new, 7 failed, exhaustive");
  Results results = test_kernel_results("acts", 256);
  assert_ptr_equal(test_find_result(&results, "act=right"), results.items);
  assert_outcome(&results, "act=right", OUTCOME_OK, "");
  assert_outcome(&results, "act=hang", OUTCOME_HANG, "did not finish in 1.5 s");
  assert_outcome(&results, "act=crash", OUTCOME_FAULT, "crashed");
  assert_outcome(&results, "act=unbuilt", OUTCOME_UNBUILT, "acts.cu:6");
  assert_outcome(&results, "act=whole_tiles", OUTCOME_WRONG, "at byte 32 of 33");
  assert_outcome(&results, "act=small_sizes", OUTCOME_WRONG, "plain variant at size=256");
  assert_outcome(&results, "act=overrun", OUTCOME_WRONG, "wrote outside out");
  assert_outcome(&results, "act=scribble", OUTCOME_WRONG, "changed its input in, at byte 0");
  free(results.items);
  assert_command_fails(TUNE(file, "--variant", "act=crash"), 1, "recorded as fault");
}

static void a_second_run_measures_only_what_is_new(void **state) {
  (void)state;
  const char *waves = "{ name = 'waves', values = { 1, 2, 3, 4, 5 } }";
  const char *file = test_small_kernel("again", waves, "", SQUARING_KERNEL);
  ASSERT_CONTAINS(assert_exit(TUNE(file, "--variant", " Waves=1|2"), 0).out, "2 results, 2 new");
  ASSERT_CONTAINS(assert_exit(TUNE(file), 0).out, "5 results, 3 new, exhaustive");
  ASSERT_CONTAINS(assert_exit(TUNE(file, "--budget", "99"), 0).out, "5 results, 0 new");
  ASSERT_CONTAINS(assert_exit(TUNE(file, "--force"), 0).out, "5 results, 5 new");

  /* An edit leaves standing the results of the variants whose source it does not change. */
  test_small_kernel("again", "{ name = 'waves', values = { 1, 2, 3, 4, 5, 6 } }", "",
                    SQUARING_KERNEL);
  ASSERT_CONTAINS(assert_exit(TUNE(file), 0).out, "6 results, 1 new");
  test_small_kernel("again", waves, "", "typedef int Changed;\n" SQUARING_KERNEL);
  ASSERT_CONTAINS(assert_exit(TUNE(file), 0).out, " 5 new");
}

static void pins_never_displace_a_faster_winner(void **state) {
  (void)state;
  const char *file = test_small_kernel(
      "pace", "{ name = 'waves', values = { 1 } }, { name = 'delay', values = { 0, 50000 } }",
      "shared_bytes = function(variant) variant.delay = 7 return 0 end",
      "DEVICE void kernel(const Arguments *a) {\n"
      "  for (volatile u32 count = 0; count != AXIS_DELAY; count++) {}\n"
      "  FOR_EACH_ITEM(i, a->size) a->out[i] = a->in[i];\n"
      "}\n");
  assert_exit(TUNE(file), 0);
  CommandResult pinned = assert_exit(TUNE(file, "--variant", "delay=50000", "--force"), 0);
  ASSERT_CONTAINS(pinned.out, "best pinned");
  ASSERT_CONTAINS(strstr(pinned.out, "  winner"), "delay=0\n");
}

static void the_shortest_tune_measures_what_plans_got_before(void **state) {
  (void)state;
  const char *file = test_small_kernel(
      "brief", "{ name = 'waves', values = { 1, 2, 3, 4 }, default = 3, plain = 1 }", "",
      SQUARING_KERNEL);
  assert_exit(TUNE(file, "--budget", "0.001"), 0);
  Results results = test_kernel_results("brief", 256);
  assert_non_null(test_find_result(&results, "karatsuba=0,waves=3"));
  free(results.items);
}

static void the_shortest_pinned_tune_replaces_its_stale_finalists(void **state) {
  (void)state;
  const char *waves = "{ name = 'waves', values = { 1, 2, 3, 4, 5, 6 } }";
  const char *file = test_small_kernel("stale", waves, "", SQUARING_KERNEL);
  assert_exit(TUNE(file, "--variant", "waves=2|3|4"), 0);
  assert_exit(TUNE(file, "--variant", "waves=5"), 0);
  assert_exit(TUNE(file, "--variant", "waves=6"), 0);
  Results before = test_kernel_results("stale", 256);
  test_small_kernel("stale", waves, "", "typedef int Changed;\n" SQUARING_KERNEL);
  assert_exit(TUNE(file, "--variant", "waves=2|3|4|5|6", "--budget", "0.001"), 0);
  Results after = test_kernel_results("stale", 256);
  for (size_t i = 0; i < after.count; i++) {
    const Result *result = &after.items[i];
    if (result->final_at != 0 && result->standing == STANDING_CURRENT) {
      assert_string_not_equal(result->recipe.hex, before.items[0].recipe.hex);
    }
  }
  assert_true(after.count > before.count);
  free(before.items);
  free(after.items);
}

static void a_pinned_tune_after_an_edit_leaves_the_case_tuned(void **state) {
  (void)state;
  const char *file = test_small_kernel("edited", ONE_WAVE, "", SQUARING_KERNEL);
  assert_exit(TUNE(file), 0);
  test_small_kernel("edited", ONE_WAVE, "", "typedef int Changed;\n" SQUARING_KERNEL);
  assert_null(strstr(assert_exit(TUNE(file, "--variant", "waves=1"), 0).out, "for a winner"));
}

static void a_pinned_tune_reports_the_finalist_that_plans_get(void **state) {
  (void)state;
  const char *file =
      test_small_kernel("lucky", "{ name = 'waves', values = { 1, 2 } }", "", SQUARING_KERNEL);
  assert_exit(TUNE(file, "--variant", "waves=1|2"), 0);
  test_sql(
      test_path("command.db"),
      "UPDATE results SET final_at = variant LIKE '%waves=2%', seconds = 1 + (variant LIKE "
      "'%waves=2%') WHERE subject = (SELECT id FROM subjects WHERE operation = 'kernel:lucky')");
  CommandResult again = assert_exit(TUNE(file, "--variant", "waves=1|2"), 0);
  ASSERT_CONTAINS(strstr(again.out, "best pinned"), "waves=2");

  /* With no finalist left, it is the fastest result. */
  test_sql(test_path("command.db"), "UPDATE results SET final_at = 0 WHERE subject = "
                                    "(SELECT id FROM subjects WHERE operation = 'kernel:lucky')");
  again = assert_exit(TUNE(file, "--variant", "waves=1|2"), 0);
  ASSERT_CONTAINS(again.out, "best pinned");
  ASSERT_CONTAINS(strstr(again.out, "best pinned"), "waves=1");
}

static void changed_buffers_are_restored_between_runs(void **state) {
  (void)state;
  const char *file =
      test_small_kernel("once", ONE_WAVE,
                        "buffers = { { name = 'x', role = 'in_place', type = 'u64' },"
                        " { name = 'y', role = 'consumed', type = 'u64' } }",
                        "DEVICE void kernel(const Arguments *a) {\n"
                        "  FOR_EACH_ITEM(i, a->size) {\n"
                        "    if (a->x[i] == 0 || a->y[i] == 0) __builtin_trap();\n"
                        "    a->x[i] = a->y[i] = 0;\n"
                        "  }\n"
                        "}\n");
  assert_exit(TUNE(file), 0);
  Results results = test_kernel_results("once", 256);
  assert_true(results.items[0].outcome == OUTCOME_OK && results.items[0].samples > 2);
  free(results.items);
}

static void the_winner_then_loads_with_no_compiler(void **state) {
  (void)state;
  const char *device = test_device_name();
  CommandResult tuned = assert_exit(
      GFTUNE("tune", "dot", "--device", device, "--size", "2^12", "--budget", "0.5", "--json"), 0);
  ASSERT_CONTAINS(tuned.out, "\"label\": \"NVIDIA's recipe\"");
  ASSERT_CONTAINS(tuned.out, "\"label\": \"without clmad\"");

  test_set_variable("CC", test_path("no-compiler"));
  gft_context_options where = GFT_CONTEXT_OPTIONS;
  where.device = device;
  where.database = test_path("command.db");
  where.nvrtc = test_path("no-compiler");
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.size = 1 << 12;
  gft_context *context = NULL;
  gft_plan *plan = NULL;
  ASSERT_OK(gft_context_open(&context, &where, &test_error));
  ASSERT_OK(gft_plan_create(&plan, context, "dot", &options, &test_error));
  assert_int_equal(gft_plan_origin(plan), GFT_ORIGIN_TUNED);
  const char *winner = strstr(strstr(tuned.out, "\"winner\""), "clmul");
  assert_memory_equal(winner, gft_plan_variant(plan), strlen(gft_plan_variant(plan)));
  gft_plan_free(plan);
  gft_context_close(context);
}

static void the_report_fits_and_ends_with_the_gain_and_the_file(void **state) {
  (void)state;
  const char *file = test_small_kernel(
      "a_kernel_whose_name_is_much_longer_than_any_of_ours_ever_is",
      "{ name = 'waves', values = { 1 } }, { name = 'first_axis_of_long_name', values = { 1, "
      "2 } }, { name = 'second_axis_of_long_name', values = { 1, 2 } }",
      "", SQUARING_KERNEL);
  const char *report = assert_exit(TUNE(file, "--budget", "inf"), 0).out;
  assert_report_fits(report);
  ASSERT_CONTAINS(report, "rate  relative");
  ASSERT_CONTAINS(strstr(report, "What plans gain"), "Tuned 1 of 1 case");
  ASSERT_CONTAINS(strstr(report, "are stored in"), test_path("command.db"));
  ASSERT_CONTAINS(assert_exit(TUNE(file), 0).out, "1 had been tuned already");
}

static void a_baseline_is_shown_as_it_ran_beside_the_winner(void **state) {
  (void)state;
  const char *path = test_path("baselines.db");
  const char *const *tune =
      TUNE_ARGUMENTS("dot", "--size", "2^12", "--budget", "0.5", "--db", path);
  assert_exit(command_run(tune, NULL, 0), 0);
  test_sql(path, "CREATE TEMP TABLE lucky AS SELECT * FROM results WHERE final_at > 0;"
                 "UPDATE lucky SET variant = 'lucky=1,' || variant, seconds = seconds / 1000, "
                 "final_at = 0, open_final_at = 0; INSERT INTO results SELECT * FROM lucky");
  assert_null(strstr(assert_exit(command_run(tune, NULL, 0), 0).out, "lucky"));
  test_sql(path, "DELETE FROM results WHERE final_at > 0 AND seconds > "
                 "(SELECT min(seconds) FROM results WHERE final_at > 0)");
  ASSERT_CONTAINS(assert_exit(command_run(tune, NULL, 0), 0).out, "not timed beside the winner");
}

static void force_outranks_a_final_from_the_future(void **state) {
  (void)state;
  const char *file = test_small_kernel("ahead", ONE_WAVE, "", SQUARING_KERNEL);
  const char *path = test_path("ahead.db");
  assert_exit(TUNE(file, "--db", path), 0);
  test_sql(path, "UPDATE results SET variant = 'future', final_at = 2 * final_at, "
                 "open_final_at = 2 * final_at, saved_at = 2 * saved_at");
  ASSERT_CONTAINS(assert_exit(GFTUNE("db", "list", "--db", path), 0).out, "future");
  assert_exit(TUNE(file, "--db", path, "--force"), 0);
  assert_null(strstr(assert_exit(GFTUNE("db", "list", "--db", path), 0).out, "future"));
}

static void the_timeout_reaches_the_plain_variant(void **state) {
  (void)state;
  const char *file = test_small_kernel("endless", ONE_WAVE, "",
                                       "DEVICE void kernel(const Arguments *a) {\n"
                                       "  for (volatile u32 count = 0; a->size > 0; count++) {}\n"
                                       "}\n");
  assert_command_fails(TUNE(file, "--timeout", "0.3"), 1,
                       "plain variant failed: it did not finish in 0.3 s");
}

static void bad_usage_is_refused_with_its_cure(void **state) {
  (void)state;
  assert_command_fails(TUNE("mule"), 2, "choose from mul,");
  assert_command_fails(TUNE("mul", "--variant", "blocks=1"), 2, "choose from clmul,");
  assert_command_fails(TUNE("mul", "--variant", "block=7"), 2, "256");
  assert_command_fails(TUNE("mul", "--budget", "0"), 2, "--budget");
  assert_command_fails(TUNE("mul", "--size", "0"), 2, "1 or more");
  assert_command_fails(TUNE("mul", "--lanes", "2"), 2, "lanes");
  assert_command_fails(TUNE("kernel:unheard"), 2, "gftune tune unheard.lua");
  assert_command_fails(GFTUNE("worker"), 2, "only `gftune tune`");
}

static void a_machine_that_cannot_tune_says_why(void **state) {
  (void)state;
  const char *file = test_small_kernel("huge", ONE_WAVE, "", SQUARING_KERNEL);
  assert_command_fails(TUNE(file, "--size", "2^44"), 1, "choose a smaller --size");

  test_file("file", "", 0);
  assert_command_fails(TUNE(file, "--db", test_path("file/tuned.db")), 1, "file/tuned.db");

  test_set_variable("TMPDIR", test_path("nowhere"));
  assert_command_fails(TUNE(file), 1, "set TMPDIR");
  Results results = test_kernel_results("huge", 256);
  assert_int_equal(results.count, 0);
  free(results.items);

  test_set_variable("CC", test_path("no-compiler"));
  assert_command_fails(TUNE(file), 1, "correct or unset CC");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(misbehaving_candidates_are_recorded_and_never_win),
      cmocka_unit_test(a_second_run_measures_only_what_is_new),
      cmocka_unit_test(pins_never_displace_a_faster_winner),
      cmocka_unit_test(the_shortest_tune_measures_what_plans_got_before),
      cmocka_unit_test(the_shortest_pinned_tune_replaces_its_stale_finalists),
      cmocka_unit_test(a_pinned_tune_after_an_edit_leaves_the_case_tuned),
      cmocka_unit_test(a_pinned_tune_reports_the_finalist_that_plans_get),
      cmocka_unit_test(changed_buffers_are_restored_between_runs),
      cmocka_unit_test_teardown(the_winner_then_loads_with_no_compiler, test_restore_variables),
      cmocka_unit_test(the_report_fits_and_ends_with_the_gain_and_the_file),
      cmocka_unit_test(a_baseline_is_shown_as_it_ran_beside_the_winner),
      cmocka_unit_test(force_outranks_a_final_from_the_future),
      cmocka_unit_test(the_timeout_reaches_the_plain_variant),
      cmocka_unit_test(bad_usage_is_refused_with_its_cure),
      cmocka_unit_test_teardown(a_machine_that_cannot_tune_says_why, test_restore_variables),
  };
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
