#include "gen/compiler/cc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef GFTUNE_SANITIZE
#define SANITIZER_SUFFIX "-" GFTUNE_SANITIZE
#define OPTIMISATION "-Og" /* with sanitizers, -O1 takes twice as long to compile */
#define SANITIZER_FLAGS " -g1 -fno-sanitize-recover=all -fsanitize=" GFTUNE_SANITIZE
#else
#define SANITIZER_SUFFIX ""
#define OPTIMISATION "-O1"
#define SANITIZER_FLAGS ""
#endif

/* The few outside symbols, memcpy's and the sanitizers', come from the process that loads it. */
#define FLAGS                                                                                      \
  "-std=c11 -pipe -fPIC -shared -nostdlib -ffreestanding -fno-strict-aliasing "                    \
  "-fno-stack-protector -Werror=implicit-function-declaration "                                    \
  "-Werror=incompatible-pointer-types -Werror=int-conversion -Werror=return-type" SANITIZER_FLAGS

enum {
  MAX_WORDS = 64,
  /* Optimising a longer source, such as a bit-sliced circuit, costs more than it saves. */
  OPTIMISED_SOURCE_BYTES = 150 << 10
};

/* The carry-less multiply of this processor, as the prelude's macro spells it. */
static const char *multiplier(void) {
#if defined(__x86_64__)
  return __builtin_cpu_supports("pclmul") ? "PCLMUL" : "PORTABLE";
#elif defined(__aarch64__)
  return (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0 ? "PMULL" : "PORTABLE";
#else
  return "PORTABLE";
#endif
}

void cc_architecture(char *name, size_t capacity) {
  struct utsname system = {0};
  uname(&system);
  snprintf(name, capacity, "%.16s-%s" SANITIZER_SUFFIX, system.machine, multiplier());
}

/* Runs a program between two open files. Returns an errno value, or -1 if the program failed. */
static int spawn(char *const *words, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  int cause = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    return cause;
  }
  int status = 0;
  /* Where SIGCHLD is ignored this fails once the child has ended, and only its output can tell. */
  (void)TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status == 0 ? 0 : -1;
}

/* Gives a program `input` and appends all that it prints. Returns as `spawn` does. */
static int converse(char *const *words, const Text *input, Text *printed) {
  int files[] = {memfd_create("input", MFD_CLOEXEC), memfd_create("printed", MFD_CLOEXEC)};
  bool ready = files[0] >= 0 && files[1] >= 0 &&
               pwrite(files[0], text_string(input), input->length, 0) == (ssize_t)input->length;
  int result = ready ? spawn(words, files[0], files[1]) : errno;
  char start[1 << 14];
  ssize_t count = ready ? pread(files[1], start, sizeof start, 0) : 0;
  text_append(printed, start, count > 0 ? (size_t)count : 0);
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    if (files[i] >= 0) {
      close(files[i]);
    }
  }
  return result;
}

/* Runs the compiler with `flags`, split at spaces, and then `path` if that is not NULL. */
static int run(const Cc *cc, const char *flags, char *path, const Text *input, Text *printed) {
  char line[2 * sizeof cc->command];
  snprintf(line, sizeof line, "%s %s", cc->command, flags);
  char *words[MAX_WORDS + 2] = {0};
  size_t count = 0;
  char *rest = NULL;
  for (char *word = strtok_r(line, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest)) {
    if (count == MAX_WORDS) {
      return E2BIG;
    }
    words[count++] = word;
  }
  words[count] = path;
  return count > 0 ? converse(words, input, printed) : ENOENT;
}

/* Whether a result of `run` means that the process or the machine has run short of something. */
static bool is_shortage(int result) {
  return result == EMFILE || result == ENFILE || result == ENOMEM || result == EAGAIN;
}

static gft_status report_shortage(const Cc *cc, int cause, gft_error *error) {
  return FAIL(error, GFT_ERROR_IO, "cannot start %s (%s): %s", cc->command, strerror(cause),
              cause == EMFILE ? "close some files, or raise the limit with `ulimit -n`"
                              : "try again when the machine is less busy");
}

/* Asks a compiler for its version. Returns as `spawn` does. */
static int try_command(Cc *cc, const char *command) {
  if (!string_copy(cc->command, sizeof cc->command, command)) {
    return E2BIG;
  }
  Text printed = {0};
  int result = run(cc, "--version", NULL, &(Text){0}, &printed);
  const char *version = text_string(&printed);
  snprintf(cc->build, sizeof cc->build, "%.*s", (int)strcspn(version, "\n"), version);
  text_free(&printed);
  return result;
}

gft_status cc_open(Cc *cc, gft_error *error) {
  const char *chosen = secure_getenv("CC");
  bool is_chosen = chosen != NULL && chosen[0] != '\0';
  const char *const commands[] = {is_chosen ? chosen : "cc", "gcc", "clang"};
  for (size_t i = 0; i < (is_chosen ? 1 : COUNT_OF(commands)); i++) {
    int result = try_command(cc, commands[i]);
    if (result == 0) {
      return GFT_OK;
    }
    if (is_shortage(result)) {
      return report_shortage(cc, result, error);
    }
  }
  if (is_chosen) {
    return FAIL(error, GFT_ERROR_COMPILER,
                "host needs a C compiler, and CC=%s does not run: correct or unset CC", chosen);
  }
  return FAIL(error, GFT_ERROR_COMPILER,
              "host needs a C compiler, and none is on PATH: install one (apt install gcc), or "
              "name it in CC");
}

/* The log from the line of its first error on. */
static const char *first_error(const Text *log) {
  const char *start = text_string(log);
  const char *found = strstr(start, "error");
  const char *newline = found != NULL ? memrchr(start, '\n', (size_t)(found - start)) : NULL;
  return newline != NULL ? newline + 1 : start;
}

static gft_status compile_to(const Cc *cc, const Text *source, char *path, gft_error *error) {
  char flags[sizeof cc->command];
  snprintf(flags, sizeof flags, FLAGS " %s -DHOST_%s -x c - -lgcc -o",
           source->length <= OPTIMISED_SOURCE_BYTES ? OPTIMISATION : "-O0", multiplier());
  Text log = {0};
  int result = run(cc, flags, path, source, &log);
  gft_status status = GFT_OK;
  if (is_shortage(result)) {
    status = report_shortage(cc, result, error);
  } else if (result != 0) {
    status = FAIL(error, GFT_ERROR_COMPILER, "%s failed: %s", cc->command,
                  result > 0 ? strerror(result) : first_error(&log));
  }
  text_free(&log);
  return status;
}

gft_status cc_compile(const Cc *cc, const Text *source, Text *code, gft_error *error) {
  const char *folder = secure_getenv("TMPDIR");
  folder = folder != NULL && folder[0] != '\0' ? folder : "/tmp";
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/gftune-kernel-XXXXXX", folder);
  int file = mkostemp(path, O_CLOEXEC);
  if (file < 0 && is_shortage(errno)) {
    return report_shortage(cc, errno, error);
  }
  if (file < 0) {
    return FAIL(error, GFT_ERROR_IO, "cannot write in %s (%s): set TMPDIR to a writable folder",
                folder, strerror(errno));
  }
  close(file);
  gft_status status = compile_to(cc, source, path, error);
  if (status == GFT_OK) {
    status = text_read_file(code, path, error);
  }
  unlink(path);
  if (status == GFT_OK && code->length == 0) {
    return FAIL(error, GFT_ERROR_COMPILER, "%s wrote no code: name a C compiler in CC",
                cc->command);
  }
  return status;
}
