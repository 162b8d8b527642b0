#include "runtime/core/operation.h"

#include <string.h>

static const Operation *const OPERATIONS[] = {
#define OPERATION(name) &name,
#include "runtime/ops/list.h"
#undef OPERATION
};

const Operation *operation_at(size_t index) {
  return index < COUNT_OF(OPERATIONS) ? OPERATIONS[index] : NULL;
}

gft_status operation_find(const Operation **operation, const char *name, gft_error *error) {
  const char *wanted = name != NULL ? name : "";
  for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
    if (strcmp(OPERATIONS[i]->name, wanted) == 0) {
      *operation = OPERATIONS[i];
      return GFT_OK;
    }
  }
  Text names = {0};
  for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
    text_printf(&names, "%s%s", i > 0 ? ", " : "", OPERATIONS[i]->name);
  }
  error_set(error, GFT_ERROR_ARGUMENT, "there is no operation '%.100s': choose from %s", wanted,
            text_string(&names));
  text_free(&names);
  return GFT_ERROR_ARGUMENT;
}
