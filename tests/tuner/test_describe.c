/* What the command says of its own tables: `describe`, and completion. */
#include "tests/support/command.h"
#include "tuner/flags.h"

#define COMPLETIONS(...) assert_exit(GFTUNE("complete", "--", __VA_ARGS__), 0).out

static void describe_gives_the_operations_named(void **state) {
  (void)state;
  const char *text = assert_exit(GFTUNE("describe", "fold"), 0).out;
  ASSERT_CONTAINS(text, "top or low; the default is top");
  ASSERT_CONTAINS(text, "input challenges");
  const char *json = assert_exit(GFTUNE("describe", "fold", "--json"), 0).out;
  ASSERT_CONTAINS(json, "\"gives\": \"batch\"");
  ASSERT_CONTAINS(json, "\"default\": \"top\"");
  assert_null(strstr(json, "merkle"));
  assert_command_fails(GFTUNE("describe", "flod"), 2, "there is no operation 'flod'");
}

static void a_large_limit_is_a_power_of_two(void **state) {
  (void)state;
  const char *text = assert_exit(GFTUNE("describe"), 0).out;
  ASSERT_CONTAINS(text, "from 1 to 2^31");
  for (; *text != '\0'; text++) {
    assert_in_range(strspn(text, "0123456789"), 0, 6);
  }
}

static void each_place_in_a_line_is_completed(void **state) {
  (void)state;
  assert_string_equal(COMPLETIONS("tu"), "tune\n");
  assert_string_equal(COMPLETIONS("wor"), "");
  assert_string_equal(COMPLETIONS("run", "--field", "gf8", "merk"), "merkle\n");
  assert_string_equal(COMPLETIONS("run", "ghash", "--a"), "--aad\n");
  assert_string_equal(COMPLETIONS("run", "polyval", "--a"), "");
  assert_string_equal(COMPLETIONS("run", "witness", "--si"), "--size\n");
  assert_string_equal(COMPLETIONS("run", "grind", "--si"), "");
  assert_string_equal(COMPLETIONS("run", "fold", "--bind", ""), "top\nlow\n");
  assert_string_equal(COMPLETIONS("run", "fold", "--bind", "="), "top\nlow\n");
  assert_string_equal(COMPLETIONS("run", "fold", "--bind", "=", "l"), "low\n");
  assert_string_equal(COMPLETIONS("tune", "--field", "nist23"), "nist233\n");
  assert_string_equal(COMPLETIONS("db", "mer"), "merge\n");
  assert_string_equal(COMPLETIONS("run", "mul", "m"), "");
}

/* The words are split before the operation is known. */
static void flags_of_one_name_agree_on_taking_a_value(void **state) {
  (void)state;
  static FlagList any;
  static FlagList own;
  const Command command = {.name = "test", .takes_plan_options = true};
  flags_list(&any, &command, NULL);
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    flags_list(&own, &command, operation_at(i));
    for (size_t k = 0; k < own.count; k++) {
      const KnownFlag *flag = &own.items[k];
      size_t index = flags_find(&any, flag->name, strlen(flag->name));
      assert_int_equal(flag->value == NULL, any.items[index].value == NULL);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(describe_gives_the_operations_named),
      cmocka_unit_test(a_large_limit_is_a_power_of_two),
      cmocka_unit_test(each_place_in_a_line_is_completed),
      cmocka_unit_test(flags_of_one_name_agree_on_taking_a_value),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
