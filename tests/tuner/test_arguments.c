#include "tests/support/command.h"
#include "tuner/command.h"

static void counts_are_read_in_every_notation(void **state) {
  (void)state;
  static const struct {
    const char *text;
    uint64_t count;
  } COUNTS[] = {{"0", 0},         {"010", 10},  {"0x1F", 31},        {"2^24", 1 << 24},
                {"16M", 1 << 24}, {"4k", 4096}, {"4Gi", 1ULL << 32}, {"2^63", 1ULL << 63},
                {"10^3", 1000}};
  for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
    uint64_t count = 1;
    assert_true(parse_count(COUNTS[i].text, &count));
    assert_int_equal(count, COUNTS[i].count);
  }
}

static void other_counts_are_refused(void **state) {
  (void)state;
  static const char *const TEXTS[] = {"",     "-1",    "1.5M",      "2^",
                                      "2^64", "2^-1",  "0x",        "16MB",
                                      " 1",   "2^2^2", "16777216T", "18446744073709551616"};
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
    uint64_t count = 0;
    assert_false(parse_count(TEXTS[i], &count));
  }
}

static void flags_and_operands_mix_in_any_order(void **state) {
  (void)state;
  const Flag flags[] = {{"output", "FILE", ""}, {"force", NULL, ""}};
  const Command command = {
      .name = "test", .flags = flags, .flag_count = COUNT_OF(flags), .takes_plan_options = true};
  const char *const words[] = {"--size=2^10", "mul",     "-o", "out",   "-", "--log-inv-rate", "2",
                               "--inverse",   "--force", "--", "--json"};
  Invocation invocation;
  ASSERT_OK(invocation_parse(&invocation, &command, words, COUNT_OF(words), &test_error));
  assert_int_equal(invocation.operand_count, 3);
  assert_string_equal(invocation.operands[1], "-");
  assert_string_equal(invocation.operands[2], "--json");
  assert_string_equal(invocation_flag(&invocation, "output"), "out");
  assert_string_equal(invocation_flag(&invocation, "force"), "");
  assert_true(invocation.size_given && !invocation.json);
  assert_int_equal(invocation.options.size, 1024);
  assert_int_equal(invocation.options.log_inv_rate, 2);
  assert_int_equal(invocation.options.inverse, 1);
  invocation_free(&invocation);
}

static void bad_usage_exits_with_2_and_names_the_cure(void **state) {
  (void)state;
  assert_command_fails(GFTUNE(NULL), 2, "usage: gftune COMMAND");
  assert_command_fails(GFTUNE("tuen"), 2, "unknown command 'tuen'; the first word must be one of");
  assert_command_fails(GFTUNE("run", "--feild=gf8"), 2,
                       "unknown flag --feild; `gftune run --help`");
  assert_command_fails(GFTUNE("run", "--field"), 2, "--field needs a value");
  assert_command_fails(GFTUNE("run", "--field", "--json"), 2, "--field needs a value");
  assert_command_fails(GFTUNE("run", "--inverse=no"), 2, "--inverse takes no value");
  assert_command_fails(GFTUNE("run", "--lanes", "1", "--lanes", "2"), 2, "--lanes is given twice");
  assert_command_fails(GFTUNE("run", "--size", "lots"), 2, "such as 32, 2^24 or 16M, not 'lots'");
  assert_command_fails(GFTUNE("run", "--lanes", "0"), 2, "--lanes takes 1 or more");
  assert_command_fails(GFTUNE("tune", "ghash", "--batch", "0"), 2, "--batch takes 1 or more");
  assert_command_fails(GFTUNE("run", "ghash", "--batch", "4"), 2, "--batch is for tuning");
  assert_command_fails(GFTUNE("run", "mul", "--json"), 2, "run writes data, not JSON");
  assert_command_fails(GFTUNE("run", "mul", "--size", "4"), 2, "--size has no effect");
  assert_command_fails(GFTUNE("run", "--format", "csv"), 2, "use raw, hex, int, dec or npy");
  assert_command_fails(GFTUNE("run", "--basis", "cantor"), 2, "standard, gao-mateer or a file");
  assert_command_fails(GFTUNE("run"), 2, "name an operation");
  assert_command_fails(GFTUNE("run", "mul", "a"), 2, "mul takes 2 inputs, not 1");
  assert_command_fails(GFTUNE("run", "mul", "--open", "1"), 2, "mul does not take --open");
  assert_command_fails(GFTUNE("run", "mulchain", "a"), 2, "`gftune bench mulchain`");
}

static void every_command_and_operation_has_help(void **state) {
  (void)state;
  assert_string_equal(assert_exit(GFTUNE("--version"), 0).out, "gftune " GFT_VERSION "\n");
  for (size_t i = 0; command_at(i) != NULL; i++) {
    const Command *command = command_at(i);
    if (!command->hidden) {
      CommandResult overview = assert_exit(GFTUNE("--help"), 0);
      ASSERT_CONTAINS(overview.out, command->summary);
      CommandResult help = assert_exit(GFTUNE(command->name, "--help"), 0);
      ASSERT_CONTAINS(help.out, "--db FILE");
    }
  }
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    const Operation *operation = operation_at(i);
    CommandResult help = assert_exit(GFTUNE("help", "tune", operation->name), 0);
    for (size_t k = 0; parameter_at(operation, k) != NULL; k++) {
      ASSERT_CONTAINS(help.out, parameter_at(operation, k)->about);
    }
    help = assert_exit(GFTUNE("help", "run", operation->name), 0);
    for (size_t k = 0; k < operation->operand_count && operation->access != ACCESS_TIMING; k++) {
      if (operation->operands[k].role != BUFFER_OUTPUT &&
          operation->operands[k].holds != HOLDS_NUMBER) {
        ASSERT_CONTAINS(help.out, operation->operands[k].about);
      }
    }
  }
  ASSERT_CONTAINS(GFTUNE("run", "ghash", "-h").out, "gftune run ghash --key HEX [--aad FILE] DATA");
  assert_null(strstr(GFTUNE("run", "mul", "-h").out, "--suite"));
  assert_null(strstr(GFTUNE("run", "-h").out, "--json"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_are_read_in_every_notation),
      cmocka_unit_test(other_counts_are_refused),
      cmocka_unit_test(flags_and_operands_mix_in_any_order),
      cmocka_unit_test(bad_usage_exits_with_2_and_names_the_cure),
      cmocka_unit_test(every_command_and_operation_has_help),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
