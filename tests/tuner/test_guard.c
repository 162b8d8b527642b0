/* Output never replaces a file that the command depends on. */
#include "tests/support/tuning.h"

#include <unistd.h>

static void assert_database_spared(const char *output) {
  const char *input = test_text_file("input", "abcd");
  const char *refusal = "the database itself";
  assert_command_fails(
      GFTUNE("run", "square", "--field", "gf8", "--device", "host", input, "-o", output), 2,
      refusal);
  assert_command_fails(GFTUNE("emit", "mul", "--arch", "sm_90", "-o", output), 2, refusal);
  assert_command_fails(GFTUNE("explore", "--gpu", "H200", "--html", output), 2, refusal);
}

static void the_database_is_spared_by_any_name_even_before_it_exists(void **state) {
  (void)state;
  assert_int_equal(symlink("command.db", test_path("symbolic")), 0);
  assert_database_spared(test_path("./command.db"));
  assert_database_spared(test_path("symbolic"));
  assert_int_equal(link(test_file("command.db", "", 0), test_path("hard")), 0);
  assert_database_spared(test_path("hard"));
}

static void a_kernels_own_files_are_spared(void **state) {
  (void)state;
  const char *file = test_small_kernel("mine", "", "", SQUARING_KERNEL);
  assert_command_fails(GFTUNE("emit", file, "-o", file), 2, "own source");
  assert_command_fails(GFTUNE("emit", file, "-o", test_path("mine.cu")), 2, "own source");
  assert_exit(GFTUNE("emit", file, "--arch", "sm_90", "-o", test_path("whole.cu")), 0);
}

static void an_options_file_is_spared(void **state) {
  (void)state;
  const char *file = test_text_file("circuit", "0123456789abcdef");
  assert_command_fails(GFTUNE("emit", "witness", "--gates", file, "-o", file), 2, "--gates file");
  assert_command_fails(GFTUNE("run", "sparse", "--terms", file, "-o", file), 2, "--terms file");
  assert_command_fails(GFTUNE("run", "ntt", "--basis", file, "-o", file), 2, "--basis file");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_database_is_spared_by_any_name_even_before_it_exists),
      cmocka_unit_test(a_kernels_own_files_are_spared),
      cmocka_unit_test(an_options_file_is_spared),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
