/* The last rounds, on the CPU: once the tables are small, that is quicker than a launch. */
#ifndef RUNTIME_OPS_SUMCHECK_TAIL_H
#define RUNTIME_OPS_SUMCHECK_TAIL_H

#include "runtime/expr.h"
#include "runtime/ops/sumcheck/scalar.h"

/* A polynomial in the round's variable. */
typedef struct Terms {
  unsigned count;
  Element coefficients[SUMCHECK_MAX_POINTS];
} Terms;

typedef struct Tail {
  const Field *field;
  const Expr *expr;
  unsigned rounds; /* that are left */
  Element *values; /* for each index, the value of each table */
  bool low;
  Element scalars[EXPR_MAX_VARIABLES]; /* by their numbers in the expression */
  Terms stack[EXPR_MAX_STACK];
} Tail;

/* Makes room for tables of up to `most_rounds` variables. Release with tail_free. */
gft_status tail_init(Tail *tail, const Field *field, const Expr *expr, bool low,
                     unsigned most_rounds, gft_error *error);
void tail_free(Tail *tail);

/* Takes the tables, which lie one after another. */
void tail_load(Tail *tail, const void *tables, unsigned rounds);

/* Writes one table as it now is, and adds a multiple of another to one. Both lie as on the device.
 */
void tail_store(const Tail *tail, unsigned table, void *elements);
void tail_add(Tail *tail, unsigned table, const Element *scalar, const void *addend);

/* Adds the next round's polynomial to `coefficients`. `weights` is NULL, or the table of eq over
 * the later rounds. */
void tail_round(Tail *tail, const Element *weights, Element *coefficients);

/* Folds the tables. After the last round, `values` starts with each table's final value. */
void tail_bind(Tail *tail, const Element *challenge);

#endif
