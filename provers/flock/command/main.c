/* Exits with 0 on success, 2 for a bad command line or input, and 1 for any other failure, such as
 * a proof that does not hold. */
#include "provers/flock/command/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const Command *const COMMANDS[] = {&PROVE_COMMAND, &VERIFY_COMMAND, &BENCH_COMMAND,
                                          &TUNE_COMMAND};

static void print_help(FILE *file) {
  fputs("usage: gftune-flock COMMAND STATEMENT [FLAG...]\n\n"
        "Makes flock's R1CS proofs on a GPU, byte for byte, and verifies them.\n\ncommands:\n",
        file);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    fprintf(file, "  %-8s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
  }
  fputs("\nA statement is a circuit and a size, such as `--circuit blake3 --log-bits 22`.\n"
        "`gftune-flock COMMAND --help` lists a command's flags.\n",
        file);
}

static gft_status create_statement(Statement **statement, const CommandLine *line,
                                   gft_error *error) {
  const char *const *given = line->given;
  if ((given[FLAG_CIRCUIT] == NULL) == (given[FLAG_MATRICES] == NULL) ||
      given[FLAG_LOG_BITS] == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a statement needs --log-bits M, and either --circuit NAME or --matrices FILE");
  }
  gft_flock_statement_options options = GFT_FLOCK_STATEMENT_OPTIONS;
  options.circuit = given[FLAG_CIRCUIT];
  options.matrices_file = given[FLAG_MATRICES];
  options.pinned = given[FLAG_PIN] != NULL;
  options.layout = given[FLAG_LAYOUT];
  options.profile = given[FLAG_PROFILE];
  options.domain = given[FLAG_DOMAIN];
  TRY(command_line_number(line, FLAG_PIN, &options.pin, error));
  TRY(command_line_number(line, FLAG_LOG_BITS, &options.log_bits, error));
  TRY(command_line_number(line, FLAG_SEED, &options.seed, error));
  return gft_flock_statement_create(statement, &options, error);
}

static gft_status run_command(const Command *command, char *const *words, gft_error *error) {
  CommandLine line;
  TRY(command_line_parse(&line, command, words, error));
  if (line.given[FLAG_HELP] != NULL) {
    command_print_help(command);
    return GFT_OK;
  }
  Statement *statement = NULL;
  TRY(create_statement(&statement, &line, error));
  gft_status status = command->run(&line, statement, error);
  gft_flock_statement_free(statement);
  return status;
}

static gft_status run(char *const *words, gft_error *error) {
  if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0 || strcmp(*words, "help") == 0) {
    print_help(stdout);
    return GFT_OK;
  }
  if (strcmp(*words, "--version") == 0) {
    puts("gftune-flock " GFT_VERSION);
    return GFT_OK;
  }
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (strcmp(*words, COMMANDS[i]->name) == 0) {
      return run_command(COMMANDS[i], words + 1, error);
    }
  }
  return FAIL(error, GFT_ERROR_ARGUMENT, "unknown command %s; `gftune-flock --help` lists them",
              *words);
}

int main(int count, char **words) {
  if (count < 2) {
    print_help(stderr);
    return 2;
  }
  gft_error error;
  gft_status status = run(words + 1, &error);
  if (status == GFT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
    status = FAIL(&error, GFT_ERROR_IO, "cannot write standard output: %s", strerror(errno));
  }
  if (status != GFT_OK) {
    fprintf(stderr, "gftune-flock: %s\n", error.message);
  }
  return status == GFT_OK ? 0 : status == GFT_ERROR_ARGUMENT ? 2 : 1;
}
