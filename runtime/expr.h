/* The expressions of `map` and `sumcheck`.
 *
 *   sum     = product {("+" | "-") product}
 *   product = signed {"*" signed}
 *   signed  = ["-"] power
 *   power   = atom [("^" | "**") decimal]
 *   atom    = variable | constant | "(" sum ")"
 *
 * A variable is named as in C. A constant is "0x" and hexadecimal digits, or a single digit.
 * Only a prime field takes "-", and decimal constants of any length. */
#ifndef RUNTIME_EXPR_H
#define RUNTIME_EXPR_H

#include "runtime/field.h"

enum {
  EXPR_MAX_LENGTH = 4096,
  EXPR_MAX_DEPTH = 32,
  EXPR_MAX_VARIABLES = 16,
  EXPR_MAX_POWER = 255,
  /* Each level of parentheses holds back a sum and a product. */
  EXPR_MAX_STACK = 2 * (EXPR_MAX_DEPTH + 1) + 1
};

typedef struct Expr Expr;

typedef enum ExprKind {
  EXPR_VARIABLE,
  EXPR_SCALAR,
  EXPR_CONSTANT,
  EXPR_ADD,
  EXPR_MUL,
  EXPR_POWER,
  EXPR_NEGATE
} ExprKind;

/* One step of a program for a stack machine. */
typedef struct ExprStep {
  ExprKind kind;
  unsigned number;  /* a variable's or a scalar's, or an exponent */
  Element constant; /* as written: see field_constant */
} ExprStep;

/* An error names its column and shows the place. Constants must lie in the field. */
gft_status expr_parse(Expr **expr, const char *text, const Field *field, gft_error *error);

/* The names in `scalars`, a list such as "alpha,beta" or NULL, are scalars and not variables. They
 * have degree 0, and are numbered after the variables, in the order of the list. */
gft_status expr_parse_with_scalars(Expr **expr, const char *text, const char *scalars,
                                   const Field *field, gft_error *error);
void expr_free(Expr *expr);

/* The canonical text: no spaces, and the names replaced by a, b, c... in the order of their
 * numbers. */
const char *expr_text(const Expr *expr);

/* The variables, in alphabetical order, under the names that the user gave them. */
unsigned expr_variable_count(const Expr *expr);
const char *expr_variable_name(const Expr *expr, unsigned index);
unsigned expr_scalar_count(const Expr *expr);

/* Appends a sentence if `text` is an expression whose variables' order is not that of the numbers
 * in their names. */
void expr_write_note(const char *text, const char *field, Text *note);

/* The total degree as written; it saturates at UINT32_MAX. */
uint32_t expr_degree(const Expr *expr);

/* The program, in postfix order. It needs a stack of at most EXPR_MAX_STACK values. */
const ExprStep *expr_steps(const Expr *expr, size_t *count);

/* Takes the variables' values, and then the scalars'. Any value to the power 0 is 1. */
Element expr_evaluate(const Expr *expr, const Field *field, const Element *variables);

/* Appends what the generator needs: "variables=3,degree=2,program=v0 v1 * v2 ^2 + 0x1f +". The
 * program is in postfix order, and has "s3" for the scalar numbered 3 and "-" to negate. */
void expr_write_facts(const Expr *expr, Text *facts);

/* Sets a bit of `found` for each variable in a list such as "a,c", and refuses any other name. */
gft_status expr_find_variables(const Expr *expr, const char *list, uint32_t *found,
                               gft_error *error);

#endif
