/* What the machine does to a tune is never held against a variant. */
#include "tests/support/environment.h"
#include "tests/support/tuning.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* While the file of this name exists, the variant `victim=1` runs `deed`, which may remove it. The
 * kernel runs in the worker, so it can stand in for whatever befalls that. */
static const char *victim_kernel(const char *name, const char *deed) {
  Text kernel = {0};
  text_printf(&kernel,
              "int access(const char *, int), unlink(const char *), kill(int, int);\n"
              "int getpid(void), getppid(void), pause(void);\n"
              "DEVICE void kernel(const Arguments *a) {\n"
              "  const char *flag = \"%s\";\n"
              "  if (AXIS_VICTIM == 1 && access(flag, 0) == 0) { %s; }\n"
              "  FOR_EACH_ITEM(i, a->size) a->out[i] = a->in[i];\n"
              "}\n",
              test_file(name, "", 0), deed);
  const char *file = test_small_kernel(
      name, "{ name = 'waves', values = { 1 } }, { name = 'victim', values = { 0, 1 } }", "",
      kernel.data);
  text_free(&kernel);
  return file;
}

static const char *signalling_kernel(const char *name, bool once, int signal) {
  char deed[64];
  snprintf(deed, sizeof deed, "%s; kill(getpid(), %d)", once ? "unlink(flag)" : "", signal);
  return victim_kernel(name, deed);
}

static void assert_sound_results(const char *name, size_t least, size_t most) {
  Results results = test_kernel_results(name, 256);
  assert_in_range(results.count, least, most);
  for (size_t i = 0; i < results.count; i++) {
    assert_int_equal(results.items[i].outcome, OUTCOME_OK);
  }
  free(results.items);
}

static void a_worker_that_is_killed_is_replaced(void **state) {
  (void)state;
  assert_exit(TUNE(signalling_kernel("once", true, SIGKILL), "--budget", "inf"), 0);
  assert_sound_results("once", 2, 2);
  assert_command_fails(TUNE(signalling_kernel("always", false, SIGKILL), "--budget", "inf"), 1,
                       "keeps ending the worker");
  assert_sound_results("always", 0, 1);
}

static void a_hang_or_crash_that_does_not_recur_is_left_for_the_next_tune(void **state) {
  (void)state;
  const char *const names[] = {"stopped", "crashed"};
  const int signals[] = {SIGSTOP, SIGSEGV};
  for (size_t i = 0; i < COUNT_OF(signals); i++) {
    const char *file = signalling_kernel(names[i], true, signals[i]);
    ASSERT_CONTAINS(assert_exit(TUNE(file, "--budget", "inf", "--timeout", "1.5"), 0).out,
                    "left for the next tune: 1");
    assert_sound_results(names[i], 1, 1);
    ASSERT_CONTAINS(assert_exit(TUNE(file, "--budget", "inf"), 0).out, "2 results, 1 new");
  }
}

static void an_interrupted_tune_makes_no_winner_and_keeps_the_old_final(void **state) {
  (void)state;
  char deed[64];
  snprintf(deed, sizeof deed, "unlink(flag); kill(getppid(), %d); pause()", SIGINT);
  const char *file = victim_kernel("cut", deed);
  assert_exit(TUNE(file, "--budget", "inf"), 128 + SIGINT);
  ASSERT_CONTAINS(assert_exit(GFTUNE("db", "list", "kernel:cut", "--json"), 0).out,
                  "\"winner\": null");

  assert_exit(TUNE(file, "--budget", "inf"), 0);
  Results before = test_kernel_results("cut", 256);
  test_file("cut", "", 0);
  assert_exit(TUNE(file, "--budget", "inf", "--force"), 128 + SIGINT);
  Results after = test_kernel_results("cut", 256);
  assert_string_equal(after.items[0].variant, before.items[0].variant);
  assert_true(test_find_result(&after, "victim=0")->seconds ==
              test_find_result(&before, "victim=0")->seconds);
  free(before.items);
  free(after.items);
}

/* From the source of `victim=1` on, the compiler fails as it does on a full disk: once, or for
 * good. */
static void break_compiler(const char *name, bool once) {
  Text script = {0};
  text_printf(&script,
              "#!/bin/sh\n"
              "grep -q 'define AXIS_VICTIM 1' /dev/stdin && mkdir \"$0.seen\" && %s\n"
              "[ -e \"$0.full\" ] && echo 'collect2: error: ld returned 1' && exit 1\n"
              "exec cc \"$@\"\n",
              once ? "exit 1" : "touch \"$0.full\"");
  const char *compiler = test_text_file(name, script.data);
  assert_int_equal(chmod(compiler, S_IRWXU), 0);
  test_set_variable("CC", compiler);
  text_free(&script);
}

static void a_failing_compiler_leaves_no_variant_unbuilt(void **state) {
  (void)state;
  const char *file = victim_kernel("disk", "");
  break_compiler("full-cc", false);
  assert_command_fails(TUNE(file, "--budget", "inf"), 1, "space in TMPDIR");
  assert_sound_results("disk", 0, 1);
  break_compiler("killed-cc", true);
  assert_exit(TUNE(file, "--budget", "inf"), 0);
  assert_sound_results("disk", 2, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_worker_that_is_killed_is_replaced),
      cmocka_unit_test(a_hang_or_crash_that_does_not_recur_is_left_for_the_next_tune),
      cmocka_unit_test(an_interrupted_tune_makes_no_winner_and_keeps_the_old_final),
      cmocka_unit_test_teardown(a_failing_compiler_leaves_no_variant_unbuilt,
                                test_restore_variables),
  };
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
