#include "runtime/ops/multilinear/reference.h"

#include <stdlib.h>
#include <string.h>

enum {
  MAX_POINTS = 9
};

void reference_eq(const Field *field, void *out, const void *point, unsigned variables) {
  field_store(field, out, 0, field_from_word(1));
  for (unsigned variable = 0; variable < variables; variable++) {
    Element z = field_load(field, point, variable);
    uint64_t half = UINT64_C(1) << variable;
    for (uint64_t j = 0; j < half; j++) {
      Element whole = field_load(field, out, j);
      Element set = field_mul(field, whole, z);
      field_store(field, out, half + j, set);
      field_store(field, out, j, field_add(field, whole, set));
    }
  }
}

/* lo + x (lo + hi) for the j-th of a table's `half` pairs. */
static Element pair_at(const Field *field, const void *table, uint64_t half, bool low, uint64_t j,
                       Element x) {
  Element lo = field_load(field, table, low ? 2 * j : j);
  Element hi = field_load(field, table, low ? 2 * j + 1 : j + half);
  return field_add(field, lo, field_mul(field, x, field_add(field, lo, hi)));
}

static void fold_once(const Field *field, void *table, uint64_t half, bool low, Element challenge) {
  for (uint64_t j = 0; j < half; j++) {
    field_store(field, table, j, pair_at(field, table, half, low, j, challenge));
  }
}

gft_status reference_fold(const Field *field, void *out, const void *table, unsigned variables,
                          const void *challenges, unsigned challenge_count, bool low,
                          gft_error *error) {
  uint64_t count = UINT64_C(1) << variables;
  void *copy = malloc(count * field->bytes);
  if (copy == NULL) {
    return FAIL_MEMORY(error);
  }
  memcpy(copy, table, count * field->bytes);
  for (unsigned round = 0; round < challenge_count; round++) {
    count /= 2;
    fold_once(field, copy, count, low, field_load(field, challenges, round));
  }
  memcpy(out, copy, count * field->bytes);
  free(copy);
  return GFT_OK;
}

/* Turns a polynomial's values at the elements 0, 1, 2... into its coefficients: Newton's divided
 * differences, and then his form multiplied out. */
static void interpolate(const Field *field, Element *values, unsigned points) {
  for (unsigned order = 1; order < points; order++) {
    for (unsigned i = points - 1; i >= order; i--) {
      Element inverse = field_inverse(field, field_from_word(i ^ (i - order)));
      values[i] = field_mul(field, field_add(field, values[i], values[i - 1]), inverse);
    }
  }
  for (unsigned node = points - 1; node-- > 0;) {
    for (unsigned i = node; i + 1 < points; i++) {
      Element carried = field_mul(field, field_from_word(node), values[i + 1]);
      values[i] = field_add(field, values[i], carried);
    }
  }
}

/* The round's polynomial at x. `weights` has an element for each pair, or is NULL. */
static Element round_at(const Statement *statement, void *const *tables, uint64_t half,
                        const void *weights, Element x) {
  const Field *field = statement->field;
  Element sum = field_from_word(0);
  Element values[EXPR_MAX_VARIABLES];
  for (unsigned i = 0; i < expr_scalar_count(statement->expr); i++) {
    values[expr_variable_count(statement->expr) + i] = field_load(field, statement->scalars, i);
  }
  for (uint64_t j = 0; j < half; j++) {
    for (unsigned table = 0; table < expr_variable_count(statement->expr); table++) {
      values[table] = pair_at(field, tables[table], half, statement->low, j, x);
    }
    Element term = expr_evaluate(statement->expr, field, values);
    if (weights != NULL) {
      term = field_mul(field, term, field_load(field, weights, j));
    }
    sum = field_add(field, sum, term);
  }
  return sum;
}

/* Folds `tables`, which are copies. */
static void run_rounds(const Statement *statement, void *const *tables, void *weights,
                       void *messages) {
  const Field *field = statement->field;
  unsigned table_count = expr_variable_count(statement->expr);
  unsigned points = expr_degree(statement->expr) + 1;
  uint64_t written = 0;
  for (unsigned round = 0; round < statement->variables; round++) {
    unsigned others = statement->variables - round - 1;
    uint64_t half = UINT64_C(1) << others;
    if (weights != NULL) {
      size_t skipped = statement->low ? round + 1 : 0;
      reference_eq(field, weights, (const uint8_t *)statement->point + skipped * field->bytes,
                   others);
    }
    Element values[MAX_POINTS];
    for (unsigned x = 0; x < points; x++) {
      values[x] = round_at(statement, tables, half, weights, field_from_word(x));
    }
    interpolate(field, values, points);
    for (unsigned i = 0; i < points; i++) {
      field_store(field, messages, written++, values[i]);
    }
    Element challenge = field_load(field, statement->challenges, round);
    for (unsigned table = 0; table < table_count; table++) {
      fold_once(field, tables[table], half, statement->low, challenge);
    }
  }
  for (unsigned table = 0; table < table_count; table++) {
    field_store(field, messages, written++, field_load(field, tables[table], 0));
  }
}

static void copy_table(const Statement *statement, void *copy, const uint8_t *table) {
  const Field *field = statement->field;
  if (statement->row_weights == NULL) {
    memcpy(copy, table, (size_t)field->bytes << statement->variables);
    return;
  }
  for (uint64_t row = 0; row >> statement->variables == 0; row++) {
    Element sum = field_from_word(0);
    for (unsigned bit = 0; bit < 64; bit++) {
      if ((table[8 * row + bit / 8] >> bit % 8 & 1) != 0) {
        sum = field_add(field, sum, field_load(field, statement->row_weights, bit));
      }
    }
    field_store(field, copy, row, sum);
  }
}

gft_status reference_sumcheck(const Statement *statement, void *messages, gft_error *error) {
  size_t table_count = expr_variable_count(statement->expr);
  size_t bytes = (size_t)statement->field->bytes << statement->variables;
  uint8_t *memory = malloc((table_count + 1) * bytes);
  if (memory == NULL) {
    return FAIL_MEMORY(error);
  }
  void *tables[EXPR_MAX_VARIABLES] = {0};
  for (size_t table = 0; table < table_count; table++) {
    tables[table] = memory + table * bytes;
    copy_table(statement, tables[table], statement->tables[table]);
  }
  void *weights = statement->point != NULL ? memory + table_count * bytes : NULL;
  run_rounds(statement, tables, weights, messages);
  free(memory);
  return GFT_OK;
}
