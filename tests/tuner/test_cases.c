#include "tests/support/support.h"
#include "tuner/cases.h"

#include <string.h>

static const DeviceInfo GPU = {0};
static const DeviceInfo HOST = {.is_host = true};

static Cases select_cases(const char *operation, gft_plan_options options,
                          const DeviceInfo *device) {
  Invocation invocation = {.operands = &operation, .operand_count = operation != NULL};
  invocation.options = options;
  invocation.size_given = options.size != 0;
  Cases cases = {0};
  ASSERT_OK(cases_select(&cases, &invocation, device, &test_error));
  return cases;
}

static void assert_only_case(const char *operation, gft_plan_options options, const char *title) {
  Cases cases = select_cases(operation, options, &GPU);
  assert_int_equal(cases.count, 1);
  ASSERT_CONTAINS(case_title(cases.items[0]).text, title);
  cases_free(&cases);
}

static void with_no_operand_every_case_is_valid_and_chosen(void **state) {
  (void)state;
  size_t all = 0;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    all += operation_at(i)->case_count;
  }
  Cases cases = select_cases(NULL, (gft_plan_options){0}, &GPU);
  assert_int_equal(cases.count, all);
  cases_free(&cases);
  cases = select_cases(NULL, (gft_plan_options){0}, &HOST);
  assert_int_equal(cases.items[0]->options.size, operation_at(0)->cases[0].host_size);
  cases_free(&cases);
}

static void a_size_suits_the_field_unless_it_is_given(void **state) {
  (void)state;
  assert_only_case("dot", (gft_plan_options){.field = "gf8"}, "dot field=gf8 size=2^30");
  assert_only_case("dot", (gft_plan_options){.field = "gf256"}, "dot field=gf256 size=2^25");
  assert_only_case("dot", (gft_plan_options){.field = "gf8", .size = 999}, "field=gf8 size=999");
  assert_only_case("ntt", (gft_plan_options){.field = "gf16", .lanes = 1}, "size=2^16");
  assert_only_case("ntt", (gft_plan_options){.lanes = 46}, "lanes=46");
  assert_only_case("ghash", (gft_plan_options){.batch = 1000}, "size=2^19 batch=1000");
}

static void a_switch_leads_to_a_case_that_has_it(void **state) {
  (void)state;
  Cases cases =
      select_cases("encode", (gft_plan_options){.transposed = 1, .log_inv_rate = 3}, &GPU);
  assert_int_equal(cases.items[0]->options.lanes, 1);
  cases_free(&cases);
  cases = select_cases("rowmap", (gft_plan_options){.eq_rows = 1}, &HOST);
  assert_int_equal(cases.items[0]->options.row_bits, 128);
  cases_free(&cases);
}

static void the_usual_sizes_shrink_to_fit_a_small_card(void **state) {
  (void)state;
  const DeviceInfo small = {.memory_bytes = (uint64_t)4 << 30};
  Cases cases = select_cases(NULL, (gft_plan_options){0}, &small);
  assert_string_equal(case_title(cases.items[0]).text, "mul field=gf128 size=2^25");
  for (size_t i = 0; i < cases.count; i++) {
    Workload workload = {0};
    cases.items[i]->operation->workload(cases.items[i], &workload);
    assert_true(workload_bytes(&workload) <= (double)small.memory_bytes / 2);
  }
  cases_free(&cases);
}

static void all_stands_for_every_named_field(void **state) {
  (void)state;
  Cases cases = select_cases("mulchain", (gft_plan_options){.field = "all"}, &GPU);
  assert_null(field_name_at(cases.count));
  for (size_t i = 0; i < cases.count; i++) {
    assert_string_equal(cases.items[i]->field.name, field_name_at(i));
  }
  cases_free(&cases);
}

static void options_alone_choose_the_operations_that_take_them(void **state) {
  (void)state;
  Cases cases = select_cases(NULL, (gft_plan_options){.expr = "a*b"}, &GPU);
  assert_int_equal(cases.count, 2);
  assert_string_equal(cases.items[0]->operation->name, "map");
  assert_string_equal(cases.items[1]->operation->name, "sumcheck");
  cases_free(&cases);
}

static bool has_case_of(const Cases *cases, const char *name) {
  for (size_t i = 0; i < cases->count; i++) {
    if (strcmp(cases->items[i]->operation->name, name) == 0) {
      return true;
    }
  }
  return false;
}

static void a_field_alone_chooses_the_operations_that_serve_it(void **state) {
  (void)state;
  static const char *const rows[][3] = {
      /* the field, an operation that serves it, and one that does not */
      {"gf8", "sumcheck", "rowmap"},
      {"tower128", "ntt", "skipround"},
      {"nist233", "mul", "ntt"},
      {"babybear", "encode", "sumcheck"},
  };
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    Cases cases = select_cases(NULL, (gft_plan_options){.field = rows[i][0]}, &HOST);
    assert_true(has_case_of(&cases, rows[i][1]));
    assert_false(has_case_of(&cases, rows[i][2]));
    cases_free(&cases);
  }
  Invocation invocation = {.options = {.field = "m31", .expr = "a/b"}};
  Cases cases = {0};
  ASSERT_REFUSED(cases_select(&cases, &invocation, &HOST, &test_error), GFT_ERROR_ARGUMENT,
                 "no division");
  cases_free(&cases);
}

static void a_users_circuit_does_not_take_a_samples_size(void **state) {
  (void)state;
  const char *operation = "sparse";
  const uint64_t starts[] = {0, 0};
  Invocation invocation = {.operands = &operation, .operand_count = 1};
  invocation.options = (gft_plan_options){.starts = starts, .starts_bytes = sizeof starts};
  Cases cases = {0};
  ASSERT_REFUSED(cases_select(&cases, &invocation, &GPU, &test_error), GFT_ERROR_ARGUMENT,
                 "needs --size");
  invocation.options.size = 3;
  assert_only_case(operation, invocation.options, "size=3");

  operation = "witness";
  const gft_gate gate = {.kind = GFT_GATE_INPUT};
  invocation.options = (gft_plan_options){.gates = &gate, .gates_bytes = sizeof gate};
  ASSERT_REFUSED(cases_select(&cases, &invocation, &GPU, &test_error), GFT_ERROR_ARGUMENT,
                 "needs --log-wires");
  cases_free(&cases);
}

static void pins_are_spelt_as_variants_are(void **state) {
  (void)state;
  Cases cases = select_cases("mul", (gft_plan_options){.variant = ",A = 1|2, ,b=3,"}, &GPU);
  assert_string_equal(cases_pins(&cases), "a=1|2,b=3");
  cases_free(&cases);
  cases = select_cases("mul", (gft_plan_options){.variant = " , "}, &GPU);
  assert_null(cases_pins(&cases));
  cases_free(&cases);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_users_circuit_does_not_take_a_samples_size),
      cmocka_unit_test(a_field_alone_chooses_the_operations_that_serve_it),
      cmocka_unit_test(pins_are_spelt_as_variants_are),
      cmocka_unit_test(with_no_operand_every_case_is_valid_and_chosen),
      cmocka_unit_test(a_size_suits_the_field_unless_it_is_given),
      cmocka_unit_test(a_switch_leads_to_a_case_that_has_it),
      cmocka_unit_test(the_usual_sizes_shrink_to_fit_a_small_card),
      cmocka_unit_test(all_stands_for_every_named_field),
      cmocka_unit_test(options_alone_choose_the_operations_that_take_them),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
