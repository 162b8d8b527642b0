#include "provers/flock/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
  MAX_OPTIONS_BYTES = 4096
};

void flock_set_error(gft_error *error, gft_status status, const char *format, ...) {
  if (error != NULL) {
    gft_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
  }
}

gft_status flock_copy_options(void *copy, size_t size, const void *given, gft_error *error) {
  memset(copy, 0, size);
  if (given == NULL) {
    return GFT_OK;
  }
  size_t given_size = *(const size_t *)given;
  if (given_size < sizeof given_size || given_size > MAX_OPTIONS_BYTES ||
      given_size % sizeof given_size != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "struct_size is %zu; start the options from their GFT_FLOCK_ macro", given_size);
  }
  for (size_t i = size; i < given_size; i++) {
    if (((const char *)given)[i] != 0) {
      return FAIL(error, GFT_ERROR_UNSUPPORTED,
                  "an option is set that gftune-flock " GFT_VERSION " lacks; upgrade the library");
    }
  }
  memcpy(copy, given, given_size < size ? given_size : size);
  return GFT_OK;
}
