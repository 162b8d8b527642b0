#include "runtime/expr/scalars.h"

#include "base/numbers.h"
#include "runtime/expr.h"

#include <string.h>

#define SEPARATORS ", \t\r\n"

enum {
  LONGEST_QUOTED = 40
};

/* The index of the name that is the `length` characters at `word`, or else `count`. */
static unsigned find_name(char *const *names, unsigned count, const char *word, size_t length) {
  unsigned index = 0;
  while (index < count &&
         (strncmp(names[index], word, length) != 0 || names[index][length] != '\0')) {
    index++;
  }
  return index;
}

gft_status scalars_find(const char *list, char *const *names, unsigned name_count, unsigned *places,
                        gft_error *error) {
  unsigned found = 0;
  for (list += strspn(list, SEPARATORS); *list != '\0'; list += strspn(list, SEPARATORS)) {
    size_t length = strcspn(list, SEPARATORS);
    unsigned index = find_name(names, name_count, list, length);
    if (index == name_count) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the scalar '%.*s' is not a name in the expression: list only names, such as "
                  "alpha,beta, and give their values at launch",
                  (int)min_u64(length, LONGEST_QUOTED), list);
    }
    if (places[index] != 0) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "the scalar %.*s is listed twice: list it once",
                  LONGEST_QUOTED, names[index]);
    }
    places[index] = ++found;
    list += length;
  }
  if (found == name_count) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "every name in the expression is a scalar: at least one must be a variable");
  }
  return GFT_OK;
}

gft_status expr_find_variables(const Expr *expr, const char *list, uint32_t *found,
                               gft_error *error) {
  char *names[EXPR_MAX_VARIABLES];
  unsigned count = expr_variable_count(expr);
  for (unsigned i = 0; i < count; i++) {
    names[i] = (char *)expr_variable_name(expr, i);
  }
  for (list += strspn(list, SEPARATORS); *list != '\0'; list += strspn(list, SEPARATORS)) {
    size_t length = strcspn(list, SEPARATORS);
    unsigned index = find_name(names, count, list, length);
    if (index == count) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "'%.*s' is not a table of the expression: list only their names, such as a,c",
                  (int)min_u64(length, LONGEST_QUOTED), list);
    }
    *found |= 1U << index;
    list += length;
  }
  return GFT_OK;
}
