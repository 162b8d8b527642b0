#include "runtime/expr.h"
#include "tests/support/support.h"

static Field gf8;

static int set_up(void **state) {
  (void)state;
  return field_parse(&gf8, "gf8", NULL) != GFT_OK;
}

static Expr *parse(const char *text) {
  Expr *expr = NULL;
  ASSERT_OK(expr_parse(&expr, text, &gf8, &test_error));
  return expr;
}

static void assert_refused(const char *text, const char *part) {
  Expr *expr = NULL;
  ASSERT_REFUSED(expr_parse(&expr, text, &gf8, &test_error), GFT_ERROR_ARGUMENT, part);
  assert_null(expr);
}

static void writes_canonical_text_and_facts(void **state) {
  (void)state;
  Expr *expr = parse(" y * (Zeta + 0X001F)^02\n+ x_1*0x3 + y + 0");
  Text facts = {0};
  expr_write_facts(expr, &facts);
  assert_string_equal(expr_text(expr), "b*(c+0x1f)^2+a*3+b+0");
  assert_string_equal(facts.data,
                      "variables=3,degree=3,program=v1 v2 0x1f + ^2 * v0 0x3 * + v1 + 0x0 +");
  assert_string_equal(expr_variable_name(expr, 0), "x_1");
  assert_string_equal(expr_variable_name(expr, 2), "Zeta");
  Expr *again = parse(expr_text(expr));
  assert_string_equal(expr_text(again), expr_text(expr));
  text_free(&facts);
  expr_free(expr);
  expr_free(again);
}

/* Which input a variable takes can never change. */
static void orders_variables_alphabetically(void **state) {
  (void)state;
  static const char *const NAMES[] = {"a", "B", "b", "t", "t1", "t10", "t2", "ta", "t_", "_"};
  Expr *expr = parse("_ + t2 + b + t_ + t10 + ta + B + t1 + a + t");
  assert_int_equal(expr_variable_count(expr), COUNT_OF(NAMES));
  for (unsigned i = 0; i < COUNT_OF(NAMES); i++) {
    assert_string_equal(expr_variable_name(expr, i), NAMES[i]);
  }
  expr_free(expr);
}

/* In AES's field, 57 83 = c1 and 57^2 = a5. */
static void evaluates_with_the_usual_precedence(void **state) {
  (void)state;
  static const struct {
    const char *text;
    uint64_t value;
    uint32_t degree;
  } CASES[] = {
      {"a*b+1", 0xc0, 2},
      {"1+b*a", 0xc0, 2},
      {"a*(b+1)", 0x96, 2},
      {"a+a^2", 0xf2, 2},
      {"(a+a)^0", 1, 0},
      {"a*0x83", 0xc1, 1},
      {"((((a^255)^255)^255)^255)^255", 1, UINT32_MAX},
  };
  const Element variables[] = {field_from_word(0x57), field_from_word(0x83)};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Expr *expr = parse(CASES[i].text);
    assert_int_equal(expr_evaluate(expr, &gf8, variables).words[0], CASES[i].value);
    assert_int_equal(expr_degree(expr), CASES[i].degree);
    expr_free(expr);
  }
}

static void errors_point_at_their_column(void **state) {
  (void)state;
  assert_refused("a + * b", "column 5: expected a variable, a constant or (\n  a + * b\n      ^");
  assert_refused("", "column 1: expected a variable");
  assert_refused("a b", "column 3: expected +, * or the end");
  assert_refused("(a+b", "column 5: expected +, * or )");
  assert_refused("a)", "column 2: this ) closes nothing");
  assert_refused("a-b", "column 2: subtraction is +");
  assert_refused("a*10", "column 3: a constant is 0x");
  assert_refused("a*0x", "column 3: a constant is 0x");
  assert_refused("a*0x1g", "column 3: a constant is 0x");
  assert_refused("a+0x100", "column 3: the constant is not in the field");
  assert_refused("a^256", "column 3: an exponent");
  assert_refused("a^99999999999999999999999", "column 3: an exponent");
  assert_refused("a^b", "column 3: an exponent");
  assert_refused("a^2^3", "column 4: a power of a power");
  assert_refused("a**2**3", "column 5: a power of a power");
  assert_refused("a* *2", "column 4: expected a variable");
  assert_refused("a/b", "column 2: there is no division");
  assert_refused("1+2", "at least one variable");
  assert_refused("a\xc3\x97 b\x1b", "column 2: expected +, * or the end\n  a?? b?");
}

static void repeat(Text *text, const char *piece, int count) {
  for (int i = 0; i < count; i++) {
    text_printf(text, "%s", piece);
  }
}

static void takes_all_up_to_the_limits_and_nothing_past_them(void **state) {
  (void)state;
  expr_free(parse("a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+a"));
  assert_refused("a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q", "column 33: there may be at most 16");

  Text text = {0};
  repeat(&text, "a+a*(", EXPR_MAX_DEPTH);
  repeat(&text, "a+a*a", 1);
  repeat(&text, ")", EXPR_MAX_DEPTH);
  Expr *deepest = parse(text.data);
  assert_int_equal(expr_degree(deepest), EXPR_MAX_DEPTH + 2);
  assert_int_equal(expr_evaluate(deepest, &gf8, &(Element){{1}}).words[0], 0);
  expr_free(deepest);
  text_free(&text);
  repeat(&text, "(", EXPR_MAX_DEPTH + 1);
  assert_refused(text.data, "column 33: parentheses may nest at most 32");
  text_free(&text);

  repeat(&text, " a", 1);
  repeat(&text, "+1", EXPR_MAX_LENGTH / 2 - 1);
  expr_free(parse(text.data));
  repeat(&text, " ", 1);
  assert_refused(text.data, "column 4097: there may be at most 4096");
  text_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(writes_canonical_text_and_facts),
      cmocka_unit_test(orders_variables_alphabetically),
      cmocka_unit_test(evaluates_with_the_usual_precedence),
      cmocka_unit_test(errors_point_at_their_column),
      cmocka_unit_test(takes_all_up_to_the_limits_and_nothing_past_them),
  };
  return cmocka_run_group_tests(tests, set_up, NULL);
}
