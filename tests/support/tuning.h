/* Small kernels of a user's own, and what tuning them on `host` leaves in the database. */
#ifndef TESTS_SUPPORT_TUNING_H
#define TESTS_SUPPORT_TUNING_H

#include "db/store.h"
#include "tests/support/command.h"

#define TUNE_ARGUMENTS(...) ARGUMENTS("tune", "--device", "host", __VA_ARGS__)
#define TUNE(...) command_run(TUNE_ARGUMENTS(__VA_ARGS__), NULL, 0)

/* out[i] = in[i] in[i]. */
#define SQUARING_KERNEL                                                                            \
  "DEVICE void kernel(const Arguments *a) {\n"                                                     \
  "  FOR_EACH_ITEM(i, a->size) a->out[i] = gf_mul(a->in[i], a->in[i]);\n"                          \
  "}\n"

/* Writes NAME.lua and NAME.cu, and returns the first one's path. */
const char *test_kernel_files(const char *name, const char *script, const char *kernel);

/* The same for a kernel in gf8 with the buffers `out` and `in`, one multiplier and one block size,
 * so that its variants are those of `axes`. `more` may override any key. */
const char *test_small_kernel(const char *name, const char *axes, const char *more,
                              const char *kernel);

/* The results of such a kernel in the command's database, best first. */
Results test_kernel_results(const char *name, uint64_t size);

/* The result whose variant keeps `pins`, or NULL. */
const Result *test_find_result(const Results *results, const char *pins);

/* Checks that no line is over 100 columns. */
void assert_report_fits(const char *report);

/* Keeps the commands' temporary files in the test's folder. It has the form of a cmocka set-up. */
int test_confine_temporaries(void **state);

#endif
