/* The command line, parsed, and the commands that act on it. */
#ifndef TUNER_COMMAND_H
#define TUNER_COMMAND_H

#include "runtime/core/plan.h"

/* A command's or an operation's own flag, beside the common ones and the plan options. One named
 * "output" also answers to -o, and one named "format" says how files of elements are read. */
typedef struct Flag {
  const char *name;  /* without dashes: "budget" */
  const char *value; /* what it takes, for the help: "SECONDS"; NULL for a switch */
  const char *about;
} Flag;

typedef struct Invocation {
  const char *const *operands; /* the words after the command's name that are not flags */
  size_t operand_count;
  const char *device;   /* --device, or NULL */
  const char *database; /* --db, or NULL */
  bool json;
  bool help;
  gft_plan_options options; /* only what the user gave; options' files are already read */
  bool size_given;
  struct FlagList *flags;
} Invocation;

typedef struct Command {
  const char *name;
  const char *operands; /* for the help: "[OP...]" */
  const char *summary;
  const Flag *flags;
  size_t flag_count;
  bool takes_plan_options;
  bool hidden;
  /* Results go to stdout, progress and notes to stderr. `main` prints the error, and exits with 2
   * for GFT_ERROR_ARGUMENT and 1 for any other failure. */
  gft_status (*run)(const Invocation *invocation, gft_error *error);
} Command;

/* The index-th command, or NULL past the last. */
const Command *command_at(size_t index);

/* Parses the words after the command's name, which must outlive the invocation. Release it with
 * invocation_free, even after a failure. */
gft_status invocation_parse(Invocation *invocation, const Command *command,
                            const char *const *words, size_t word_count, gft_error *error);
void invocation_free(Invocation *invocation);

/* The value of one of the command's own flags: "" for a switch, and NULL if it was not given. */
const char *invocation_flag(const Invocation *invocation, const char *name);

/* Whether the operands name this operation, or there are none. */
bool invocation_concerns(const Invocation *invocation, const Operation *operation);

/* Reads a flag as a positive number of seconds, or "inf". Leaves *seconds if it was not given. */
gft_status invocation_seconds(const Invocation *invocation, const char *name, double *seconds,
                              gft_error *error);

/* Reads a flag as parse_count does. Leaves *number if it was not given. */
gft_status invocation_number(const Invocation *invocation, const char *name, uint64_t *number,
                             gft_error *error);

/* Reads a whole number: "4096", "0x1000", "2^12" or "4K". K, M, G and T are powers of 1024. */
bool parse_count(const char *text, uint64_t *count);

/* Reads such numbers separated by commas, with or without spaces. `items` needs room for
 * strlen(text) + 1 of them. */
bool parse_counts(const char *text, uint64_t *items, uint64_t *count);

/* Opens --device; else cuda:0; else `host`, and says so on stderr. */
gft_status invocation_open(const Invocation *invocation, gft_context **context, gft_error *error);

#endif
