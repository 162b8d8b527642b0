/* Sumcheck over other expressions and fields, against the naive prover and a verifier. */
#include "runtime/core/verify.h"
#include "tests/support/proofs.h"

#include <stdlib.h>

/* Checks a problem against the naive prover, and against the verifier. */
static void check_problem(gft_plan_options options, size_t rounds) {
  static Proof proof;
  options.size = UINT64_C(1) << rounds;
  proof.plan = test_plan("sumcheck", options);
  proof.rounds = rounds;
  ASSERT_OK(verify_plan(proof.plan, rounds, &test_error));
  void *inputs = proof_draw_inputs(&proof, expr_variable_count(proof.plan->request->expr), 1);
  proof_make(&proof);
  assert_verifier_accepts(&proof);
  free(inputs);
  gft_plan_free(proof.plan);
}

/* Writes an expression of exactly this degree, as written. */
static void write_random_expression(Text *text, Random *random, unsigned degree, unsigned depth) {
  uint64_t choice = random_next(random);
  unsigned part = (unsigned)(random_next(random) % (degree + 1));
  if (degree == 0) {
    text_printf(text, "0x%x", (unsigned)(choice % 3 == 0 ? choice % 2 : choice % 256));
  } else if (depth == 0) {
    text_printf(text, "%c^%u", 'a' + (int)(choice % 5), degree);
  } else {
    bool sum = choice % 2 == 0;
    text_printf(text, "(");
    write_random_expression(text, random, part, depth - 1);
    text_printf(text, sum ? "+" : "*");
    write_random_expression(text, random, sum ? degree : degree - part, depth - 1);
    text_printf(text, ")");
  }
}

static void proves_random_compositions(void **state) {
  (void)state;
  Random random = {4};
  for (unsigned degree = 1; degree <= 8; degree++) {
    Text expr = {0};
    write_random_expression(&expr, &random, degree, 3);
    gft_plan_options options = {
        .expr = expr.data,
        .bind = degree % 2 == 0 ? "low" : "top",
        .eq_weighted = degree / 2 % 2,
        .keep_tables = degree / 4 % 2,
    };
    check_problem(options, 9);
    text_free(&expr);
  }
}

static void proves_extreme_compositions(void **state) {
  (void)state;
  static const gft_plan_options PROBLEMS[] = {
      {.expr = "a*b*c*d*e*f*g*h+i*j*k*l+m*n+o+p+1", .bind = "low"},
      {.expr = "(a^200)^0*3", .eq_weighted = 1},
      {.expr = "a*b+b*a+a+0x10000000000000001*b+0x2*0x3"},
  };
  for (size_t i = 0; i < COUNT_OF(PROBLEMS); i++) {
    check_problem(PROBLEMS[i], 8);
  }
}

static void works_in_other_fields(void **state) {
  (void)state;
  static const gft_plan_options PROBLEMS[] = {
      {.field = "x^2+x+1", .expr = "a*b*c+2", .eq_weighted = 1},
      {.field = "x^4+x+1", .expr = "a^7*b+a", .bind = "low"},
      {.field = "gf32", .expr = "a*b*c*d+a"},
      {.field = "tower128", .expr = "a^2*b^3+0x1f*b", .bind = "low", .eq_weighted = 1},
      {.field = "nist163", .expr = "a*b*c", .keep_tables = 1},
  };
  for (size_t i = 0; i < COUNT_OF(PROBLEMS); i++) {
    check_problem(PROBLEMS[i], 10);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(proves_random_compositions),
      cmocka_unit_test(proves_extreme_compositions),
      cmocka_unit_test(works_in_other_fields),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
