/* What an expression's program gives: its degree, its value, and the generator's facts. */
#include "runtime/expr.h"

#include "base/numbers.h"
#include "runtime/field/polynomial.h"

#include <inttypes.h>

static bool is_name(const ExprStep *step) {
  return step->kind == EXPR_VARIABLE || step->kind == EXPR_SCALAR;
}

uint32_t expr_degree(const Expr *expr) {
  uint64_t stack[EXPR_MAX_STACK] = {0};
  uint64_t *top = stack;
  size_t count = 0;
  const ExprStep *steps = expr_steps(expr, &count);
  for (const ExprStep *step = steps; step < steps + count; step++) {
    if (is_name(step) || step->kind == EXPR_CONSTANT) {
      *top++ = step->kind == EXPR_VARIABLE;
    } else if (step->kind == EXPR_POWER) {
      top[-1] *= step->number;
    } else if (step->kind != EXPR_NEGATE) {
      top--;
      top[-1] = step->kind == EXPR_ADD ? max_u64(top[-1], *top) : top[-1] + *top;
    }
    top[-1] = min_u64(top[-1], UINT32_MAX);
  }
  return (uint32_t)stack[0];
}

Element expr_evaluate(const Expr *expr, const Field *field, const Element *variables) {
  Element stack[EXPR_MAX_STACK];
  Element *top = stack;
  size_t count = 0;
  const ExprStep *steps = expr_steps(expr, &count);
  for (const ExprStep *step = steps; step < steps + count; step++) {
    if (is_name(step) || step->kind == EXPR_CONSTANT) {
      *top++ = is_name(step) ? variables[step->number] : field_constant(field, step->constant);
    } else if (step->kind == EXPR_POWER) {
      top[-1] = field_power(field, top[-1], step->number);
    } else if (step->kind == EXPR_NEGATE) {
      top[-1] = field_sub(field, field_from_word(0), top[-1]);
    } else {
      top--;
      top[-1] = (step->kind == EXPR_ADD ? field_add : field_mul)(field, top[-1], *top);
    }
  }
  return stack[0];
}

void expr_write_facts(const Expr *expr, Text *facts) {
  text_printf(facts, "variables=%u,degree=%" PRIu32 ",program=", expr_variable_count(expr),
              expr_degree(expr));
  size_t count = 0;
  const ExprStep *steps = expr_steps(expr, &count);
  for (const ExprStep *step = steps; step < steps + count; step++) {
    text_printf(facts, "%s", step == steps ? "" : " ");
    if (step->kind == EXPR_CONSTANT) {
      Polynomial bits = polynomial_from_element(step->constant);
      polynomial_write_integer(&bits, facts);
    } else if (is_name(step)) {
      text_printf(facts, "%c%u", step->kind == EXPR_VARIABLE ? 'v' : 's', step->number);
    } else if (step->kind == EXPR_POWER) {
      text_printf(facts, "^%u", step->number);
    } else if (step->kind == EXPR_NEGATE) {
      text_printf(facts, "-");
    } else {
      text_printf(facts, "%c", step->kind == EXPR_ADD ? '+' : '*');
    }
  }
}
