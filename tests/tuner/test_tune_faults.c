/* Tunes that are killed, interrupted or run at once. A result is finished when --verbose prints it.
 */
#include "base/clock.h"
#include "base/random.h"
#include "tests/support/tuning.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  VARIANTS = 12,
  KILLS = 100,
  AT_ONCE = 8
};

static const char WAVES[] =
    "{ name = 'waves', values = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 } }";

static Process start_tune(const char *file, uint64_t size) {
  char text[24];
  snprintf(text, sizeof text, "%" PRIu64, size);
  return command_start(TUNE_ARGUMENTS(file, "--size", text, "--budget", "inf", "--verbose"));
}

/* Checks that the database has every result that a tune printed, and counts them. */
static size_t assert_printed_are_stored(const char *name, uint64_t size, const char *printed) {
  Results results = test_kernel_results(name, size);
  size_t count = 0;
  for (const char *line = strstr(printed, "clmul="); line != NULL && strchr(line, '\n') != NULL;
       line = strstr(line + 1, "clmul=")) {
    char variant[VARIANT_CAPACITY];
    snprintf(variant, sizeof variant, "%.*s", (int)strcspn(line, "\n"), line);
    assert_non_null(test_find_result(&results, variant));
    count++;
  }
  free(results.items);
  return count;
}

/* Waits until a process has written `text` to standard error. */
static void await_message(Process process, const char *text) {
  const double patience = 60;
  char printed[4096] = "";
  for (double end = clock_seconds() + patience; strstr(printed, text) == NULL; usleep(2000)) {
    assert_true(clock_seconds() < end);
    assert_true(pread(process.err, printed, sizeof printed - 1, 0) >= 0);
  }
}

/* This process adopts orphans, so it can wait for all that a tune leaves. A worker that lived on
 * would spin for ever. */
static void assert_group_ends(pid_t group) {
  const double patience = 30;
  double end = clock_seconds() + patience;
  while (waitpid(-group, NULL, WNOHANG) >= 0 && clock_seconds() < end) {
    usleep(1000);
  }
  bool ended = kill(-group, 0) != 0 && errno == ESRCH;
  if (!ended) {
    kill(-group, SIGKILL);
  }
  assert_true(ended);
}

/* Each has a size of its own, so that no result can hide the loss of another. */
static void tunes_killed_at_random_lose_nothing(void **state) {
  (void)state;
  const char *file = test_small_kernel("killed", WAVES, "", SQUARING_KERNEL);
  assert_exit(command_finish(start_tune(file, 2 * KILLS)), 0);
  double start = clock_seconds();
  assert_exit(command_finish(start_tune(file, 2 * KILLS + 1)), 0);
  double span = clock_seconds() - start;

  Random random = {1};
  size_t finished = 0;
  for (uint64_t size = 1; size <= KILLS; size++) {
    Process process = start_tune(file, size);
    double share = (double)(random_next(&random) % 1000) / 1000;
    /* Most of a tune is its start, so some wait for it to be saving results. */
    if (size % 4 == 0) {
      await_message(process, "clmul=");
      share /= 8;
    }
    usleep((useconds_t)(1e6 * share * span));
    kill(process.id, SIGKILL);
    CommandResult killed = command_finish(process);
    assert_group_ends(process.id);
    finished += assert_printed_are_stored("killed", size, killed.err);
  }
  assert_true(finished >= KILLS / 5);
  assert_exit(GFTUNE("db", "check"), 0);

  Results before = test_kernel_results("killed", KILLS);
  char expected[64];
  snprintf(expected, sizeof expected, "%d results, %zu new", VARIANTS, VARIANTS - before.count);
  ASSERT_CONTAINS(assert_exit(command_finish(start_tune(file, KILLS)), 0).out, expected);
  free(before.items);
}

/* They race to create the file too, and in pairs to tune the same size. */
static void tunes_at_once_lose_nothing(void **state) {
  (void)state;
  const char *file = test_small_kernel("crowd", WAVES, "", SQUARING_KERNEL);
  Process processes[AT_ONCE];
  for (size_t i = 0; i < AT_ONCE; i++) {
    processes[i] = start_tune(file, 100 + i / 2);
  }
  for (size_t i = 0; i < AT_ONCE; i++) {
    CommandResult tuned = assert_exit(command_finish(processes[i]), 0);
    ASSERT_CONTAINS(tuned.out, "12 results");
    assert_printed_are_stored("crowd", 100 + i / 2, tuned.err);
  }
  assert_exit(GFTUNE("db", "check"), 0);
}

/* The signal comes while the worker is in a kernel that never ends. */
static CommandResult stop_a_hanging_tune(int signal, bool whole_group, uint64_t size) {
  const char *file = test_small_kernel(
      "stuck", "{ name = 'waves', values = { 1 } }, { name = 'hang', values = { 0, 1 } }", "",
      "long write(int file, const void *bytes, unsigned long count);\n"
      "DEVICE void kernel(const Arguments *a) {\n"
      "  if (AXIS_HANG) write(2, \"hanging\\n\", 8);\n"
      "  for (volatile u32 count = 0; AXIS_HANG; count++) {}\n"
      "  FOR_EACH_ITEM(i, a->size) a->out[i] = a->in[i];\n"
      "}\n");
  Process process = start_tune(file, size);
  await_message(process, "hanging");
  kill(whole_group ? -process.id : process.id, signal);
  CommandResult stopped = assert_exit(command_finish(process), 128 + signal);
  assert_group_ends(process.id);
  return stopped;
}

static void ctrl_c_saves_blames_no_candidate_and_leaves_no_worker(void **state) {
  (void)state;
  ASSERT_CONTAINS(stop_a_hanging_tune(SIGINT, true, 64).err, "the next tune resumes");
  Results results = test_kernel_results("stuck", 64);
  assert_non_null(test_find_result(&results, "hang=0"));
  assert_null(test_find_result(&results, "hang=1"));
  free(results.items);
}

static void a_killed_tuner_leaves_no_worker(void **state) {
  (void)state;
  stop_a_hanging_tune(SIGKILL, false, 65);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tunes_at_once_lose_nothing),
      cmocka_unit_test(tunes_killed_at_random_lose_nothing),
      cmocka_unit_test(ctrl_c_saves_blames_no_candidate_and_leaves_no_worker),
      cmocka_unit_test(a_killed_tuner_leaves_no_worker),
  };
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  return cmocka_run_group_tests(tests, test_confine_temporaries, NULL);
}
