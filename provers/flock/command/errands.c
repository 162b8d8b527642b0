#include "provers/flock/command/errands.h"

#include "provers/flock/clock.h"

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
  MAX_ANSWER_BYTES = 1 << 14,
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
    {MEMBER(known_sums), "known-sums", SWITCH},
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

typedef struct Round {
  const Errand *errand;
  char program[PATH_MAX + sizeof "/gftune"];
  unsigned plan_count;
  unsigned plans_done;
} Round;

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

static gft_status add_user_flags(Call *call, const Round *round, gft_error *error) {
  const char *const *given = round->errand->line->given;
  if (given[FLAG_DEVICE] != NULL) {
    TRY(add_word(call, error, "--device=%s", given[FLAG_DEVICE]));
  }
  if (given[FLAG_DB] != NULL) {
    TRY(add_word(call, error, "--db=%s", given[FLAG_DB]));
  }
  if (given[FLAG_IMITATE] != NULL) {
    TRY(add_word(call, error, "--imitate=%s", given[FLAG_IMITATE]));
  }
  if (round->errand->read != NULL) {
    TRY(add_word(call, error, "--json"));
  }
  if (given[FLAG_FORCE] != NULL) {
    TRY(add_word(call, error, "--force"));
  }
  if (given[FLAG_BUDGET] != NULL) {
    double share =
        (round->errand->deadline - seconds_now()) / (round->plan_count - round->plans_done);
    TRY(add_word(call, error, "--budget=%.3f", share > 1 ? share : 1));
  }
  return GFT_OK;
}

static gft_status run_call(const Call *call, int output, gft_error *error) {
  pid_t child = 0;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  int cause = posix_spawnp(&child, call->words[0], &actions, NULL, call->words, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    return FAIL(error, GFT_ERROR_IO,
                "cannot run gftune: %s; put it beside gftune-flock, or on PATH", strerror(cause));
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || !WIFEXITED(status) || WEXITSTATUS(status) != 0) {
    bool usage = WIFEXITED(status) && WEXITSTATUS(status) == 2;
    return FAIL(error, usage ? GFT_ERROR_ARGUMENT : GFT_ERROR_DEVICE,
                "`gftune %s %s` failed; what was tuned before it is kept", call->words[1],
                call->words[2]);
  }
  return GFT_OK;
}

static gft_status run_and_read(const Call *call, const Errand *errand, const char *operation,
                               gft_error *error) {
  FILE *output = tmpfile();
  if (output == NULL) {
    return FAIL(error, GFT_ERROR_IO, "cannot write a temporary file: %s", strerror(errno));
  }
  gft_status status = run_call(call, fileno(output), error);
  if (status == GFT_OK) {
    char json[MAX_ANSWER_BYTES] = {0};
    bool has_answer = pread(fileno(output), json, sizeof json - 1, 0) > 0;
    status = errand->read(errand->user, operation, has_answer ? json : "", error);
  }
  fclose(output);
  return status;
}

static gft_status compose_and_run(Call *call, const Round *round, const char *operation,
                                  const gft_plan_options *options, gft_error *error) {
  TRY(add_word(call, error, "%s", round->program));
  TRY(add_word(call, error, "%s", round->errand->command));
  TRY(add_plan(call, operation, *options, error));
  fprintf(stderr, "Plan %u of %u:", round->plans_done + 1, round->plan_count);
  for (size_t i = 2; i < call->word_count; i++) {
    fprintf(stderr, " %s", call->words[i]);
  }
  fputc('\n', stderr);
  TRY(add_user_flags(call, round, error));
  return round->errand->read != NULL ? run_and_read(call, round->errand, operation, error)
                                     : run_call(call, STDOUT_FILENO, error);
}

static gft_status run_for_plan(void *user, const char *operation, const gft_plan_options *options,
                               gft_error *error) {
  Round *round = user;
  Call call = {0};
  gft_status status = compose_and_run(&call, round, operation, options, error);
  for (size_t i = 0; i < call.word_count; i++) {
    free(call.words[i]);
  }
  for (size_t i = 0; i < call.blob_count; i++) {
    fclose(call.blobs[i]);
  }
  round->plans_done++;
  return status;
}

static gft_status count_plan(void *user, const char *operation, const gft_plan_options *options,
                             gft_error *error) {
  (void)operation, (void)options, (void)error;
  ((Round *)user)->plan_count++;
  return GFT_OK;
}

/* The gftune beside this program comes from the same build. Failing that, PATH is searched. */
static void find_program(Round *round) {
  char self[PATH_MAX];
  if (realpath("/proc/self/exe", self) != NULL) {
    snprintf(round->program, sizeof round->program, "%s/gftune", dirname(self));
  }
  if (access(round->program, X_OK) != 0) {
    snprintf(round->program, sizeof round->program, "gftune");
  }
}

gft_status errand_run(const Errand *errand, const Statement *statement, gft_error *error) {
  Round round = {.errand = errand};
  find_program(&round);
  TRY(gft_flock_visit_plans(statement, count_plan, &round, error));
  return gft_flock_visit_plans(statement, run_for_plan, &round, error);
}
