/* Every kernel family at small, awkward shapes: what `make sanitize-gpu` runs.
 * Usage: test_families [OPERATION] */
#include "tests/support/workloads.h"

/* Variants whose use of shared memory and barriers the defaults may not reach. */
static const struct {
  const char *operation;
  const char *pins;
} VARIANTS[] = {
    {"mul", "clmul=bitslice"},
    {"ntt", "load=async"},
    {"sumcheck", "fuse=0"},
    {"commit", "strategy=separate"},
    {"commit", "strategy=streams"},
    {"commit", "strategy=fused"},
    {"commit", "strategy=specialised"},
};

static const char *only;

static void assert_right(const Operation *operation, size_t case_index, const char *pins) {
  if (only != NULL && strcmp(only, operation->name) != 0) {
    return;
  }
  print_message("%s, case %zu %s\n", operation->name, case_index, pins != NULL ? pins : "");
  assert_variant_right(operation->name, test_small_options(operation, case_index), pins);
}

/* The later cases have other kernels: hashes, presets, orders and degrees. On `host`, each
 * operation's own tests reach those. */
static void the_default_variant_of_each_operation(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    for (size_t k = 0; k < (test_on_gpu() ? operation_at(i)->case_count : 1); k++) {
      assert_right(operation_at(i), k, NULL);
    }
  }
}

static void the_other_kinds_of_kernel(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
    const Operation *operation = NULL;
    ASSERT_OK(operation_find(&operation, VARIANTS[i].operation, &test_error));
    assert_right(operation, 0, VARIANTS[i].pins);
  }
}

int main(int argc, char **argv) {
  const Operation *named = NULL;
  only = argc > 1 ? argv[1] : NULL;
  if (only != NULL) {
    ASSERT_OK(operation_find(&named, only, &test_error));
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_default_variant_of_each_operation),
      cmocka_unit_test(the_other_kinds_of_kernel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
