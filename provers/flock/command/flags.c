/* The flags, which the parser and the help both read. */
#include "provers/flock/command/command.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  ALL = PROVE | VERIFY | BENCH | TUNE,
  HELP_COLUMN = 20
};

static const struct {
  const char *name;
  const char *value; /* what it takes; NULL for a switch */
  unsigned commands;
  const char *about;
} KNOWN[FLAGS] = {
    [FLAG_CIRCUIT] = {"--circuit", "NAME", ALL,
                      "blake3, sha256, keccak, keccak3 or random:k:U:pinned"},
    [FLAG_MATRICES] = {"--matrices", "FILE", ALL, "your own circuit instead, as a .r1cs file"},
    [FLAG_PIN] = {"--pin", "WIRE", ALL, "the wire of your circuit that is 1 in every block"},
    [FLAG_LOG_BITS] = {"--log-bits", "M", ALL, "the witness has 2^M bits; M is from 22 to 35"},
    [FLAG_LAYOUT] = {"--layout", "NAME", ALL, "row (default) or batch"},
    [FLAG_PROFILE] = {"--profile", "NAME", ALL, "fast (default), slim or secure"},
    [FLAG_DOMAIN] = {"--domain", "TEXT", ALL,
                     "what the transcript starts with; the default is flock-bench-v0"},
    [FLAG_SEED] = {"--seed", "S", ALL, "draws a random circuit, and inputs; the default is 0"},
    [FLAG_INPUTS] = {"--inputs", "FILE", PROVE | BENCH, "a hash circuit's inputs, end to end"},
    [FLAG_WITNESS] = {"--witness", "FILE", PROVE | BENCH, "the witness z itself: 2^M bits"},
    [FLAG_COUNT] = {"--count", "N", PROVE | BENCH,
                    "how many instances to draw from the seed; the default is all that fit"},
    [FLAG_OUTPUT] = {"--output", "FILE", PROVE,
                     "or -o: where the proof goes; - is standard output"},
    [FLAG_RUNS] = {"--runs", "N", BENCH,
                   "how many proofs to time; else 21, or what fit in 5 seconds"},
    [FLAG_JSON] = {"--json", NULL, BENCH, "write the results as JSON"},
    [FLAG_BUDGET] = {"--budget", "SECONDS", TUNE, "the time for all the plans together"},
    [FLAG_FORCE] = {"--force", NULL, TUNE, "measure again what the database already has"},
    [FLAG_IMITATE] = {"--imitate", "MODEL", BENCH | TUNE,
                      "estimate for a card such as the RTX 5090, by imitating it on Hopper"},
    [FLAG_DEVICE] = {"--device", "NAME", ALL & ~VERIFY,
                     "cuda:N or host; the default is the first GPU, else host"},
    [FLAG_DB] = {"--db", "FILE", ALL & ~VERIFY,
                 "the tuning database; else $GFTUNE_DB, else under the XDG data directory"},
    [FLAG_HELP] = {"--help", NULL, ALL, "show this help"},
};

/* The flag that a word names before any '=', or FLAGS if the command has no such one. */
static Flag find_flag(const Command *command, const char *word) {
  word = strcmp(word, "-o") == 0 ? "--output" : strcmp(word, "-h") == 0 ? "--help" : word;
  size_t length = strcspn(word, "=");
  for (Flag flag = 0; flag < FLAGS; flag++) {
    if ((KNOWN[flag].commands & command->bit) != 0 && strlen(KNOWN[flag].name) == length &&
        strncmp(KNOWN[flag].name, word, length) == 0) {
      return flag;
    }
  }
  return FLAGS;
}

/* Takes the flag at **words, and its value, which follows an '=' or is the next word. */
static gft_status take_flag(CommandLine *line, const Command *command, char *const **words,
                            gft_error *error) {
  const char *word = **words;
  const char *next = (*words)[1];
  Flag flag = find_flag(command, word);
  if (flag == FLAGS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has no flag %.*s; `gftune-flock %s --help` lists its flags", command->name,
                (int)strcspn(word, "="), word, command->name);
  }
  const char *name = KNOWN[flag].name;
  const char *value = strchr(word, '=') != NULL ? strchr(word, '=') + 1 : NULL;
  if (KNOWN[flag].value == NULL) {
    line->given[flag] = "";
    return value == NULL ? GFT_OK : FAIL(error, GFT_ERROR_ARGUMENT, "%s takes no value", name);
  }
  if (value == NULL && next != NULL && strncmp(next, "--", 2) != 0) {
    value = *++*words;
  }
  if (value == NULL || (*value == '\0' && flag != FLAG_DOMAIN)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s needs a value: %s", name, KNOWN[flag].about);
  }
  if (line->given[flag] != NULL && strcmp(line->given[flag], value) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s is given twice, as %s and as %s; keep one", name,
                line->given[flag], value);
  }
  line->given[flag] = value;
  return GFT_OK;
}

gft_status command_line_parse(CommandLine *line, const Command *command, char *const *words,
                              gft_error *error) {
  *line = (CommandLine){0};
  for (bool flags_ended = false; *words != NULL; words++) {
    if (!flags_ended && strcmp(*words, "--") == 0) {
      flags_ended = true;
    } else if (!flags_ended && (*words)[0] == '-' && (*words)[1] != '\0') {
      TRY(take_flag(line, command, &words, error));
    } else if (command->operand != NULL && line->operand == NULL) {
      line->operand = *words;
    } else {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "\"%s\" is a word too many; see `gftune-flock %s --help`", *words, command->name);
    }
  }
  if (command->operand != NULL && line->operand == NULL && line->given[FLAG_HELP] == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s needs the path of a %s", command->name,
                command->operand);
  }
  return GFT_OK;
}

gft_status command_line_number(const CommandLine *line, Flag flag, uint64_t *number,
                               gft_error *error) {
  const char *text = line->given[flag];
  if (text == NULL) {
    return GFT_OK;
  }
  bool power = strncmp(text, "2^", 2) == 0;
  const char *digits = power ? text + 2 : text;
  char *end = NULL;
  errno = 0;
  uint64_t value = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
  if (!isdigit((unsigned char)*digits) || *end != '\0' || errno != 0 || (power && value >= 64)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s takes a whole number below 2^64, written like 32, 0x20 or 2^5, not \"%s\"",
                KNOWN[flag].name, text);
  }
  *number = power ? UINT64_C(1) << value : value;
  return GFT_OK;
}

void command_print_help(const Command *command) {
  printf("usage: gftune-flock %s STATEMENT %s\n\n%s: %s\n\nthe statement:\n", command->name,
         command->usage, command->name, command->summary);
  for (Flag flag = 0; flag < FLAGS; flag++) {
    if (flag == FLAG_INPUTS) {
      printf("\nflags:\n");
    }
    if ((KNOWN[flag].commands & command->bit) != 0) {
      printf("  %s %-*s%s\n", KNOWN[flag].name, HELP_COLUMN - (int)strlen(KNOWN[flag].name),
             KNOWN[flag].value != NULL ? KNOWN[flag].value : "", KNOWN[flag].about);
    }
  }
}
