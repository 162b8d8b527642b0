#include "tests/support/plans.h"
#include "tests/support/tuning.h"
#include "tuner/bench/benchmark.h"

#include <math.h>
#include <stdlib.h>

#define BENCH(...) GFTUNE("bench", "--device", test_device_name(), __VA_ARGS__)

/* The number of the first member with this name, quotes included. */
static double member(const char *json, const char *name) {
  ASSERT_CONTAINS(json, name);
  return strtod(strstr(json, name) + strlen(name) + strlen(":"), NULL);
}

static void assert_close(double actual, double expected) {
  assert_true(expected > 0 && fabs(actual / expected - 1) < 1e-6);
}

static size_t count_of(const char *text, const char *part) {
  size_t count = 0;
  for (text = strstr(text, part); text != NULL; text = strstr(text + 1, part)) {
    count++;
  }
  return count;
}

static void figures_follow_from_the_time_and_this_runs_ceiling(void **state) {
  (void)state;
  const char *json = assert_exit(BENCH("mul", "--size", "4096", "--from-host", "--json"), 0).out;
  double seconds = member(json, "\"seconds\"");
  double floor_seconds = 3 * 16 * 4096 / member(json, "\"copy\"");
  assert_close(member(json, "\"rate\""), 4096 / seconds);
  assert_close(member(json, "\"floor_seconds\""), floor_seconds);
  assert_close(member(json, "\"floors\""), seconds / floor_seconds);
  assert_close(member(json, "\"share_of_ceiling\""), floor_seconds / seconds);
  assert_true(member(json, "\"read\"") > 0 && member(json, "\"plan_seconds\"") > 0);
  assert_true(member(json, "\"from_host_seconds\"") > 0);
  assert_true((member(json, "\"bare_launch_seconds\"") > 0) == test_on_gpu());
  ASSERT_CONTAINS(json, test_on_gpu() ? "\"gpu\": true" : "\"gpu\": false");
  ASSERT_CONTAINS(strstr(json, "\"NVIDIA's recipe\""), "\"origin\": \"untuned\"");
  ASSERT_CONTAINS(json, "\"without clmad\"");
}

static void erasure_is_timed_from_the_host(void **state) {
  (void)state;
  const char *json = assert_exit(BENCH("erasure", "--code", "cauchy", "--shards", "3+2", "--size",
                                       "1000", "--batch", "2", "--from-host", "--json"),
                                 0)
                         .out;
  assert_true(member(json, "\"from_host_seconds\"") > 0);
}

static void alternatives_stand_side_by_side_cold_and_under_load(void **state) {
  (void)state;
  const char *file =
      test_small_kernel("pair", "{ name = 'waves', values = { 1, 2, 3 } }", "", SQUARING_KERNEL);
  assert_exit(TUNE(file, "--variant", "waves=1"), 0);
  CommandResult result = assert_exit(GFTUNE("bench", "kernel:pair", "--device", "host", "--variant",
                                            "block=32,waves=1|3", "--sustain", "0.1"),
                                     0);
  assert_report_fits(result.out);
  ASSERT_CONTAINS(result.out, "not a GPU's figures");
  assert_int_equal(count_of(result.out, "\n  waves=1 "), 2);
  assert_int_equal(count_of(result.out, "\n  waves=3 "), 2);
  assert_int_equal(count_of(result.out, " tuned "), 1);
  assert_int_equal(count_of(result.out, " untuned "), 1);
  assert_int_equal(count_of(strstr(result.out, "under load"), "items/s"), 2 * 10);
}

static void variants_that_disagree_get_no_time(void **state) {
  (void)state;
  const char *file =
      test_small_kernel("split", "{ name = 'fault', values = { 0, 1 } }", "",
                        "DEVICE void kernel(const Arguments *a) {\n"
                        "  FOR_EACH_ITEM(i, a->size) a->out[i].word[0] = AXIS_FAULT;\n"
                        "}\n");
  CommandResult result = GFTUNE("bench", file, "--device", "host", "--variant", "fault=0|1");
  assert_command_fails(result, 1, "out differs");
  assert_null(strstr(result.out, "items/s"));
}

static void bad_usage_is_refused(void **state) {
  (void)state;
  assert_command_fails(BENCH("mul", "--variant", "block=256|7"), 2, "no value '7'");
  assert_command_fails(BENCH("mul", "--sustain", "inf"), 2, "finite");
}

static void the_link_is_limited_by_its_busier_direction(void **state) {
  (void)state;
  Ceilings ceilings = {.limits = {[LIMIT_UPLOAD].rate = 100, [LIMIT_DOWNLOAD].rate = 50}};
  Workload workload = {0};
  workload_add(&workload, (Buffer){.role = BUFFER_INPUT, .bytes = 300});
  workload_add(&workload, (Buffer){.role = BUFFER_OUTPUT, .bytes = 100});
  assert_close(workload_link_seconds(&workload, &ceilings), 3);
  workload.buffers[1].bytes = 600;
  assert_close(workload_link_seconds(&workload, &ceilings), 12);
}

static void the_clmad_ceiling_can_be_measured_alone(void **state) {
  (void)state;
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = test_device_name();
  options.database = ":memory:";
  gft_context *context = NULL;
  Target target;
  Image image = {0};
  Meter meter;
  double per_second = 0;
  ASSERT_OK(gft_context_open(&context, &options, &test_error));
  ASSERT_OK(context_toolchain(context, &target, &test_error));
  ASSERT_OK(meter_compile(context, &target, &image, &test_error));
  ASSERT_OK(meter_open(&meter, context->device, &image, &test_error));
  ASSERT_OK(ceilings_measure_clmad(&per_second, context, &meter, &test_error));
  assert_int_equal(per_second > 0, target.clmad_obstacle == NULL);
  meter_close(&meter);
  text_free(&image.code);
  gft_context_close(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(figures_follow_from_the_time_and_this_runs_ceiling),
      cmocka_unit_test(erasure_is_timed_from_the_host),
      cmocka_unit_test(alternatives_stand_side_by_side_cold_and_under_load),
      cmocka_unit_test(variants_that_disagree_get_no_time),
      cmocka_unit_test(the_link_is_limited_by_its_busier_direction),
      cmocka_unit_test(the_clmad_ceiling_can_be_measured_alone),
      cmocka_unit_test(bad_usage_is_refused),
  };
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
