#include "tests/support/command.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  MAX_ARGUMENTS = 64
};

static const char *find_binary(void) {
  const char *named = getenv("GFTUNE_COMMAND");
  if (named != NULL) {
    return named;
  }
  static char path[PATH_MAX + sizeof "/gftune"];
  char folder[PATH_MAX];
  assert_non_null(realpath("/proc/self/exe", folder));
  for (char *slash = strrchr(folder, '/'); slash != NULL; slash = strrchr(folder, '/')) {
    *slash = '\0';
    snprintf(path, sizeof path, "%s/gftune", folder);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
      return path;
    }
  }
  fail_msg("there is no gftune binary beside the test; build it, or set GFTUNE_COMMAND");
  return "gftune";
}

Process command_start(const char *const *arguments) {
  const char *words[MAX_ARGUMENTS + 2] = {find_binary()};
  for (size_t i = 0; arguments[i] != NULL; i++) {
    assert_true(i < MAX_ARGUMENTS);
    words[i + 1] = arguments[i];
  }
  assert_int_equal(setenv("GFTUNE_DB", test_path("command.db"), 1), 0);
  int ends[2];
  assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
  Process process = {.input = ends[1],
                     .out = memfd_create("out", MFD_CLOEXEC),
                     .err = memfd_create("err", MFD_CLOEXEC)};
  assert_true(process.out >= 0 && process.err >= 0);
  process.id = fork();
  assert_true(process.id >= 0);
  if (process.id == 0) {
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    dup2(ends[0], STDIN_FILENO);
    dup2(process.out, STDOUT_FILENO);
    dup2(process.err, STDERR_FILENO);
    execv(words[0], (char *const *)words);
    _exit(127);
  }
  setpgid(process.id, process.id); /* here too, so that the group exists when this returns */
  close(ends[0]);
  return process;
}

static void collect(Text *text, int descriptor) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
  text_free(text);
  ASSERT_OK(text_read_file(text, path, &test_error));
  close(descriptor);
}

void command_await_message(Process process) {
  for (struct stat said; fstat(process.err, &said) == 0 && said.st_size == 0;) {
    usleep(10000);
  }
}

CommandResult command_finish(Process process) {
  static Text out;
  static Text err;
  close(process.input);
  int status = 0;
  assert_int_equal(waitpid(process.id, &status, 0), process.id);
  collect(&out, process.out);
  collect(&err, process.err);
  return (CommandResult){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         .out = text_string(&out),
                         .out_length = out.length,
                         .err = text_string(&err)};
}

CommandResult command_run(const char *const *arguments, const void *input, size_t count) {
  Process process = command_start(arguments);
  signal(SIGPIPE, SIG_IGN); /* the command may refuse its input before reading it all */
  for (size_t done = 0; done < count;) {
    ssize_t written = write(process.input, (const char *)input + done, count - done);
    if (written < 0) {
      break;
    }
    done += (size_t)written;
  }
  return command_finish(process);
}

CommandResult assert_exit(CommandResult result, int status) {
  if (result.status != status) {
    fail_msg("gftune exited with %d, not %d: %s", result.status, status, result.err);
  }
  return result;
}

void assert_command_fails(CommandResult result, int status, const char *part) {
  assert_exit(result, status);
  ASSERT_CONTAINS(result.err, part);
}
