/* Says back an order of variables that people do not expect. */
#include "runtime/expr.h"

#include <ctype.h>
#include <string.h>

/* Whether two names first differ in a number, and the first has the larger one. */
static bool counts_down(const char *a, const char *b) {
  size_t same = 0;
  while (a[same] != '\0' && a[same] == b[same]) {
    same++;
  }
  return isdigit((unsigned char)a[same]) && strverscmp(a, b) > 0;
}

static bool is_out_of_count(const Expr *expr) {
  for (unsigned i = 1; i < expr_variable_count(expr); i++) {
    if (counts_down(expr_variable_name(expr, i - 1), expr_variable_name(expr, i))) {
      return true;
    }
  }
  return false;
}

void expr_write_note(const char *text, const char *field, Text *note) {
  Field parsed;
  Expr *expr = NULL;
  if (text == NULL || field_parse(&parsed, field, NULL) != GFT_OK ||
      expr_parse(&expr, text, &parsed, NULL) != GFT_OK) {
    return;
  }
  if (is_out_of_count(expr)) {
    text_printf(note, "the variables take the inputs in alphabetical order, which is ");
    for (unsigned i = 0; i < expr_variable_count(expr); i++) {
      text_printf(note, "%s%s", i > 0 ? ", " : "", expr_variable_name(expr, i));
    }
    text_printf(note, "; give the inputs by name, or pad the numbers with zeros");
  }
  expr_free(expr);
}
