/* Reporting failures through gft_error, and checking what callers pass. */
#ifndef PROVERS_FLOCK_FAILURE_H
#define PROVERS_FLOCK_FAILURE_H

#include <gftune.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Fills `error`, which may be NULL. The arguments may include its present message. */
__attribute__((__format__(__printf__, 3, 4))) void
flock_set_error(gft_error *error, gft_status status, const char *format, ...);

/* Fills `error` and has the value `status`. */
#define FAIL(error, status, ...) (flock_set_error(error, status, __VA_ARGS__), (gft_status)(status))

#define FAIL_MEMORY(error) FAIL(error, GFT_ERROR_MEMORY, "out of host memory")

/* Returns a failure to the caller. For functions that hold nothing to release. */
#define TRY(call)                                                                                  \
  do {                                                                                             \
    gft_status tried = (call);                                                                     \
    if (tried != GFT_OK) {                                                                         \
      return tried;                                                                                \
    }                                                                                              \
  } while (0)

/* Refuses a NULL pointer by its name. */
#define REQUIRE(pointer, error)                                                                    \
  TRY((pointer) != NULL ? GFT_OK : FAIL(error, GFT_ERROR_ARGUMENT, "%s must not be NULL", #pointer))

/* Copies a caller's option struct, from any release, into one of this release's `size`. NULL gives
 * the defaults. A member that this release lacks must be zero. */
gft_status flock_copy_options(void *copy, size_t size, const void *given, gft_error *error);

#endif
