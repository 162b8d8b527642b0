/* What makes a source another one, so that its results and its code no longer stand. */
#include "tests/support/tuning.h"

#include <stdlib.h>

/* The source's hash, as a tune of this kernel stores it. */
static Digest tuned_hash(const char *more, const char *kernel) {
  assert_exit(TUNE(test_small_kernel("hashed", "", more, kernel), "--size", "64"), 0);
  Results results = test_kernel_results("hashed", 64);
  Digest hash = results.items[0].source;
  free(results.items);
  return hash;
}

static void comments_do_not_count_but_code_and_work_do(void **state) {
  (void)state;
#define ROUNDS(value) "numbers = { { name = 'rounds', value = " #value " } },"
  Digest first = tuned_hash(ROUNDS(1), SQUARING_KERNEL);
  Digest commented = tuned_hash(ROUNDS(1), "/* Squares. */\n" SQUARING_KERNEL "// That is all.\n");
  assert_string_equal(commented.hex, first.hex);
  Digest more_work = tuned_hash(ROUNDS(2), SQUARING_KERNEL);
  assert_string_not_equal(more_work.hex, first.hex);
  Digest more_code = tuned_hash(ROUNDS(2), "typedef int Unused;\n" SQUARING_KERNEL);
  assert_string_not_equal(more_code.hex, more_work.hex);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(comments_do_not_count_but_code_and_work_do)};
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
