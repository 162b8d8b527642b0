/* `gftune run ghash` and `gftune run polyval`. */
#include "base/random.h"
#include "runtime/ops/hash/reference.h"
#include "tests/support/command.h"

#include <stdlib.h>
#include <unistd.h>

#define KEY "25629347589242761d31f826ba4b757b"

static void polyval_gives_its_worked_example(void **state) {
  (void)state;
  const char *blocks = test_text_file("blocks", "4f4f95668c83dfb6401762bb2d01a262\n"
                                                "d1a24ddd2721d006bbe45f20d3c9f362\n");
  CommandResult result =
      assert_exit(GFTUNE("run", "polyval", "--key", KEY, "--format", "hex", blocks), 0);
  assert_string_equal(result.out, "f7a3b47b846119fae5b7866cf5e5b77e\n");
}

static void ghash_reads_a_pipe_and_additional_data(void **state) {
  (void)state;
  static uint8_t bytes[300001];
  Random random = {1};
  random_fill(&random, bytes, sizeof bytes);
  Text key = test_unhex(KEY);
  for (size_t length = 0; length <= sizeof bytes; length += sizeof bytes) {
    gft_hash_message message = {{0}, bytes + 1, 237, bytes, length};
    memcpy(message.key, key.data, sizeof message.key);
    uint8_t expected[GFT_HASH_BYTES];
    reference_ghash(expected, &message);
    const char *aad = test_file("aad", message.aad, message.aad_bytes);
    CommandResult result = assert_exit(
        command_run(ARGUMENTS("run", "ghash", "--key", KEY, "--aad", aad, "-"), bytes, length), 0);
    assert_int_equal(result.out_length, sizeof expected);
    assert_memory_equal(result.out, expected, sizeof expected);
  }
  text_free(&key);
}

static void bad_input_leaves_no_output(void **state) {
  (void)state;
  const char *in = test_text_file("partial", "seventeen letters");
  const char *out = test_path("digest");
  assert_command_fails(GFTUNE("run", "ghash", in, "-o", out), 2, "--key");
  assert_command_fails(GFTUNE("run", "ghash", "--key", "0102", in, "-o", out), 2, "--key");
  assert_command_fails(GFTUNE("run", "polyval", "--key", KEY, in, "-o", out), 2, "partial block");
  assert_command_fails(GFTUNE("run", "polyval", "--key", KEY, "--aad", in, in), 2, "--aad");
  assert_command_fails(GFTUNE("run", "ghash", "--key", KEY, "--aad", "-", "-"), 2,
                       "standard input");
  assert_int_not_equal(access(out, F_OK), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(polyval_gives_its_worked_example),
      cmocka_unit_test(ghash_reads_a_pipe_and_additional_data),
      cmocka_unit_test(bad_input_leaves_no_output),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
