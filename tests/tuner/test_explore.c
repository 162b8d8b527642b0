/* `gftune explore`, as a user runs it. */
#include "db/shipped.h"
#include "runtime/core/operation.h"
#include "tests/support/command.h"
#include "tests/support/results.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* No time to compile, so that only the test of registers pays for NVRTC. */
#define PREDICT(...) GFTUNE("explore", __VA_ARGS__, "--budget", "1e-9")

#define RECIPE "clmul=clmad,karatsuba=1,reduce=shift,block=256,items=1,waves=all"
#define SCHOOLBOOK "clmul=clmad,karatsuba=0,reduce=fold,block=256,items=1,waves=all"

static size_t occurrences(const char *text, const char *part) {
  size_t count = 0;
  for (const char *at = text; (at = strstr(at, part)) != NULL; at++) {
    count++;
  }
  return count;
}

/* The number that follows `before` in a text. */
static double number_after(const char *text, const char *before) {
  ASSERT_CONTAINS(text, before);
  return strtod(strstr(text, before) + strlen(before), NULL);
}

static void a_card_that_is_not_here_is_predicted(void **state) {
  (void)state;
  const char *text = assert_exit(PREDICT("--gpu", "rtx5090", "--variant", "clmul=clmad"), 0).out;
  ASSERT_CONTAINS(text, "mulchain field=gf128 size=2^22 on RTX 5090");
  ASSERT_CONTAINS(text, "Best: clmul=clmad,karatsuba=1,reduce=shift");
  ASSERT_CONTAINS(text, "G products/s, predicted");
  ASSERT_CONTAINS(text, "shift: ~100%");
  assert_null(strstr(text, "clmul=imad"));

  const char *csv =
      assert_exit(PREDICT("--gpu", "NVIDIA A100-SXM4", "--variant", RECIPE, "--csv"), 0).out;
  assert_int_equal(occurrences(csv, "\n"), 2);
  ASSERT_CONTAINS(csv, "variant,clmad,logic,imad,registers,spill_bytes,occupancy,limit,predicted_");
  ASSERT_CONTAINS(csv, "\"" RECIPE "\",6,");
  ASSERT_CONTAINS(assert_exit(PREDICT("dot", "--gpu", "4090", "--csv", "--effects"), 0).out,
                  "defer,all,1,");
}

static void registers_come_from_nvrtc(void **state) {
  (void)state;
  CommandResult result = GFTUNE("explore", "--gpu", "5090", "--variant", RECIPE, "--json");
  if (strstr(assert_exit(result, 0).err, "registers and spills are left out") != NULL) {
    skip();
  }
  assert_in_range(number_after(result.out, "\"registers\":"), 16, 64);
  assert_true(number_after(result.out, "\"occupancy\":") > 0.5);
  result = GFTUNE("explore", "--gpu", "T4", "--json", "--variant",
                  "clmul=imad,karatsuba=1,reduce=shift,block=256,items=1,waves=all");
  assert_in_range(number_after(assert_exit(result, 0).out, "\"registers\":"), 16, 255);
}

/* Stores results of `mulchain` for an A100 that goes by a name with markup in it. */
static const char *file_of(const char *name, Result *results, size_t count) {
  const Operation *operation = NULL;
  Request *request = NULL;
  ASSERT_OK(operation_find(&operation, "mulchain", &test_error));
  ASSERT_OK(request_create(&request, operation, &operation->cases[0].options, &test_error));
  Subject subject = request_subject(
      request, &(Model){.name = "<script>\"A100\"</script>", .capability = 80, .sm_count = 108});
  for (size_t i = 0; i < count; i++) {
    string_copy(results[i].shape, sizeof results[i].shape, text_string(&request->shape));
    string_copy(results[i].recipe.hex, sizeof results[i].recipe.hex, request_recipe(request));
  }
  Store *store = test_store(test_path(name), STORE_WRITE);
  ASSERT_OK(store_save_results(store, &subject, results, count, &test_error));
  store_close(store);
  request_free(request);
  return test_path(name);
}

static const char *measured_file(void) {
  Result results[] = {
      test_result(RECIPE, 2e-3), test_result(SCHOOLBOOK, 4e-3), test_result("clmul=<img>", 1e-9),
      test_result("clmul=clmad,karatsuba=1,reduce=fold,block=256,items=1,waves=all", 0)};
  results[3].outcome = OUTCOME_WRONG;
  return file_of("measured.db", results, COUNT_OF(results));
}

static void measurements_outrank_and_judge_predictions(void **state) {
  (void)state;
  const char *json =
      assert_exit(PREDICT("--gpu", "A100", "--db", measured_file(), "--json"), 0).out;
  ASSERT_CONTAINS(json, "\"best\": \"" RECIPE);
  ASSERT_CONTAINS(json, "\"best_rate_is\": \"measured\"");
  ASSERT_CONTAINS(json, "\"failure\": \"wrong\"");
  assert_null(strstr(json, "<img>"));
  const char *first = strstr(json, "\"variant\": \"" RECIPE);
  const char *second = strstr(json, "\"variant\": \"" SCHOOLBOOK);
  double one = number_after(first, "\"predicted_seconds\":");
  double other = number_after(second, "\"predicted_seconds\":");
  assert_float_equal(number_after(json, "\"model_median_error\":"),
                     (fabs(one / 2e-3 - 1) + fabs(other / 4e-3 - 1)) / 2, 1e-6);
  assert_float_equal(number_after(json, "\"model_pick_loss\":"), other < one ? 0.5 : 0, 1e-6);
}

/* Blocks of 512 have been measured only with the slow multiply, which is no fault of theirs. */
static void a_baseline_does_not_speak_for_its_launch(void **state) {
  (void)state;
  Result results[] = {
      test_result(RECIPE, 2e-3),
      test_result("clmul=imad,karatsuba=1,reduce=shift,block=512,items=1,waves=all", 40e-3)};
  const char *path = file_of("baseline.db", results, COUNT_OF(results));
  const char *csv =
      assert_exit(PREDICT("--gpu", "A100", "--db", path, "--csv", "--effects"), 0).out;
  ASSERT_CONTAINS(csv, "clmul,imad,0.05,");
  ASSERT_CONTAINS(csv, "block,512,1,");
}

static void shipped_measurements_need_no_gpu(void **state) {
  (void)state;
  Model model;
  if (shipped_text_at(0, &model) == NULL) {
    skip();
  }
  const char *json = assert_exit(PREDICT("--gpu", model.name, "--json"), 0).out;
  ASSERT_CONTAINS(json, "\"best_rate_is\": \"measured\"");
  ASSERT_CONTAINS(json, "\"measurements\": \"those that ship with gftune\"");
}

static void the_model_stays_accurate_in_every_binary_field(void **state) {
  (void)state;
  /* Ceilings in percent, on the median error and on what the model's pick loses. */
  const struct {
    const char *field;
    double error, loss;
  } limits[] = {{"gf8", 5, 0},     {"gf16", 4.5, 0.85},  {"gf32", 8, 0.65},   {"gf64", 3.5, 0},
                {"gf128", 1.8, 0}, {"gf256", 2.5, 2.05}, {"nist163", 2.5, 2}, {"nist233", 2, 0},
                {"nist283", 4, 0}, {"nist409", 3.5, 0},  {"nist571", 2, 0},   {"tower8", 3, 0},
                {"tower16", 2, 0}, {"tower32", 2, 0},    {"tower64", 4, 0},   {"tower128", 2, 0}};
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    const char *field = limits[i].field;
    const char *json = assert_exit(PREDICT("--gpu", "H200", "--field", field, "--json"), 0).out;
    double error = 100 * number_after(json, "\"model_median_error\":");
    double loss = 100 * number_after(json, "\"model_pick_loss\":");
    if (!(error > 0 && error <= limits[i].error && loss <= limits[i].loss)) {
      fail_msg("in %s the median error is %.2f%%, and the pick loses %.2f%%", field, error, loss);
    }
  }
}

static void the_page_has_four_charts_and_stands_alone(void **state) {
  (void)state;
  const char *const operations[] = {"mulchain", "dot"};
  for (size_t i = 0; i < COUNT_OF(operations); i++) {
    const char *page =
        assert_exit(PREDICT(operations[i], "--gpu", "A100", "--db", measured_file(), "--html=-"), 0)
            .out;
    assert_int_equal(occurrences(page, "<svg"), 4);
    assert_int_equal(occurrences(page, "&lt;script&gt;&quot;A100"), 2);
    assert_int_equal(occurrences(page, "<li class=\"series1\">"), 1);
    const char *const unwanted[] = {"<script", "http", "src=", "url(", "nan", "inf,", "inf\""};
    for (size_t k = 0; k < COUNT_OF(unwanted); k++) {
      assert_null(strstr(page, unwanted[k]));
    }
  }
}

static void every_operation_can_be_explored(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    CommandResult result =
        PREDICT(operation_at(i)->name, "--gpu", "H200", "--html", test_path("page"));
    ASSERT_CONTAINS(assert_exit(result, 0).out, "Best: ");
  }
}

static void a_prime_field_can_be_explored(void **state) {
  (void)state;
  CommandResult result =
      PREDICT("--field", "babybear", "--gpu", "H200", "--html", test_path("page"));
  ASSERT_CONTAINS(assert_exit(result, 0).out, "Best: ");
  assert_null(strstr(result.out, "0 clmad"));
}

static void the_rows_surround_the_best_prediction(void **state) {
  (void)state;
  const char *json = assert_exit(PREDICT("ntt", "--gpu", "A100", "--json"), 0).out;
  double best = number_after(json, "\"best_rate\":");
  for (const char *at = json; (at = strstr(at, "\"predicted_rate\":")) != NULL; at++) {
    assert_true(number_after(at, ":") <= best);
  }
}

static void the_verdict_comes_first(void **state) {
  (void)state;
  const char *text = assert_exit(PREDICT("--gpu", "A100", "--db", measured_file()), 0).out;
  ASSERT_CONTAINS(
      text, "</script>\n\nBest: " RECIPE "\n  537 G products/s, measured, bound by logic\n"
            "  2.0 times as fast as the next measured arithmetic (karatsuba=0,reduce=fold)\n");
}

/* The model prefers other arithmetics to the only one that has been measured. */
static void no_prediction_claims_more_than_the_best(void **state) {
  (void)state;
  Result result = test_result(RECIPE, 2e-3);
  const char *text =
      assert_exit(PREDICT("--gpu", "A100", "--db", file_of("one.db", &result, 1)), 0).out;
  ASSERT_CONTAINS(text, "hybrid: untried");
  ASSERT_CONTAINS(text, "probably slower than the next arithmetic");
  for (const char *at = text; (at = strstr(at, ": ~")) != NULL; at++) {
    assert_true(number_after(at, "~") <= 100);
  }
}

static void two_cards_stand_side_by_side(void **state) {
  (void)state;
  const char *text = assert_exit(PREDICT("--gpu", "A100, 3090", "--variant", "clmul=clmad"), 0).out;
  ASSERT_CONTAINS(text, "on A100 and RTX 3090");
  assert_int_equal(occurrences(text, "Best: "), 2);
  ASSERT_CONTAINS(text, "faster than the arithmetic that wins on the A100");
  const char *csv = assert_exit(PREDICT("--gpu", "A100,3090", "--variant", RECIPE, "--csv"), 0).out;
  assert_int_equal(occurrences(csv, "\n"), 3);
  ASSERT_CONTAINS(csv, ",RTX 3090");
  const char *json =
      assert_exit(PREDICT("--gpu", "A100,3090", "--variant", RECIPE, "--json"), 0).out;
  ASSERT_CONTAINS(json, "\"cards\": [");
  assert_int_equal(occurrences(json, "\"best\":"), 2);
  const char *page = assert_exit(PREDICT("--gpu", "A100,3090", "--html=-"), 0).out;
  assert_int_equal(occurrences(page, "<svg"), 8);
}

static void tables_make_an_arithmetic_of_their_own(void **state) {
  (void)state;
  const char *text = assert_exit(PREDICT("encode", "--gpu", "H200,5090"), 0).out;
  ASSERT_CONTAINS(text, "wins on the RTX 5090 (reduce=shift,layers=3,fixed=table)");
  assert_true(number_after(strstr(text, "\nRTX 5090\n"), "cscs)\n  ~") > 30);
  const char *page = assert_exit(PREDICT("encode", "--gpu", "H200,5090", "--html=-"), 0).out;
  assert_int_equal(occurrences(page, ">karatsuba=1,reduce=shift,fixed=table</li>"), 1);
  assert_int_equal(occurrences(page, ">karatsuba=1,reduce=shift</li>"), 1);
}

static void an_imitation_is_shown_only_by_its_own_name(void **state) {
  (void)state;
  CommandResult result = assert_exit(PREDICT("encode", "--gpu", "5090"), 0);
  ASSERT_CONTAINS(result.out, "G elements/s, predicted");
  ASSERT_CONTAINS(result.err, "--gpu 'imitated RTX 5090'");
  ASSERT_CONTAINS(assert_exit(PREDICT("mul", "--size", "2^25", "--gpu", "GH200"), 0).err,
                  "the GH200 start from the winners of --gpu 'NVIDIA H200'");
  /* Only the H200's file has a small commitment, so the H100 takes that one's winner. */
  ASSERT_CONTAINS(assert_exit(PREDICT("commit", "--size", "1024", "--lanes", "8", "--log-inv-rate",
                                      "4", "--gpu", "H100"),
                              0)
                      .err,
                  "the H100 start from the winners of --gpu 'NVIDIA H200'");
  result = assert_exit(PREDICT("encode", "--gpu", " Imitated RTX 5090"), 0);
  ASSERT_CONTAINS(result.out, "G elements/s, imitated");
  assert_null(strstr(result.out, "measured,"));
}

static void the_verdict_knows_what_is_not_the_bound(void **state) {
  (void)state;
  ASSERT_CONTAINS(assert_exit(PREDICT("sumcheck", "--size", "2^20", "--gpu", "H200"), 0).out,
                  "bound by latency");
  ASSERT_CONTAINS(assert_exit(PREDICT("sparse", "--gpu", "H200"), 0).out, "bound by latency");
}

/* A thread makes the limbs' tables only once, and reads them by shuffles. */
static void the_model_predicts_the_wide_towers_winners(void **state) {
  (void)state;
  const char *const fields[] = {"tower64", "tower128"};
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    const char *json =
        assert_exit(PREDICT("mul", "--field", fields[i], "--gpu", "H200", "--json"), 0).out;
    double measured = number_after(json, "\"measured_rate\":");
    assert_true(fabs(number_after(json, "\"predicted_rate\":") / measured - 1) < 0.15);
  }
}

/* Degree 127 has ten irreducible trinomials, and degree 8 has none. */
static void moduli_are_ranked(void **state) {
  (void)state;
  const char *text = assert_exit(GFTUNE("explore", "--degree", "127", "--gpu", "H200", "--variant",
                                        "clmul=clmad", "--budget", "inf"),
                                 0)
                         .out;
  ASSERT_CONTAINS(text, "Best: x^127+x^63+1\n");
  ASSERT_CONTAINS(text, "times the rate of gf128");
  assert_int_equal(occurrences(text, "\nx^127+"), 10);
  const char *json =
      assert_exit(GFTUNE("explore", "--degree", "8", "--gpu", "H200", "--json", "--budget", "inf"),
                  0)
          .out;
  assert_int_equal(occurrences(json, "\"modulus\": \"x^8+x^4+x^3+x+1\""), 1);
  ASSERT_CONTAINS(json, "\"modulus\": \"x^8+x^4+x^3+x^2+1\"");
  CommandResult late = assert_exit(PREDICT("dot", "--degree", "7", "--device", "host", "--csv"), 0);
  ASSERT_CONTAINS(late.out, "\nx^7+x+1,");
  ASSERT_CONTAINS(late.err, "some moduli are left out");
}

static void a_device_measures_what_is_missing_once(void **state) {
  (void)state;
  const char *const *arguments =
      ARGUMENTS("explore", "mul", "--device", "host", "--size", "64", "--csv", "--variant",
                "clmul=clmad,karatsuba=0,reduce=fold|shift,block=256,items=1,waves=all");
  Text first = {0};
  CommandResult result = assert_exit(command_run(arguments, NULL, 0), 0);
  ASSERT_CONTAINS(result.err, "tuning mul");
  text_printf(&first, "%s", result.out);
  assert_int_equal(occurrences(first.data, "\n"), 3);
  assert_int_equal(occurrences(first.data, ",,,,\n"), 0);
  result = assert_exit(command_run(arguments, NULL, 0), 0);
  assert_string_equal(result.out, first.data);
  assert_string_equal(result.err, "");
  text_free(&first);
}

static void bad_usage_is_explained(void **state) {
  (void)state;
  assert_command_fails(PREDICT("--gpu", "V100"), 2, "choose from A100, H100, H200, GH200, B200");
  assert_command_fails(PREDICT("--gpu", "RTX"), 2, "match 'RTX': choose from RTX 3090, RTX 4090");
  assert_command_fails(PREDICT("--gpu", "A100,H200,T4"), 2, "two cards at most");
  assert_command_fails(PREDICT("--gpu", "A100,a100"), 2, "the A100 twice");
  assert_command_fails(PREDICT("--gpu", "A10"), 2, "no card matches 'A10'");
  assert_command_fails(PREDICT("--gpu", "L4"), 2, "no card matches 'L4'");
  assert_command_fails(PREDICT("--gpu", "H200,"), 2, "no card matches ''");
  assert_command_fails(GFTUNE("emit", "mul", "--gpu", "5090,H200"), 2, "name just one");
  assert_command_fails(PREDICT("ghash", "--degree", "127"), 2, "no choice of field");
  assert_command_fails(PREDICT("--degree", "1025"), 2, "from 2 to 1024");
  assert_command_fails(PREDICT("--degree", "8", "--field", "gf8"), 2, "--field is for one field");
  assert_command_fails(PREDICT("mul", "dot"), 2, "one operation");
  assert_command_fails(PREDICT("--gpu", "A100", "--device", "host"), 2, "keep one");
  assert_command_fails(PREDICT("--gpu", "A100", "--field", "x^4+1"), 2, "x+1");
  assert_command_fails(
      PREDICT("--device=host", "--db", test_path("no"), "--html", test_path("none/page")), 1,
      "none/page");
  assert_command_fails(PREDICT("--gpu", "A100", "--variant", "reduce=x", "--html", test_path("no")),
                       2, "barrett");
  assert_int_not_equal(access(test_path("no"), F_OK), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_card_that_is_not_here_is_predicted),
      cmocka_unit_test(registers_come_from_nvrtc),
      cmocka_unit_test(measurements_outrank_and_judge_predictions),
      cmocka_unit_test(a_baseline_does_not_speak_for_its_launch),
      cmocka_unit_test(shipped_measurements_need_no_gpu),
      cmocka_unit_test(the_model_stays_accurate_in_every_binary_field),
      cmocka_unit_test(the_page_has_four_charts_and_stands_alone),
      cmocka_unit_test(every_operation_can_be_explored),
      cmocka_unit_test(a_prime_field_can_be_explored),
      cmocka_unit_test(the_rows_surround_the_best_prediction),
      cmocka_unit_test(the_verdict_comes_first),
      cmocka_unit_test(no_prediction_claims_more_than_the_best),
      cmocka_unit_test(two_cards_stand_side_by_side),
      cmocka_unit_test(tables_make_an_arithmetic_of_their_own),
      cmocka_unit_test(an_imitation_is_shown_only_by_its_own_name),
      cmocka_unit_test(the_verdict_knows_what_is_not_the_bound),
      cmocka_unit_test(the_model_predicts_the_wide_towers_winners),
      cmocka_unit_test(moduli_are_ranked),
      cmocka_unit_test(a_device_measures_what_is_missing_once),
      cmocka_unit_test(bad_usage_is_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
