/* Runs the gftune binary of this build: $GFTUNE_COMMAND, else the first `gftune` in the test
 * program's folder or one above it. Its $GFTUNE_DB is test_path("command.db"). */
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include "tests/support/support.h"

#include <sys/types.h>

/* Its texts are never NULL, and live until the next command finishes. */
typedef struct CommandResult {
  int status; /* the exit code, or 128 and the signal's number */
  const char *out;
  size_t out_length;
  const char *err;
} CommandResult;

/* A list of arguments, after the program's name. */
#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs it with empty standard input: GFTUNE("run", "mul", a, b). */
#define GFTUNE(...) command_run(ARGUMENTS(__VA_ARGS__), NULL, 0)

/* Runs it with `count` bytes piped to its standard input. */
CommandResult command_run(const char *const *arguments, const void *input, size_t count);

/* A command running in the background, in a process group of its own. */
typedef struct Process {
  pid_t id;
  int input; /* the pipe to its standard input */
  int out;   /* files that collect its output */
  int err;
} Process;

Process command_start(const char *const *arguments);

/* Waits until it has written to standard error. */
void command_await_message(Process process);

/* Closes its standard input and waits for it. */
CommandResult command_finish(Process process);

/* Checks the exit code, and shows standard error if it differs. Returns the result. */
CommandResult assert_exit(CommandResult result, int status);

/* Checks the exit code, and that standard error holds `part`. */
void assert_command_fails(CommandResult result, int status, const char *part);

#endif
