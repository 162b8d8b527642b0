/* Reads an expression into its program and its canonical text, by recursive descent. */
#include "runtime/expr.h"

#include "base/numbers.h"
#include "runtime/expr/scalars.h"
#include "runtime/field/polynomial.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define WORD_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum {
  EXCERPT_RADIUS = 36
};

struct Expr {
  Text text;
  char *names[EXPR_MAX_VARIABLES];
  unsigned variable_count; /* of all the names, until they are sorted */
  unsigned scalar_count;
  size_t step_count;
  ExprStep steps[]; /* no character makes more than two steps */
};

typedef struct Parser {
  const char *text;
  const char *cursor;
  const char *scalars;
  const Field *field;
  Expr *expr;
  unsigned depth;
  gft_error *error;
} Parser;

/* Fails with the column of the cursor, the text around it and a caret under it. */
static gft_status refuse(const Parser *parser, const char *reason) {
  size_t offset = (size_t)(parser->cursor - parser->text);
  size_t before = min_u64(offset, EXCERPT_RADIUS);
  char excerpt[2 * EXCERPT_RADIUS + 1];
  string_copy(excerpt, sizeof excerpt, parser->cursor - before);
  for (char *character = excerpt; *character != '\0'; character++) {
    if (*character < ' ' || *character > '~') {
      *character = strchr("\t\r\n", *character) != NULL ? ' ' : '?';
    }
  }
  return FAIL(parser->error, GFT_ERROR_ARGUMENT, "the expression, column %zu: %s\n  %s\n  %*s^",
              offset + 1, reason, excerpt, (int)before, "");
}

static char peek(Parser *parser) {
  parser->cursor += strspn(parser->cursor, " \t\r\n");
  return *parser->cursor;
}

/* Moves past `symbol` if it comes next. */
static bool take(Parser *parser, char symbol) {
  if (peek(parser) != symbol) {
    return false;
  }
  text_append(&parser->expr->text, parser->cursor++, 1);
  return true;
}

static void add_step(Parser *parser, ExprStep step) {
  parser->expr->steps[parser->expr->step_count++] = step;
}

/* Never longer than what was written, so that the canonical text is within the limit too. */
static void write_constant(Text *text, Element constant) {
  Polynomial bits = polynomial_from_element(constant);
  if (polynomial_degree(&bits) < 64 && constant.words[0] < 10) {
    text_printf(text, "%" PRIu64, constant.words[0]);
  } else {
    polynomial_write_integer(&bits, text);
  }
}

static gft_status parse_constant(Parser *parser, size_t length) {
  const char *end = parser->cursor + length;
  bool prefixed = length > 2 && strncasecmp(parser->cursor, "0x", 2) == 0;
  const char *digits = prefixed ? parser->cursor + 2 : parser->cursor;
  if ((!prefixed && length > 1) || digits + strspn(digits, HEX_DIGITS) < end) {
    return refuse(parser, "a constant is 0x and hexadecimal digits, as in 0x1f");
  }
  ExprStep step = {.kind = EXPR_CONSTANT};
  for (; digits < end; digits++) {
    uint64_t digit = strtoul((char[]){*digits, '\0'}, NULL, 16);
    size_t bit = 4 * (size_t)(end - digits - 1);
    if (digit == 0) {
      continue;
    }
    if (bit + floor_log2(digit) >= parser->field->degree) {
      char reason[80];
      snprintf(reason, sizeof reason, "the constant is not in the field: it must be below 2^%u",
               parser->field->degree);
      return refuse(parser, reason);
    }
    step.constant.words[bit / 64] |= digit << (bit % 64);
  }
  add_step(parser, step);
  write_constant(&parser->expr->text, step.constant);
  parser->cursor = end;
  return GFT_OK;
}

/* The canonical text is the shorter spelling, for the same reason. */
static gft_status parse_integer(Parser *parser, size_t length) {
  char *end = NULL;
  errno = 0;
  uint64_t value =
      strtoull(parser->cursor, &end, strncasecmp(parser->cursor, "0x", 2) == 0 ? 16 : 10);
  if (end != parser->cursor + length) {
    return refuse(parser, "a constant is decimal, or 0x and hexadecimal digits");
  }
  if (errno != 0 || value >= parser->field->prime) {
    char reason[96];
    snprintf(reason, sizeof reason, "the constant is not in the field: it must be below %" PRIu64,
             parser->field->prime);
    return refuse(parser, reason);
  }
  add_step(parser, (ExprStep){.kind = EXPR_CONSTANT, .constant = field_from_word(value)});
  bool is_hex_shorter =
      snprintf(NULL, 0, "0x%" PRIx64, value) < snprintf(NULL, 0, "%" PRIu64, value);
  text_printf(&parser->expr->text, is_hex_shorter ? "0x%" PRIx64 : "%" PRIu64, value);
  parser->cursor = end;
  return GFT_OK;
}

/* Variables are numbered in order of appearance here, and written as capitals, until they are all
 * known and can be sorted. */
static gft_status parse_variable(Parser *parser, size_t length) {
  Expr *expr = parser->expr;
  unsigned index = 0;
  while (index < expr->variable_count &&
         (strncmp(expr->names[index], parser->cursor, length) != 0 ||
          expr->names[index][length] != '\0')) {
    index++;
  }
  if (index == EXPR_MAX_VARIABLES) {
    return refuse(parser, "there may be at most 16 variables");
  }
  if (index == expr->variable_count) {
    expr->names[index] = strndup(parser->cursor, length);
    if (expr->names[index] == NULL) {
      return FAIL_MEMORY(parser->error);
    }
    expr->variable_count++;
  }
  add_step(parser, (ExprStep){.kind = EXPR_VARIABLE, .number = index});
  text_printf(&expr->text, "%c", 'A' + index);
  parser->cursor += length;
  return GFT_OK;
}

static gft_status refuse_unexpected(Parser *parser, const char *expected) {
  switch (peek(parser)) {
  case '-':
    return refuse(parser,
                  parser->field->prime == 0 ? "subtraction is + in a binary field" : expected);
  case '/':
    return refuse(parser, "there is no division; multiply by inverses from the operation inv");
  default:
    return refuse(parser, expected);
  }
}

static gft_status parse_sum(Parser *parser);

static gft_status parse_atom(Parser *parser) {
  if (peek(parser) == '(' && parser->depth == EXPR_MAX_DEPTH) {
    return refuse(parser, "parentheses may nest at most 32 deep");
  }
  if (take(parser, '(')) {
    parser->depth++;
    TRY(parse_sum(parser));
    parser->depth--;
    return take(parser, ')') ? GFT_OK : refuse_unexpected(parser, "expected +, * or )");
  }
  size_t length = strspn(parser->cursor, WORD_CHARACTERS);
  if (length == 0) {
    return refuse_unexpected(parser, "expected a variable, a constant or (");
  }
  if (strspn(parser->cursor, DIGITS) == 0) {
    return parse_variable(parser, length);
  }
  return (parser->field->prime != 0 ? parse_integer : parse_constant)(parser, length);
}

static bool take_power_sign(Parser *parser) {
  if (peek(parser) == '*' && parser->cursor[1] == '*') {
    parser->cursor += 2;
    text_printf(&parser->expr->text, "^");
    return true;
  }
  return take(parser, '^');
}

static gft_status parse_power(Parser *parser) {
  TRY(parse_atom(parser));
  if (!take_power_sign(parser)) {
    return GFT_OK;
  }
  peek(parser);
  size_t length = strspn(parser->cursor, WORD_CHARACTERS);
  unsigned long exponent = strtoul(parser->cursor, NULL, 10);
  if (length == 0 || strspn(parser->cursor, DIGITS) < length || exponent > EXPR_MAX_POWER) {
    return refuse(parser, parser->field->prime != 0
                              ? "an exponent is a decimal number from 0 to 255"
                              : "an exponent is a decimal number from 0 to 255; exclusive or is +");
  }
  parser->cursor += length;
  add_step(parser, (ExprStep){.kind = EXPR_POWER, .number = (unsigned)exponent});
  text_printf(&parser->expr->text, "%lu", exponent);
  bool again = peek(parser) == '^' || strncmp(parser->cursor, "**", 2) == 0;
  return again ? refuse(parser, "a power of a power needs parentheses") : GFT_OK;
}

static bool take_minus(Parser *parser) {
  return parser->field->prime != 0 && take(parser, '-');
}

static gft_status parse_signed(Parser *parser) {
  bool negates = take_minus(parser);
  TRY(parse_power(parser));
  if (negates) {
    add_step(parser, (ExprStep){.kind = EXPR_NEGATE});
  }
  return GFT_OK;
}

static gft_status parse_product(Parser *parser) {
  TRY(parse_signed(parser));
  while (take(parser, '*')) {
    TRY(parse_signed(parser));
    add_step(parser, (ExprStep){.kind = EXPR_MUL});
  }
  return GFT_OK;
}

static gft_status parse_sum(Parser *parser) {
  TRY(parse_product(parser));
  for (;;) {
    bool subtracts = take_minus(parser);
    if (!subtracts && !take(parser, '+')) {
      return GFT_OK;
    }
    TRY(parse_product(parser));
    if (subtracts) {
      add_step(parser, (ExprStep){.kind = EXPR_NEGATE});
    }
    add_step(parser, (ExprStep){.kind = EXPR_ADD});
  }
}

/* Alphabetical, whatever the locale; case only breaks ties. Setting bit 5 makes a capital small,
 * and leaves this order: the end of a name, digits, letters, the underscore. */
static bool name_precedes(const char *a, const char *b) {
  size_t same = 0;
  while (a[same] != '\0' && b[same] != '\0' && (a[same] | 0x20) == (b[same] | 0x20)) {
    same++;
  }
  int order = (a[same] | 0x20) - (b[same] | 0x20);
  return order != 0 ? order < 0 : strcmp(a, b) < 0;
}

/* `places` has 0 for each variable, and for each scalar its place in their list. */
static void sort_names(Expr *expr, const unsigned *places) {
  unsigned ranks[EXPR_MAX_VARIABLES] = {0};
  char *sorted[EXPR_MAX_VARIABLES] = {0};
  for (unsigned i = 0; i < expr->variable_count; i++) {
    for (unsigned other = 0; other < expr->variable_count; other++) {
      ranks[i] += places[other] == places[i] ? name_precedes(expr->names[other], expr->names[i])
                                             : places[other] < places[i];
    }
    expr->scalar_count += places[i] != 0;
    sorted[ranks[i]] = expr->names[i];
  }
  memcpy((void *)expr->names, (const void *)sorted, sizeof sorted);
  expr->variable_count -= expr->scalar_count;
  for (ExprStep *step = expr->steps; step < expr->steps + expr->step_count; step++) {
    if (step->kind == EXPR_VARIABLE) {
      step->kind = places[step->number] != 0 ? EXPR_SCALAR : EXPR_VARIABLE;
      step->number = ranks[step->number];
    }
  }
  for (char *character = expr->text.data; *character != '\0'; character++) {
    if (*character >= 'A' && *character < 'A' + EXPR_MAX_VARIABLES) {
      *character = (char)('a' + ranks[*character - 'A']);
    }
  }
}

static gft_status parse_whole(Parser *parser) {
  TRY(parse_sum(parser));
  if (peek(parser) != '\0') {
    return refuse_unexpected(parser, peek(parser) == ')' ? "this ) closes nothing"
                                                         : "expected +, * or the end");
  }
  if (parser->expr->variable_count == 0) {
    parser->cursor = parser->text;
    return refuse(parser, "there must be at least one variable");
  }
  TRY(text_check(&parser->expr->text, parser->error));
  unsigned places[EXPR_MAX_VARIABLES] = {0};
  TRY(scalars_find(parser->scalars != NULL ? parser->scalars : "", parser->expr->names,
                   parser->expr->variable_count, places, parser->error));
  sort_names(parser->expr, places);
  return GFT_OK;
}

gft_status expr_parse(Expr **expr, const char *text, const Field *field, gft_error *error) {
  return expr_parse_with_scalars(expr, text, NULL, field, error);
}

gft_status expr_parse_with_scalars(Expr **expr, const char *text, const char *scalars,
                                   const Field *field, gft_error *error) {
  *expr = NULL;
  Parser parser = {
      .text = text, .cursor = text, .scalars = scalars, .field = field, .error = error};
  size_t length = strnlen(text, EXPR_MAX_LENGTH + 1);
  if (length > EXPR_MAX_LENGTH) {
    parser.cursor += EXPR_MAX_LENGTH;
    return refuse(&parser, "there may be at most 4096 characters");
  }
  parser.expr = calloc(1, sizeof(Expr) + 2 * length * sizeof(ExprStep));
  if (parser.expr == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = parse_whole(&parser);
  if (status != GFT_OK) {
    expr_free(parser.expr);
    return status;
  }
  *expr = parser.expr;
  return GFT_OK;
}

void expr_free(Expr *expr) {
  if (expr == NULL) {
    return;
  }
  for (unsigned i = 0; i < expr->variable_count + expr->scalar_count; i++) {
    free(expr->names[i]);
  }
  text_free(&expr->text);
  free(expr);
}

const char *expr_text(const Expr *expr) {
  return text_string(&expr->text);
}

unsigned expr_variable_count(const Expr *expr) {
  return expr->variable_count;
}

const char *expr_variable_name(const Expr *expr, unsigned index) {
  return expr->names[index];
}

unsigned expr_scalar_count(const Expr *expr) {
  return expr->scalar_count;
}

const ExprStep *expr_steps(const Expr *expr, size_t *count) {
  *count = expr->step_count;
  return expr->steps;
}
