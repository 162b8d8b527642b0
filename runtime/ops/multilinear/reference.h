/* Multilinear tables and sumcheck on the CPU, one variable at a time and by the definitions. All
 * arrays are in host memory, and a table has 2^variables elements. */
#ifndef RUNTIME_OPS_MULTILINEAR_REFERENCE_H
#define RUNTIME_OPS_MULTILINEAR_REFERENCE_H

#include "runtime/expr.h"

void reference_eq(const Field *field, void *out, const void *point, unsigned variables);

gft_status reference_fold(const Field *field, void *out, const void *table, unsigned variables,
                          const void *challenges, unsigned challenge_count, bool low,
                          gft_error *error);

/* A whole run of sumcheck, with the challenges known ahead. */
typedef struct Statement {
  const Field *field;
  const Expr *expr;
  void *const *tables;
  unsigned variables;
  bool low;
  const void *point; /* NULL unless the rounds are weighted by eq */
  const void *challenges;
  const void *scalars;     /* if the expression has any */
  const void *row_weights; /* NULL unless the tables are rows of 64 bits */
} Statement;

/* Writes each round's coefficients, and then each table's final value. The field must have more
 * elements than the expression's degree, which is at most 8. */
gft_status reference_sumcheck(const Statement *statement, void *messages, gft_error *error);

#endif
