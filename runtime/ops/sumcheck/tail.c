#include "runtime/ops/sumcheck/tail.h"

#include "base/numbers.h"

#include <stdlib.h>

gft_status tail_init(Tail *tail, const Field *field, const Expr *expr, bool low,
                     unsigned most_rounds, gft_error *error) {
  tail->field = field;
  tail->expr = expr;
  tail->low = low;
  tail->values = calloc((size_t)expr_variable_count(expr) << most_rounds, sizeof(Element));
  return tail->values != NULL ? GFT_OK : FAIL_MEMORY(error);
}

void tail_free(Tail *tail) {
  free(tail->values);
}

/* Each table's value at an index of the device's. */
static Element *values_at(const Tail *tail, unsigned index) {
  size_t place = tail->low ? scalar_reverse_digits(index, 2, tail->rounds) : index;
  return tail->values + place * expr_variable_count(tail->expr);
}

void tail_load(Tail *tail, const void *tables, unsigned rounds) {
  size_t table_count = expr_variable_count(tail->expr);
  tail->rounds = rounds;
  for (unsigned index = 0; index < 1U << rounds; index++) {
    Element *values = values_at(tail, index);
    for (size_t table = 0; table < table_count; table++) {
      values[table] = field_load(tail->field, tables, (table << rounds) + index);
    }
  }
}

void tail_store(const Tail *tail, unsigned table, void *elements) {
  for (unsigned index = 0; index < 1U << tail->rounds; index++) {
    field_store(tail->field, elements, index, values_at(tail, index)[table]);
  }
}

void tail_add(Tail *tail, unsigned table, const Element *scalar, const void *addend) {
  for (unsigned index = 0; index < 1U << tail->rounds; index++) {
    Element term = field_load(tail->field, addend, index);
    scalar_add_product(tail->field, values_at(tail, index) + table, &term, scalar);
  }
}

static void add_terms(const Field *field, Terms *sum, const Terms *addend) {
  for (unsigned i = 0; i < addend->count; i++) {
    if (i < sum->count) {
      scalar_add(field, &sum->coefficients[i], &addend->coefficients[i]);
    } else {
      sum->coefficients[sum->count++] = addend->coefficients[i];
    }
  }
}

/* From the highest term down, so that it can work in place. Only a part of the expression that is
 * raised to the power 0 can have terms past the limit, and they are dropped. */
static void multiply_terms(const Field *field, Terms *product, const Terms *factor) {
  unsigned count = (unsigned)min_u64(product->count + factor->count - 1, SUMCHECK_MAX_POINTS);
  for (unsigned power = count; power-- > 0;) {
    Element sum = {{0}};
    for (unsigned i = power < factor->count ? 0 : power - factor->count + 1;
         i <= power && i < product->count; i++) {
      scalar_add_product(field, &sum, &product->coefficients[i], &factor->coefficients[power - i]);
    }
    product->coefficients[power] = sum;
  }
  product->count = count;
}

static void raise_terms(const Field *field, Terms *terms, unsigned exponent) {
  Terms base = *terms;
  terms->count = 1;
  terms->coefficients[0] = field_from_word(1);
  for (unsigned i = 0; i < exponent; i++) {
    multiply_terms(field, terms, &base);
  }
}

/* The composition along the lines from each table's `low` value to its `high` one. */
static const Terms *compose(Tail *tail, const Element *low, const Element *high) {
  size_t step_count = 0;
  const ExprStep *steps = expr_steps(tail->expr, &step_count);
  Terms *top = tail->stack;
  for (const ExprStep *step = steps; step < steps + step_count; step++) {
    if (step->kind == EXPR_VARIABLE) {
      top->count = 2;
      top->coefficients[0] = low[step->number];
      top->coefficients[1] = high[step->number];
      scalar_add(tail->field, &top->coefficients[1], &low[step->number]);
      top++;
    } else if (step->kind == EXPR_CONSTANT || step->kind == EXPR_SCALAR) {
      top->count = 1;
      top->coefficients[0] =
          step->kind == EXPR_SCALAR ? tail->scalars[step->number] : step->constant;
      top++;
    } else if (step->kind == EXPR_POWER) {
      raise_terms(tail->field, top - 1, step->number);
    } else {
      top--;
      (step->kind == EXPR_ADD ? add_terms : multiply_terms)(tail->field, top - 1, top);
    }
  }
  return tail->stack;
}

void tail_round(Tail *tail, const Element *weights, Element *coefficients) {
  size_t table_count = expr_variable_count(tail->expr);
  size_t half = (size_t)1 << (tail->rounds - 1);
  for (size_t pair = 0; pair < half; pair++) {
    const Element *low = tail->values + pair * table_count;
    const Terms *terms = compose(tail, low, low + half * table_count);
    for (unsigned i = 0; i < terms->count; i++) {
      if (weights != NULL) {
        scalar_add_product(tail->field, &coefficients[i], &terms->coefficients[i], &weights[pair]);
      } else {
        scalar_add(tail->field, &coefficients[i], &terms->coefficients[i]);
      }
    }
  }
}

void tail_bind(Tail *tail, const Element *challenge) {
  size_t half = (size_t)expr_variable_count(tail->expr) << --tail->rounds;
  for (Element *low = tail->values; low < tail->values + half; low++) {
    scalar_add(tail->field, low + half, low);
    scalar_add_product(tail->field, low, low + half, challenge);
  }
}
