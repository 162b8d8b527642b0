/* The command gftune-flock: its command line, and what its four commands share. */
#ifndef PROVERS_FLOCK_COMMAND_COMMAND_H
#define PROVERS_FLOCK_COMMAND_COMMAND_H

#include "provers/flock/failure.h"
#include "provers/flock/statement.h"

/* Each command is a bit, so that a flag can list those that take it. */
enum {
  PROVE = 1,
  VERIFY = 2,
  BENCH = 4,
  TUNE = 8
};

typedef enum Flag {
  FLAG_CIRCUIT,
  FLAG_MATRICES,
  FLAG_PIN,
  FLAG_LOG_BITS,
  FLAG_LAYOUT,
  FLAG_PROFILE,
  FLAG_DOMAIN,
  FLAG_SEED,
  FLAG_INPUTS,
  FLAG_WITNESS,
  FLAG_COUNT,
  FLAG_OUTPUT,
  FLAG_RUNS,
  FLAG_JSON,
  FLAG_BUDGET,
  FLAG_FORCE,
  FLAG_IMITATE,
  FLAG_DEVICE,
  FLAG_DB,
  FLAG_HELP,
  FLAGS
} Flag;

typedef struct CommandLine {
  const char *given[FLAGS]; /* a flag's value; "" for a switch; NULL if it is absent */
  const char *operand;
} CommandLine;

/* Results go to standard output, and notes to standard error. */
typedef struct Command {
  const char *name;
  unsigned bit;
  const char *operand; /* the name of the one that it needs, or NULL */
  const char *usage;   /* what follows the statement */
  const char *summary;
  gft_status (*run)(const CommandLine *line, const Statement *statement, gft_error *error);
} Command;

extern const Command PROVE_COMMAND;
extern const Command VERIFY_COMMAND;
extern const Command BENCH_COMMAND;
extern const Command TUNE_COMMAND;

/* `bench --imitate`. */
gft_status estimate_proof(const CommandLine *line, const Statement *statement, gft_error *error);

/* Parses the words after the command's name, which end with NULL. */
gft_status command_line_parse(CommandLine *line, const Command *command, char *const *words,
                              gft_error *error);

/* Reads a flag as "4096", "0x1000" or "2^12". Leaves *number if the flag is absent. */
gft_status command_line_number(const CommandLine *line, Flag flag, uint64_t *number,
                               gft_error *error);

void command_print_help(const Command *command);

#endif
