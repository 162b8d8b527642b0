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

static uint32_t indices[MOST];
static uint64_t values[MOST][2];
static uint64_t sums[MOST + 1][2];

/* Leaves the slots in `sums`, and checks that the element after them is untouched. */
static void scatter(uint64_t count, uint64_t slots) {
  assert_true(count <= MOST && slots <= MOST);
  gft_plan *plan = test_plan("scatter", (gft_plan_options){.slots = slots});
  memset(sums, 0x5a, sizeof sums);
  void *memory[] = {test_upload(sums, sizeof sums), test_upload(indices, sizeof indices),
                    test_upload(values, sizeof values)};
  ASSERT_OK(gft_scatter(plan, memory[0], memory[1], memory[2], count, NULL, &test_error));
  ASSERT_OK(gft_download(test_context(), sums, memory[0], sizeof sums, NULL, &test_error));
  assert_int_equal(sums[slots][0], 0x5a5a5a5a5a5a5a5a);
  for (size_t i = 0; i < COUNT_OF(memory); i++) {
    test_release(memory[i]);
  }
  gft_plan_free(plan);
}

static void sums_match_binius64(void **state) {
  (void)state;
  Vectors rows = vectors_open("../binius64/vectors/binius64_scatter.txt");
  while (vectors_next(&rows)) {
    uint64_t count = 1ULL << strtoul(rows.columns[0], NULL, 10);
    uint64_t slots = 1ULL << strtoul(rows.columns[1], NULL, 10);
    assert_true(count <= MOST);
    Random random = {strtoul(rows.columns[2], NULL, 10)};
    random_fill(&random, values, count * BYTES);
    for (uint64_t j = 0; j < count; j++) {
      indices[j] = (uint32_t)(random_next(&random) % slots);
    }
    scatter(count, slots);
    assert_string_equal(sha256_digest(sums, slots * BYTES).hex, rows.columns[3]);
  }
}

static void frequent_indices_add_up_and_stray_ones_are_left_out(void **state) {
  (void)state;
  enum {
    SLOTS = 5000
  };
  static uint64_t expected[SLOTS][2];
  Random random = {1};
  random_fill(&random, values, sizeof values);
  for (uint32_t j = 0; j < MOST; j++) {
    uint32_t drawn = (uint32_t)random_next(&random);
    const uint32_t choices[] = {j / 10000, j / 10000, drawn % SLOTS, drawn, SLOTS, UINT32_MAX};
    indices[j] = choices[random_next(&random) % COUNT_OF(choices)];
    for (size_t word = 0; word < 2 && indices[j] < SLOTS; word++) {
      expected[indices[j]][word] ^= values[j][word];
    }
  }
  scatter(MOST, SLOTS);
  assert_memory_equal(sums, expected, sizeof expected);
}

static void variants_match_the_reference_at_every_width(void **state) {
  (void)state;
  static const char *const FIELDS[] = {"gf8", "gf16", "gf32", "gf64", "nist163", "nist571"};
  assert_covering_variants_right("scatter", (gft_plan_options){.slots = 9}, "", 1);
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    assert_variant_right("scatter", (gft_plan_options){.field = FIELDS[i], .slots = 9}, "run=1024");
  }
}

static void the_command_refuses_a_stray_index(void **state) {
  (void)state;
  const char *list = test_text_file("list", "[2, 0, 2, 1]");
  const char *terms = test_text_file("terms", "[1, 2, 4, 8]");
  CommandResult result = GFTUNE("run", "scatter", "--device", test_device_name(), "--slots", "4",
                                "--format", "dec", list, terms);
  assert_string_equal(assert_exit(result, 0).out, "2\n8\n5\n0\n");
  assert_command_fails(GFTUNE("run", "scatter", "--slots", "2", "--format", "dec", list, terms), 2,
                       "index 0 is 2, but the slots are numbered 0 to 1");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sums_match_binius64),
      cmocka_unit_test(frequent_indices_add_up_and_stray_ones_are_left_out),
      cmocka_unit_test(variants_match_the_reference_at_every_width),
      cmocka_unit_test(the_command_refuses_a_stray_index),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
