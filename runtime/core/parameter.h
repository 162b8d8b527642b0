/* A parameter is a plan option as one operation takes it: its meaning, its values, and its place in
 * the texts that the database keeps results under. */
#ifndef RUNTIME_CORE_PARAMETER_H
#define RUNTIME_CORE_PARAMETER_H

#include "runtime/core/options.h"
#include "runtime/core/request.h"

/* Settings are written in the order of the parameters, and released texts never change. So a new
 * parameter of a released operation is `quiet`. */
typedef enum Placement {
  UNPLACED, /* it is not written, unless `read` or the operation's `describe` writes it */
  IN_PROBLEM,
  IN_SHAPE
} Placement;

typedef struct Parameter {
  Member member;
  Placement place; /* a switch is written only if it is set, and bytes are written as their hash */
  const char *about;
  const char *key; /* its name there, if that is not the option's */
  bool quiet;      /* its default is not written */
  bool required;
  bool binary_only; /* the other kind of field refuses any value but the default */
  bool prime_only;
  bool hint; /* it says what to tune for and binds no launch, so `gftune run` refuses it */

  const char *const *choices; /* a text's; unless it is required, the first is the default */
  uint64_t least;             /* a number's range; with a `most` of zero it has no end */
  uint64_t most;
  uint64_t fallback; /* what zero stands for */

  /* Bytes are read from the file that a flag names. That may be the flag of a text with choices, as
   * in `--basis NAME|FILE`. */
  const char *flag; /* if it is not the option's own */
  bool elements;    /* they are field elements, so the file is in --format */

  /* Optional: reads the option into the request, before the next parameter is written. */
  gft_status (*read)(Request *request, gft_error *error);
} Parameter;

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
/* An operation that takes these has the field first, and then the expression. */
#define PARAMETER_FIELD \
  {MEMBER(field), .read = parameter_read_field, \
   .about = "a field's name, its modulus or prime:P; the default is gf128"}
#define PARAMETER_EXPR \
  {MEMBER(expr), .required = true, .read = parameter_read_expr, \
   .about = "an expression of +, *, ^, variables and constants, such as a*b+c"}
#define PARAMETER_SCALARS \
  {MEMBER(scalars), .about = "the expression's names that are scalars, such as alpha,beta"}
#define OPERAND_SCALARS \
  {"scalars", BUFFER_INPUT, HOLDS_ELEMENTS, "an element for each of the plan's scalars, in their order", \
   .on_host = true, .count_of = call_scalar_count, .when = MEMBER(scalars), .flag = "values"}
// clang-format on

gft_status parameter_read_field(Request *request, gft_error *error);
gft_status parameter_read_expr(Request *request, gft_error *error);

/* For an operation that takes nothing else. */
extern const Parameter FIELD_ALONE[1];

/* The index-th of an operation's parameters, or NULL past the last. Every operation takes `size`
 * and `variant`, which come last unless it declares them. */
const Parameter *parameter_at(const Operation *operation, size_t index);

/* The operation's parameter for an option, or NULL if it does not take it. */
const Parameter *parameter_find(const Operation *operation, Member member);

bool parameter_offers(const Parameter *parameter, const char *choice);

/* Appends the parameter's meaning, with its choices or its range, and its default. */
void parameter_explain(const Parameter *parameter, Text *text);

/* Refuses options that the operation does not take, and values outside their choices or ranges.
 * Fills in the defaults, except those of unplaced texts. */
gft_status parameters_settle(const Operation *operation, gft_plan_options *options,
                             gft_error *error);

/* Refuses a request that lacks a required option, and writes its problem and its shape. */
gft_status parameters_write(Request *request, gft_error *error);

#endif
