#include "tests/support/command.h"
#include "tests/support/plans.h"

/* The matrix of AES's MixColumns, and the first column of FIPS 197's appendix B. */
static const uint8_t MIX[] = {2, 3, 1, 1, 1, 2, 3, 1, 1, 1, 2, 3, 3, 1, 1, 2};
static const uint8_t COLUMN[] = {0xd4, 0xbf, 0x5d, 0x30};
static const uint8_t MIXED[] = {0x04, 0x66, 0x81, 0xe5};

static void a_fixed_matrix_and_a_given_one_mix_a_column(void **state) {
  (void)state;
  enum {
    LENGTH = 32
  };
  uint8_t rows[4][LENGTH];
  uint8_t expected[4][LENGTH];
  for (size_t i = 0; i < 4; i++) {
    memset(rows[i], COLUMN[i], LENGTH);
    memset(expected[i], MIXED[i], LENGTH);
  }
  const gft_plan_options plans[] = {{.field = "gf8", .inputs = 4, .outputs = 4},
                                    {.field = "gf8",
                                     .variant = "method=network",
                                     .inputs = 4,
                                     .outputs = 4,
                                     .matrix = MIX,
                                     .matrix_bytes = sizeof MIX}};
  for (size_t i = 0; i < COUNT_OF(plans); i++) {
    gft_plan *plan = test_plan("matmul", plans[i]);
    void *memory[] = {test_upload(NULL, sizeof rows), test_upload(rows, sizeof rows)};
    ASSERT_OK(
        gft_matmul(plan, memory[0], i == 0 ? MIX : NULL, memory[1], LENGTH, NULL, &test_error));
    assert_device_equal(memory[0], expected, sizeof expected);
    test_release(memory[0]);
    test_release(memory[1]);
    gft_plan_free(plan);
  }
}

static void matrices_of_several_tiles_match_the_reference_at_every_width(void **state) {
  (void)state;
  static const char *const FIELDS[] = {"x^5+x^2+1", "gf8",       "tower8",  "gf16",
                                       "gf64",      "tower128",  "nist571", "babybear",
                                       "prime:251", "goldilocks"};
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    gft_plan_options options = {.field = FIELDS[i], .inputs = i % 3 == 0 ? 33 : 3, .outputs = 5};
    assert_variant_right("matmul", options, i == 1 ? "method=multiply" : NULL);
  }
}

static void the_command_multiplies_and_refuses_unequal_rows(void **state) {
  (void)state;
  const char *matrix = test_text_file("matrix", "[1, 2]");
  const char *rows = test_text_file("rows", "[1, 2, 4, 8]");
  CommandResult result = GFTUNE("run", "matmul", "--device", test_device_name(), "--inputs", "2",
                                "--outputs", "1", "--format", "dec", "--matrix", matrix, rows);
  assert_string_equal(assert_exit(result, 0).out, "9\n18\n");
  result = GFTUNE("run", "matmul", "--inputs", "2", "--outputs", "1", "--format", "dec", matrix,
                  test_text_file("odd", "[1, 2, 4]"));
  assert_command_fails(result, 2, "not 2 rows of equal length");
  result = GFTUNE("run", "matmul", "--inputs", "2", "--outputs", "2", "--format", "dec", "--matrix",
                  matrix, rows);
  assert_command_fails(result, 2, "the matrix must have 64 bytes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_fixed_matrix_and_a_given_one_mix_a_column),
      cmocka_unit_test(matrices_of_several_tiles_match_the_reference_at_every_width),
      cmocka_unit_test(the_command_multiplies_and_refuses_unequal_rows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
