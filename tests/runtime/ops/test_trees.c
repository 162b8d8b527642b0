#include "base/random.h"
#include "base/sha256.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  MOST = 1 << 16
};

/* The digest of the last layer of a row's one or two tables. */
static Digest climb(const char *const *columns, size_t tables) {
  static uint8_t host[2 * MOST * BYTES];
  uint64_t outputs = 1ULL << strtoul(columns[0], NULL, 10);
  uint64_t count = outputs << strtoul(columns[1], NULL, 10);
  assert_true(count <= MOST);
  size_t bytes = count * BYTES;
  size_t top = outputs * BYTES;
  random_fill(&(Random){strtoul(columns[2], NULL, 10)}, host, tables * bytes);
  uint8_t *leaves = test_upload(host, 2 * bytes);
  uint8_t *layers = test_upload(NULL, 2 * bytes);
  gft_plan *plan =
      test_plan(tables == 1 ? "prodtree" : "fractree", (gft_plan_options){.outputs = outputs});
  ASSERT_OK(tables == 1 ? gft_prodtree(plan, layers, leaves, count, NULL, &test_error)
                        : gft_fractree(plan, layers, layers + bytes, leaves, leaves + bytes, count,
                                       NULL, &test_error));
  for (size_t i = 0; i < tables; i++) {
    ASSERT_OK(gft_download(test_context(), host + i * top, layers + (i + 1) * bytes - 2 * top, top,
                           NULL, &test_error));
  }
  test_release(leaves);
  test_release(layers);
  gft_plan_free(plan);
  return sha256_digest(host, tables * top);
}

static void last_layers_match_binius64(void **state) {
  (void)state;
  static const char *const FILES[] = {"../binius64/vectors/binius64_product_tree.txt",
                                      "../binius64/vectors/binius64_fraction_tree.txt"};
  for (size_t i = 0; i < COUNT_OF(FILES); i++) {
    Vectors rows = vectors_open(FILES[i]);
    while (vectors_next(&rows)) {
      assert_string_equal(climb(rows.columns, i + 1).hex, rows.columns[3]);
    }
  }
}

static void variants_match_the_reference(void **state) {
  (void)state;
  assert_covering_variants_right("prodtree", (gft_plan_options){0},
                                 "clmul=clmad,karatsuba=0,reduce=shift", 1);
  static const char *const FIELDS[] = {"gf8", "gf128", "nist163", "babybear"};
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    assert_variant_right("fractree", (gft_plan_options){.field = FIELDS[i]}, "");
  }
}

static void layers_pair_their_halves(void **state) {
  (void)state;
  const char *leaves = test_text_file("leaves", "[2, 3, 5, 7]");
  CommandResult result = GFTUNE("run", "prodtree", "--device", test_device_name(), "--field",
                                "babybear", "--format", "dec", leaves);
  assert_string_equal(assert_exit(result, 0).out, "10\n21\n210\n");
  assert_command_fails(GFTUNE("run", "prodtree", "--outputs", "3", "--format", "dec", leaves), 2,
                       "4 elements, which is not the outputs, 3, times a power of two");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(last_layers_match_binius64),
      cmocka_unit_test(variants_match_the_reference),
      cmocka_unit_test(layers_pair_their_halves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
