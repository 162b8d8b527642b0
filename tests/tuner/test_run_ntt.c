#include "tests/support/command.h"

/* On the basis 1, x, the values of a + b z + c N_1(z) + d z N_1(z), where N_1 is 0, 0, 1, 1. */
static void ntt_evaluates_and_inverts(void **state) {
  (void)state;
  const char *in = test_text_file("in", "1000\n100\n10\n1\n");
  CommandResult result = assert_exit(GFTUNE("run", "ntt", "--field=gf16", "--format=int", in), 0);
  assert_string_equal(result.out, "1000\n1100\n1212\n1313\n");
  const char *values = test_text_file("values", result.out);
  result = GFTUNE("run", "ntt", "--field=gf16", "--format=int", "--inverse", values);
  assert_string_equal(assert_exit(result, 0).out, "1000\n0100\n0010\n0001\n");
}

/* On the basis 1, x^2, the last two points are x^2 and x^2 + 1. */
static void a_basis_comes_from_a_file(void **state) {
  (void)state;
  const char *in = test_text_file("in", "1000\n100\n10\n1\n");
  const char *basis = test_text_file("basis", "1\n4\n");
  CommandResult result = GFTUNE("run", "ntt", "--field=gf16", "--format=int", "--basis", basis, in);
  assert_string_equal(assert_exit(result, 0).out, "1000\n1100\n1414\n1515\n");
  basis = test_text_file("basis", "3\n3\n");
  result = GFTUNE("run", "ntt", "--field=gf16", "--format=int", "--basis", basis, in);
  assert_command_fails(result, 2, "the basis is dependent");
}

static void encode_evaluates_the_message_on_more_points(void **state) {
  (void)state;
  const char *message = test_text_file("message", "100\n10\n");
  CommandResult result = GFTUNE("run", "encode", "--preset=flock", "--log-inv-rate=1",
                                "--field=gf16", "--format=int", message);
  assert_string_equal(assert_exit(result, 0).out, "0100\n0110\n0120\n0130\n");
}

/* The encoder gives m0 + m1 q at the points q, so its transpose gives the sums of w and of w q. */
static void the_transposed_encoder_takes_a_codewords_length(void **state) {
  (void)state;
  const char *word = test_text_file("word", "1\n2\n4\n8\n");
  CommandResult result = GFTUNE("run", "encode", "--preset=flock", "--log-inv-rate=1",
                                "--transposed", "--field=gf16", "--format=int", word);
  assert_string_equal(assert_exit(result, 0).out, "000f\n0012\n");
  result = GFTUNE("run", "encode", "--preset=flock", "--log-inv-rate=3", "--transposed",
                  "--field=gf16", "--format=int", word);
  assert_command_fails(result, 2, "has 4 elements, but a codeword has 8 times a power of two");
}

static void bad_lengths_are_refused(void **state) {
  (void)state;
  const char *three = test_text_file("three", "1\n2\n3\n");
  assert_command_fails(GFTUNE("run", "ntt", "--format=int", three), 2, "times a power of two");
  const char *two = test_text_file("two", "1\n2\n");
  assert_command_fails(GFTUNE("run", "ntt", "--field=gf16", "--format=int", "--log-domain=0", two),
                       2, "too small");
  assert_command_fails(GFTUNE("run", "ntt", test_text_file("empty", "")), 2, "is empty");
  assert_command_fails(GFTUNE("run", "encode", "--format=int", "--lanes=3", three), 2, "preset");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ntt_evaluates_and_inverts),
      cmocka_unit_test(a_basis_comes_from_a_file),
      cmocka_unit_test(encode_evaluates_the_message_on_more_points),
      cmocka_unit_test(the_transposed_encoder_takes_a_codewords_length),
      cmocka_unit_test(bad_lengths_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
