/* Runs `gftune tune` once for each of the statement's plans. */
#include "provers/flock/clock.h"
#include "provers/flock/command/command.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  MAX_WORDS = 64,
  MAX_BLOBS = 4
};

typedef enum Kind {
  TEXT,
  NUMBER,
  SWITCH,
  BLOB /* a pointer, and in the next member its length in bytes */
} Kind;

#define MEMBER(name) offsetof(gft_plan_options, name)

/* How gftune's command line says each option that a prover's plans have. */
static const struct {
  size_t offset;
  const char *flag;
  Kind kind;
} OPTIONS[] = {
    {MEMBER(field), "field", TEXT},
    {MEMBER(size), "size", NUMBER},
    {MEMBER(batch), "batch", NUMBER},
    {MEMBER(expr), "expr", TEXT},
    {MEMBER(bind), "bind", TEXT},
    {MEMBER(eq_weighted), "eq-weighted", SWITCH},
    {MEMBER(keep_tables), "keep-tables", SWITCH},
    {MEMBER(lanes), "lanes", NUMBER},
    {MEMBER(preset), "preset", TEXT},
    {MEMBER(log_inv_rate), "log-inv-rate", NUMBER},
    {MEMBER(suite), "suite", TEXT},
    {MEMBER(gates), "gates", BLOB},
    {MEMBER(log_wires), "log-wires", NUMBER},
    {MEMBER(layout), "layout", TEXT},
    {MEMBER(starts), "starts", BLOB},
    {MEMBER(terms), "terms", BLOB},
    {MEMBER(outputs), "outputs", NUMBER},
    {MEMBER(row_bits), "row-bits", NUMBER},
    {MEMBER(eq_rows), "eq-rows", SWITCH},
    {MEMBER(matrices), "matrices", NUMBER},
    {MEMBER(slots), "slots", NUMBER},
    {MEMBER(transposed), "transposed", SWITCH},
};

/* One run of gftune: its words, and the temporary files that they name. */
typedef struct Call {
  char *words[MAX_WORDS + 1];
  size_t word_count;
  FILE *blobs[MAX_BLOBS];
  size_t blob_count;
} Call;

typedef struct Tuning {
  const CommandLine *line;
  char program[PATH_MAX + sizeof "/gftune"];
  unsigned plan_count;
  unsigned plans_done;
  double deadline;
} Tuning;

__attribute__((__format__(__printf__, 3, 4))) static gft_status
add_word(Call *call, gft_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *word = NULL;
  bool made = call->word_count < MAX_WORDS && vasprintf(&word, format, arguments) >= 0;
  va_end(arguments);
  if (!made) {
    return FAIL_MEMORY(error);
  }
  call->words[call->word_count++] = word;
  return GFT_OK;
}

/* The file has no name, so nothing is left behind. gftune inherits its descriptor. */
static gft_status add_blob(Call *call, const char *flag, const void *data, uint64_t bytes,
                           gft_error *error) {
  FILE *file = call->blob_count < MAX_BLOBS ? tmpfile() : NULL;
  if (file != NULL) {
    call->blobs[call->blob_count++] = file;
  }
  if (file == NULL || fwrite(data, 1, bytes, file) != bytes || fflush(file) != 0) {
    return FAIL(error, GFT_ERROR_IO, "cannot write a temporary file: %s", strerror(errno));
  }
  return add_word(call, error, "--%s=/proc/self/fd/%d", flag, fileno(file));
}

/* Adds a flag for the index-th option if it is set, and clears it. */
static gft_status move_option(Call *call, gft_plan_options *options, size_t index,
                              gft_error *error) {
  const char *flag = OPTIONS[index].flag;
  Kind kind = OPTIONS[index].kind;
  union {
    const char *pointer;
    uint64_t number;
  } value[2];
  size_t bytes = (kind == BLOB ? 2 : 1) * sizeof *value;
  memcpy(value, (char *)options + OPTIONS[index].offset, bytes);
  memset((char *)options + OPTIONS[index].offset, 0, bytes);
  if (value->number == 0) {
    return GFT_OK;
  }
  switch (kind) {
  case TEXT:
    return add_word(call, error, "--%s=%s", flag, value->pointer);
  case NUMBER:
    return add_word(call, error, "--%s=%" PRIu64, flag, value->number);
  case SWITCH:
    return add_word(call, error, "--%s", flag);
  default:
    return add_blob(call, flag, value[0].pointer, value[1].number, error);
  }
}

static gft_status add_plan(Call *call, const char *operation, gft_plan_options options,
                           gft_error *error) {
  TRY(add_word(call, error, "%s", operation));
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
    TRY(move_option(call, &options, i, error));
  }
  return memcmp(&options, &GFT_PLAN_OPTIONS, sizeof options) == 0
             ? GFT_OK
             : FAIL(error, GFT_ERROR_INTERNAL, "the plan of %s has an option with no flag",
                    operation);
}

static gft_status add_user_flags(Call *call, const Tuning *tuning, gft_error *error) {
  const char *const *given = tuning->line->given;
  if (given[FLAG_DEVICE] != NULL) {
    TRY(add_word(call, error, "--device=%s", given[FLAG_DEVICE]));
  }
  if (given[FLAG_DB] != NULL) {
    TRY(add_word(call, error, "--db=%s", given[FLAG_DB]));
  }
  if (given[FLAG_FORCE] != NULL) {
    TRY(add_word(call, error, "--force"));
  }
  if (given[FLAG_BUDGET] != NULL) {
    double share = (tuning->deadline - seconds_now()) / (tuning->plan_count - tuning->plans_done);
    TRY(add_word(call, error, "--budget=%.3f", share > 1 ? share : 1));
  }
  return GFT_OK;
}

static gft_status run_call(const Call *call, gft_error *error) {
  pid_t child = 0;
  int cause = posix_spawnp(&child, call->words[0], NULL, NULL, call->words, environ);
  if (cause != 0) {
    return FAIL(error, GFT_ERROR_IO,
                "cannot run gftune: %s; put it beside gftune-flock, or on PATH", strerror(cause));
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0) {
    bool usage = WIFEXITED(status) && WEXITSTATUS(status) == 2;
    return FAIL(error, usage ? GFT_ERROR_ARGUMENT : GFT_ERROR_DEVICE,
                "`gftune tune %s` failed; what was tuned before it is kept", call->words[2]);
  }
  return GFT_OK;
}

static gft_status compose_and_run(Call *call, const Tuning *tuning, const char *operation,
                                  const gft_plan_options *options, gft_error *error) {
  TRY(add_word(call, error, "%s", tuning->program));
  TRY(add_word(call, error, "tune"));
  TRY(add_plan(call, operation, *options, error));
  fprintf(stderr, "Plan %u of %u:", tuning->plans_done + 1, tuning->plan_count);
  for (size_t i = 2; i < call->word_count; i++) {
    fprintf(stderr, " %s", call->words[i]);
  }
  fputc('\n', stderr);
  TRY(add_user_flags(call, tuning, error));
  return run_call(call, error);
}

static gft_status tune_plan(void *user, const char *operation, const gft_plan_options *options,
                            gft_error *error) {
  Tuning *tuning = user;
  Call call = {0};
  gft_status status = compose_and_run(&call, tuning, operation, options, error);
  for (size_t i = 0; i < call.word_count; i++) {
    free(call.words[i]);
  }
  for (size_t i = 0; i < call.blob_count; i++) {
    fclose(call.blobs[i]);
  }
  tuning->plans_done++;
  return status;
}

static gft_status count_plan(void *user, const char *operation, const gft_plan_options *options,
                             gft_error *error) {
  (void)operation, (void)options, (void)error;
  ((Tuning *)user)->plan_count++;
  return GFT_OK;
}

/* The gftune beside this program comes from the same build. Failing that, PATH is searched. */
static void find_program(Tuning *tuning) {
  char self[PATH_MAX];
  if (realpath("/proc/self/exe", self) != NULL) {
    snprintf(tuning->program, sizeof tuning->program, "%s/gftune", dirname(self));
  }
  if (access(tuning->program, X_OK) != 0) {
    snprintf(tuning->program, sizeof tuning->program, "gftune");
  }
}

static gft_status tune(const CommandLine *line, const Statement *statement, gft_error *error) {
  Tuning tuning = {.line = line};
  const char *budget = line->given[FLAG_BUDGET];
  if (budget != NULL) {
    char *end = NULL;
    double seconds = strtod(budget, &end);
    if (*end != '\0' || !(seconds > 0)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "--budget takes a positive number of seconds, or inf, not \"%s\"", budget);
    }
    tuning.deadline = seconds_now() + seconds;
  }
  find_program(&tuning);
  TRY(gft_flock_visit_plans(statement, count_plan, &tuning, error));
  return gft_flock_visit_plans(statement, tune_plan, &tuning, error);
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .bit = TUNE,
    .usage = "[FLAG...]",
    .summary = "tune just the kernels and shapes that the statement needs",
    .run = tune,
};
