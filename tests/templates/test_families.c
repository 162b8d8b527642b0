/* Every kernel family at small, awkward shapes: what `make sanitize-gpu` runs.
 * Usage: test_families [OPERATION] */
#include "tests/support/workloads.h"

/* Variants whose use of shared memory and barriers the defaults may not reach. */
static const struct {
  const char *operation;
  const char *pins;
  const char *field;
} VARIANTS[] = {
    {"mul", "clmul=bitslice", NULL},
    {"ntt", "load=async", NULL},
    {"ntt", "unroll=no,fixed=mixed", NULL},
    {"ntt", "layers=3,fixed=table", NULL},
    {"ntt", "convert=once", "tower128"},
    {"ntt", NULL, "goldilocks"},
    {"ntt", NULL, "babybear"},
    {"mul", "clmul=clmad,convert=limbs", "tower128"},
    {"rowmap", "method=tensor", NULL},
    {"colsums", "method=tables", NULL},
    {"matmul", "method=tables", "gf8"},
    {"sumcheck", "convert=limbs", "tower128"},
    {"sumcheck", "fuse=0", NULL},
    {"commit", "strategy=separate", NULL},
    {"commit", "strategy=streams", NULL},
    {"commit", "strategy=fused", NULL},
    {"commit", "strategy=specialised", NULL},
};

static const char *only;

static void assert_right(const Operation *operation, size_t case_index, const char *pins,
                         const char *field) {
  if (only != NULL && strcmp(only, operation->name) != 0) {
    return;
  }
  print_message("%s, case %zu %s\n", operation->name, case_index, pins != NULL ? pins : "");
  gft_plan_options options = test_small_options(operation, case_index);
  options.field = field != NULL ? field : options.field;
  assert_variant_right(operation->name, options, pins);
}

/* The later cases have other kernels: hashes, presets, orders and degrees. On `host`, each
 * operation's own tests reach those. */
static void the_default_variant_of_each_operation(void **state) {
  (void)state;
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    for (size_t k = 0; k < (test_on_gpu() ? operation_at(i)->case_count : 1); k++) {
      assert_right(operation_at(i), k, NULL, NULL);
    }
  }
}

static void the_other_kinds_of_kernel(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(VARIANTS); i++) {
    const Operation *operation = NULL;
    ASSERT_OK(operation_find(&operation, VARIANTS[i].operation, &test_error));
    assert_right(operation, 0, VARIANTS[i].pins, VARIANTS[i].field);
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
