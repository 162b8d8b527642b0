/* The gftune command: finds the command named, runs it, and turns its status into an exit code. */
#include "tuner/help.h"
#include "tuner/output/file.h"
#include "tuner/output/guard.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  EXIT_USAGE = 2
};

static gft_status find_command(const Command **command, const char *name, gft_error *error) {
  Text names = {0};
  for (size_t i = 0; (*command = command_at(i)) != NULL; i++) {
    if (strcmp((*command)->name, name) == 0) {
      text_free(&names);
      return GFT_OK;
    }
    if (!(*command)->hidden) {
      text_printf(&names, "%s%s", i > 0 ? ", " : "", (*command)->name);
    }
  }
  error_set(error, GFT_ERROR_ARGUMENT, "unknown command '%s'; the first word must be one of %s",
            name, text_string(&names));
  text_free(&names);
  return GFT_ERROR_ARGUMENT;
}

static gft_status print_and_free(Text *text, gft_error *error) {
  gft_status status = output_text(NULL, text, error);
  text_free(text);
  return status;
}

static gft_status run_command(const char *const *words, size_t count, bool help, gft_error *error) {
  const Command *command = NULL;
  TRY(find_command(&command, words[0], error));
  Invocation invocation;
  gft_status status = invocation_parse(&invocation, command, words + 1, count - 1, error);
  if (status == GFT_OK && (help || invocation.help)) {
    Text text = {0};
    help_command(&text, command, &invocation);
    status = print_and_free(&text, error);
  } else if (status == GFT_OK) {
    status = guard_outputs(&invocation, error);
    status = status == GFT_OK ? command->run(&invocation, error) : status;
  }
  invocation_free(&invocation);
  return status;
}

static gft_status dispatch(const char *const *words, size_t count, gft_error *error) {
  Text text = {0};
  if (count == 0) {
    help_overview(&text);
    fprintf(stderr, "%s\n", text_string(&text));
    text_free(&text);
    return FAIL(error, GFT_ERROR_ARGUMENT, "name a command");
  }
  if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "version") == 0) {
    text_printf(&text, "gftune %s\n", GFT_VERSION);
    return print_and_free(&text, error);
  }
  if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
      strcmp(words[0], "help") != 0) {
    return run_command(words, count, false, error);
  }
  if (count > 1) {
    return run_command(words + 1, count - 1, true, error);
  }
  help_overview(&text);
  return print_and_free(&text, error);
}

int main(int argc, char **argv) {
  signal(SIGXFSZ, SIG_IGN); /* so that a file size limit is an error like a full disk */
  gft_error error = {0};
  size_t count = argc > 0 ? (size_t)argc - 1 : 0;
  gft_status status = dispatch((const char *const *)argv + 1, count, &error);
  if (status == GFT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
    status = FAIL(&error, GFT_ERROR_IO, "cannot write standard output: %s", strerror(errno));
  }
  if (status == GFT_OK) {
    return EXIT_SUCCESS;
  }
  fflush(stdout);
  fprintf(stderr, "gftune: %s\n", error.message);
  return status == GFT_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}
