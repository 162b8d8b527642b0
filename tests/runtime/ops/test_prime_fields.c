/* Prime fields: their names, and the elementwise operations against the definition. */
#include "tests/support/primes.h"
#include "tests/support/workloads.h"

enum {
  PAIRS = EXTREME_COUNT * EXTREME_COUNT
};

static void names_give_the_published_constants(void **state) {
  (void)state;
  static const struct {
    const char *text;
    const char *name;
    uint64_t generator;
    unsigned two_adicity;
    uint64_t root;
  } cases[] = {
      {"Goldilocks", "goldilocks", 7, 32, 0x185629dcda58878c},
      {"prime:0x78000001", "babybear", 31, 27, 0x1a427a41},
      {"Koala_Bear monty", "koalabear-monty", 3, 24, 0x6ac49f88},
      {"Mersenne-31", "m31", 7, 1, 0x7ffffffe},
      {" prime: 0x3b800001\r\n", "prime:998244353", 3, 23, 15311432},
      {"prime:3", "prime:3", 2, 1, 2},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Field field = test_field(cases[i].text);
    assert_string_equal(field.name, cases[i].name);
    assert_int_equal(field.generator, cases[i].generator);
    assert_int_equal(prime_two_adicity(&field), cases[i].two_adicity);
    assert_int_equal(prime_root_of_unity(&field, cases[i].two_adicity), cases[i].root);
  }
}

static void what_is_no_odd_prime_is_refused(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"prime:561", "the factor 3"},
      {"prime:3825123056546413051", "the factor 149491"}, /* it fools the first nine bases */
      {"prime:18446744030759878681", "the factor 4294967291"},
      {"prime:2", "an odd prime"},
      {"prime:18446744073709551629", "below 2^64"},
      {"prime:-7", "one number"},
      {"prime:2^61-1", "one number"},
      {"prime", "one number"},
      {"0x78000001", "write babybear"},
      {"2^61-1", "as in prime:"},
      {"998244353", "write prime:998244353"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Field field;
    ASSERT_REFUSED(field_parse(&field, cases[i][0], &test_error), GFT_ERROR_ARGUMENT, cases[i][1]);
  }
}

/* An expression that calls every function that `map` has. */
static const char EXPRESSION[] = "(a*b + (a-b)*(a+b) - b) * -a + 2*b^2 - 1 + a + a";

static uint64_t expression_value(uint64_t a, uint64_t b, uint64_t p) {
  uint64_t squares = residue_sub(residue_mul(a, a, p), residue_mul(b, b, p), p);
  uint64_t inner = residue_sub(residue_add(residue_mul(a, b, p), squares, p), b, p);
  uint64_t doubled = residue_mul(2, residue_add(residue_mul(b, b, p), a, p), p);
  return residue_sub(residue_sub(doubled, 1, p), residue_mul(inner, a, p), p);
}

/* Runs an operation on every pair of extreme words. */
static void assert_right_at_extremes(const char *operation, gft_plan_options options) {
  Field field = test_field(options.field);
  uint64_t p = field.prime;
  uint64_t words[2][PAIRS];
  uint64_t expected[PAIRS] = {0};
  bool is_dot = strcmp(operation, "dot") == 0;
  for (uint64_t i = 0; i < PAIRS; i++) {
    words[0][i] = extreme_word(&field, i);
    words[1][i] = extreme_word(&field, i / EXTREME_COUNT);
    uint64_t a = residue_mul(words[0][i], field.form_inverse, p);
    uint64_t b = residue_mul(words[1][i], field.form_inverse, p);
    uint64_t value = is_dot                       ? residue_mul(a, b, p)
                     : options.expr == NULL       ? residue_inverse(a, p)
                     : options.expr == EXPRESSION ? expression_value(a, b, p)
                                                  : a;
    uint64_t *slot = &expected[is_dot ? 0 : i];
    *slot = residue_add(*slot, residue_mul(value, field.form, p), p);
  }
  gft_plan *plan = test_plan(operation, options);
  void *inputs[] = {upload_words(&field, words[0], PAIRS), upload_words(&field, words[1], PAIRS)};
  void *out = test_upload(NULL, sizeof expected);
  gft_launch launch = test_launch(plan, PAIRS);
  ASSERT_OK(is_dot ? gft_dot(plan, out, inputs[0], inputs[1], PAIRS, &launch, &test_error)
            : options.expr == NULL
                ? gft_inv(plan, out, inputs[0], PAIRS, &launch, &test_error)
                : gft_map(plan, out, (const void *const *)inputs,
                          options.expr == EXPRESSION ? 2 : 1, PAIRS, &launch, &test_error));
  assert_words_equal(&field, out, expected, is_dot ? 1 : PAIRS);
  test_release(launch.scratch);
  test_release(out);
  test_release(inputs[0]);
  test_release(inputs[1]);
  gft_plan_free(plan);
}

static void every_reduction_is_right_at_the_extremes(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"goldilocks", "reduce=solinas,adds=logic"},
      {"goldilocks", "reduce=solinas,adds=multiply"},
      {"goldilocks", "reduce=montgomery"},
      {"babybear", "reduce=barrett,adds=mixed"},
      {"babybear-monty", "reduce=montgomery,adds=multiply"},
      {"koalabear", "reduce=montgomery"},
      {"koalabear-monty", "reduce=shoup"},
      {"m31", "reduce=solinas"},
      {"prime:3", "reduce=barrett"},
      {"prime:4294967291", "reduce=montgomery"},
      {"prime:4294967311", "reduce=barrett"},
      {"prime:0x1fffffffffffffff", "reduce=solinas"},
      {"prime:0xffffffffffffffc5", "reduce=shoup"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    gft_plan_options options = {.field = cases[i][0], .variant = cases[i][1]};
    assert_right_at_extremes(i % 2 == 0 ? "inv" : "dot", options);
    options.expr = EXPRESSION;
    assert_right_at_extremes("map", options);
  }
  assert_right_at_extremes("map", (gft_plan_options){.field = "goldilocks", .expr = "a"});
}

static void single_elements_follow_the_form(void **state) {
  (void)state;
  const uint32_t one = 0x0ffffffe; /* 2^32 mod p */
  const uint32_t p = 0x78000001;
  uint32_t value = 0;
  gft_plan *plan = test_plan("mul", (gft_plan_options){.field = "babybear-monty"});
  assert_int_equal(gft_field_prime(plan), p);
  ASSERT_OK(gft_field_sub(plan, &value, &value, &one, &test_error));
  assert_int_equal(value, p - one);
  ASSERT_OK(gft_field_inverse(plan, &value, &value, &test_error));
  ASSERT_OK(gft_field_mul(plan, &value, &value, &value, &test_error));
  assert_int_equal(value, one);
  ASSERT_REFUSED(gft_field_add(plan, &value, &one, &p, &test_error), GFT_ERROR_ARGUMENT,
                 "below 2013265921");
  gft_plan_free(plan);
}

static void constants_are_integers_below_p(void **state) {
  (void)state;
  Field field = test_field("m31");
  Expr *expr = NULL;
  ASSERT_OK(expr_parse(&expr, "-x^2 - 0x10 * -y + 017", &field, &test_error));
  assert_string_equal(expr_text(expr), "-a^2-16*-b+17");
  assert_int_equal(expr_evaluate(expr, &field, (Element[]){{{3}}, {{2}}}).words[0], 40);
  expr_free(expr);
  ASSERT_REFUSED(expr_parse(&expr, "a+2147483647", &field, &test_error), GFT_ERROR_ARGUMENT,
                 "below 2147483647");
  ASSERT_REFUSED(expr_parse(&expr, "a+1e3", &field, &test_error), GFT_ERROR_ARGUMENT, "decimal");
}

static void every_operation_is_right_or_refuses(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    const Operation *operation = operation_at(i);
    gft_plan_options options = test_small_options(operation, 0);
    options.field = i % 2 == 0 ? "goldilocks" : "babybear-monty";
    if (operation->fields == FIELDS_ANY) {
      options.preset = options.preset != NULL ? "plonky3" : NULL;
      assert_variant_right(operation->name, options, NULL);
      continue;
    }
    Request *request = NULL;
    assert_int_not_equal(request_create(&request, operation, &options, &test_error), GFT_OK);
    bool has_field = parameter_find(operation, MEMBER(field)) != NULL;
    ASSERT_CONTAINS(test_error.message, has_field ? "characteristic 2" : "the option field");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_give_the_published_constants),
      cmocka_unit_test(what_is_no_odd_prime_is_refused),
      cmocka_unit_test(every_reduction_is_right_at_the_extremes),
      cmocka_unit_test(single_elements_follow_the_form),
      cmocka_unit_test(constants_are_integers_below_p),
      cmocka_unit_test(every_operation_is_right_or_refuses),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
