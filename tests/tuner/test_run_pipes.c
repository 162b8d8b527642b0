/* `gftune run` on several FIFOs that one program feeds. A hang ends at the alarm. */
#include "base/random.h"
#include "tests/support/command.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  BYTES = 1 << 21
};

static uint8_t data[2][BYTES];

/* Opens the second input first, and writes `piece` bytes to each in turn. */
static void feed(const char *const paths[2], size_t piece) {
  int second = open(paths[1], O_WRONLY);
  int first = open(paths[0], O_WRONLY);
  for (size_t done = 0; done < BYTES; done += piece) {
    assert_int_equal(write(second, data[1] + done, piece), piece);
    assert_int_equal(write(first, data[0] + done, piece), piece);
  }
  close(first);
  close(second);
}

static void assert_same_as_from_files(const char *operation, const char *flag, const char *other,
                                      size_t piece) {
  Random random = {1};
  random_fill(&random, data, sizeof data);
  const char *files[] = {test_file("a", data[0], BYTES), test_file("b", data[1], BYTES)};
  Text expected = {0};
  assert_exit(
      GFTUNE("run", operation, flag, other, "-o", test_path("expected"), files[0], files[1]), 0);
  ASSERT_OK(text_read_file(&expected, test_path("expected"), &test_error));

  const char *fifos[] = {test_path("first"), test_path("second")};
  assert_true(mkfifo(fifos[0], 0600) == 0 && mkfifo(fifos[1], 0600) == 0);
  alarm(300);
  Process process = command_start(ARGUMENTS("run", operation, flag, other, fifos[0], fifos[1]));
  feed(fifos, piece);
  CommandResult result = assert_exit(command_finish(process), 0);
  alarm(0);
  assert_true(expected.length > 0 && result.out_length == expected.length);
  assert_memory_equal(result.out, expected.data, expected.length);
  text_free(&expected);
  unlink(fifos[0]);
  unlink(fifos[1]);
}

static void inputs_that_stream_may_come_from_one_writer(void **state) {
  (void)state;
  assert_same_as_from_files("dot", "--field", "gf128", 4096);
  assert_same_as_from_files("mul", "--field", "gf128", BYTES);
}

static void inputs_that_are_read_whole_may_come_from_one_writer(void **state) {
  (void)state;
  char challenges[4096];
  snprintf(challenges, sizeof challenges, "--challenges=%s",
           test_file("challenges", data, 17 * 16));
  assert_same_as_from_files("sumcheck", "--expr=a*b", challenges, 4096);
}

static void a_writer_that_gets_too_far_ahead_is_told(void **state) {
  (void)state;
  const char *fifo = test_path("ahead");
  assert_int_equal(mkfifo(fifo, 0600), 0);
  alarm(300);
  Process process = command_start(ARGUMENTS("run", "dot", "--device=host", "-", fifo));
  int ahead = open(fifo, O_WRONLY);
  for (size_t done = 0; done < 1 << 27; done += BYTES) {
    assert_int_equal(write(ahead, data[0], BYTES), BYTES);
  }
  command_await_message(process);
  close(ahead);
  assert_command_fails(command_finish(process), 2, "128 MiB ahead");
  alarm(0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(inputs_that_stream_may_come_from_one_writer),
      cmocka_unit_test(inputs_that_are_read_whole_may_come_from_one_writer),
      cmocka_unit_test(a_writer_that_gets_too_far_ahead_is_told),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
