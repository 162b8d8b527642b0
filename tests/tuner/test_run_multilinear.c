/* `gftune run` for sumcheck, eq, fold and evaluate, on values small enough to check by hand. */
#include "tests/support/command.h"

#define RUN(...) GFTUNE("run", "--field", "gf8", "--format", "int", __VA_ARGS__)

static void assert_output(CommandResult result, const char *expected) {
  assert_string_equal(assert_exit(result, 0).out, expected);
}

static void the_parts_give_known_values(void **state) {
  (void)state;
  const char *table = test_text_file("table", "1\n2\n4\n8\n");
  const char *point = test_text_file("point", "2\n4\n");
  const char *one = test_text_file("one", "2\n");
  assert_output(RUN("eq", point), "0f\n0a\n0c\n08\n");
  assert_output(RUN("eq", "-"), "01\n");
  assert_output(RUN("fold", table, one), "0b\n16\n");
  assert_output(RUN("fold", "--bind", "low", table, one), "07\n1c\n");
  assert_output(RUN("evaluate", table, point), "6b\n");
}

static void a_row_of_bits_may_be_an_integer(void **state) {
  (void)state;
  const char *weights = test_text_file("weights", "1\n2\n4\n8\n16\n32\n64\n128\n1000\n");
  const char *rows = test_text_file("rows", "0b101\n256\n");
  assert_output(GFTUNE("run", "rowmap", "--format", "dec", weights, rows), "5\n1000\n");
}

/* The scalar 3 scales the line 1 + 3X to 3 + 5X, and is no table. */
static void scalars_come_from_a_file(void **state) {
  (void)state;
  const char *a = test_text_file("a", "1\n2\n");
  const char *three = test_text_file("three", "3\n");
  assert_output(RUN("map", "--expr", "r*x", "--scalars", "r", "--values", three, a), "03\n06\n");
  assert_output(RUN("sumcheck", "--expr", "r*x", "--scalars", "r", "--values", three,
                    "--challenges", three, a),
                "03\n05\n04\n");
  assert_command_fails(RUN("map", "--expr", "r*x", "--scalars", "r", a), 2, "needs --values");
  assert_command_fails(RUN("map", "--expr", "r*x", "--values", three, a, a), 2, "needs --scalars");
}

/* (1 + 3X)(4 + 2X) = 4 + eX + 6X^2, and the lines at 2 are 7 and 0. */
static void sumcheck_takes_tables_of_one_and_two_values(void **state) {
  (void)state;
  const char *a = test_text_file("a", "1\n2\n");
  const char *b = test_text_file("b", "4\n6\n");
  const char *one = test_text_file("one", "2\n");
  assert_output(RUN("sumcheck", "--expr", "a*b", "--challenges", one, a, b),
                "04\n0e\n06\n07\n00\n");
  assert_output(RUN("sumcheck", "--expr", "a*b", "--challenges", "-", one, one), "02\n02\n");
}

/* The first round weights the lines 1 + 3X and 4 + cX by 1 + z1 = 5 and z1 = 4. */
static void sumcheck_weights_by_the_point(void **state) {
  (void)state;
  const char *table = test_text_file("table", "1\n2\n4\n8\n");
  const char *point = test_text_file("point", "2\n4\n");
  assert_output(
      RUN("sumcheck", "--expr", "a", "--bind", "low", "--challenges", point, "--eq", point, table),
      "15\n3f\n07\n1b\n6b\n");
}

static void bad_input_is_refused(void **state) {
  (void)state;
  const char *two = test_text_file("two", "1\n2\n");
  const char *three = test_text_file("three", "1\n2\n3\n");
  const char *four = test_text_file("four", "1\n2\n3\n4\n");
#define SUMCHECK(expr, ...) RUN("sumcheck", "--expr", expr, "--challenges", __VA_ARGS__)
  assert_command_fails(SUMCHECK("a*b", two, four, two), 2, "equal length");
  assert_command_fails(SUMCHECK("a", two, three), 2, "not a power of two");
  assert_command_fails(SUMCHECK("a", "-", four), 2, "too few challenges");
  assert_command_fails(SUMCHECK("a", three, four), 2, "too many challenges");
  assert_command_fails(SUMCHECK("a", two, "--eq", four, four), 2, "too many coordinates");
  assert_command_fails(SUMCHECK("a^9", two, four), 2, "limit of 8");
  assert_command_fails(RUN("sumcheck", "--expr", "a", four), 2, "--challenges");
  assert_command_fails(RUN("fold", four, three), 2, "too many challenges");
  assert_command_fails(RUN("evaluate", four, "-"), 2, "too few coordinates");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_parts_give_known_values),
      cmocka_unit_test(a_row_of_bits_may_be_an_integer),
      cmocka_unit_test(scalars_come_from_a_file),
      cmocka_unit_test(sumcheck_takes_tables_of_one_and_two_values),
      cmocka_unit_test(sumcheck_weights_by_the_point),
      cmocka_unit_test(bad_input_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
