/* Turns the words of a command line into an Invocation. */
#include "tuner/flags.h"
#include "tuner/run/runner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The long form of a word that starts with a dash, without its dashes. */
static const char *long_name(const char *word) {
  if (strcmp(word, "-o") == 0) {
    return "output";
  }
  if (strcmp(word, "-h") == 0) {
    return "help";
  }
  return word[1] == '-' ? word + 2 : word;
}

/* Takes the flag at words[*index], and its value, which follows an '=' or is the next word. */
static gft_status take_flag(GivenFlags *flags, const Command *command, const char *const *words,
                            size_t word_count, size_t *index, gft_error *error) {
  const char *word = words[*index];
  const char *name = long_name(word);
  size_t length = strcspn(name, "=");
  size_t found = flags_find(flags, name, length);
  if (found == flags->count) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "unknown flag %.*s; `gftune %s --help` lists the flags",
                (int)strcspn(word, "="), word, command->name);
  }
  KnownFlag *flag = &flags->items[found];
  const char *value = name[length] == '=' ? name + length + 1 : NULL;
  if (flag->value == NULL) {
    flag->given = "";
    return value == NULL ? GFT_OK
                         : FAIL(error, GFT_ERROR_ARGUMENT, "--%s takes no value", flag->name);
  }
  if (value == NULL && *index + 1 < word_count && strncmp(words[*index + 1], "--", 2) != 0) {
    value = words[++*index];
  }
  if (value == NULL || *value == '\0') {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s needs a value: %s", flag->name, flag->about);
  }
  if (flag->given != NULL && strcmp(flag->given, value) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s is given twice, as %s and as %s; keep one",
                flag->name, flag->given, value);
  }
  flag->given = value;
  return GFT_OK;
}

/* A plan takes zero for the default, which is not what a user who asks for none of these means. */
static gft_status refuse_zero_count(const char *name, uint64_t number, gft_error *error) {
  if (number == 0 && (strcmp(name, "lanes") == 0 || strcmp(name, "batch") == 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s takes 1 or more, not 0", name);
  }
  return GFT_OK;
}

static gft_status set_option(Invocation *invocation, const KnownFlag *flag, gft_error *error) {
  void *member = option_member(flag->option, &invocation->options);
  if (flag->option->kind == OPTION_NUMBER) {
    TRY(invocation_number(invocation, flag->name, member, error));
    return refuse_zero_count(flag->name, *(uint64_t *)member, error);
  }
  if (flag->option->kind == OPTION_TEXT) {
    *(const char **)member = flag->given;
  } else {
    *(uint64_t *)member = 1;
  }
  return GFT_OK;
}

/* A basis that is not one of the named ones is a file of elements. */
static gft_status read_basis(Invocation *invocation, Format format, gft_error *error) {
  gft_plan_options *options = &invocation->options;
  const char *path = options->basis;
  if (path == NULL || strcmp(path, "standard") == 0 || strcmp(path, "gao-mateer") == 0) {
    return GFT_OK;
  }
  Field field;
  TRY(field_parse(&field, options->field, error));
  Input *input = NULL;
  gft_status status = input_open(&input, path, format, unit_element(&field), error);
  if (status != GFT_OK) {
    return FAIL(error, status == GFT_ERROR_IO ? GFT_ERROR_ARGUMENT : status,
                "--basis takes standard, gao-mateer or a file of elements; %s", error->message);
  }
  Text *elements = &invocation->flags->basis;
  status = input_read_all(input, elements, error);
  input_close(input);
  options->basis = NULL;
  options->basis_elements = text_string(elements);
  options->basis_bytes = elements->length;
  return status;
}

static void note_field(const char *field) {
  Text note = {0};
  field_write_note(field, &note);
  if (note.length > 0) {
    fprintf(stderr, "gftune: %s\n", note.data);
  }
  text_free(&note);
}

static gft_status set_plan_options(Invocation *invocation, gft_error *error) {
  const GivenFlags *flags = invocation->flags;
  for (size_t i = 0; i < flags->count; i++) {
    if (flags->items[i].source == FLAG_OF_PLAN && flags->items[i].given != NULL) {
      TRY(set_option(invocation, &flags->items[i], error));
    }
  }
  note_field(invocation->options.field);
  invocation->size_given = invocation_flag(invocation, "size") != NULL;
  for (size_t i = 0; runner_at(i) != NULL; i++) {
    if (runner_at(i)->imply != NULL) {
      runner_at(i)->imply(invocation, &invocation->options);
    }
  }
  Format format = FORMAT_RAW;
  TRY(format_parse(&format, invocation_flag(invocation, "format"), error));
  return read_basis(invocation, format, error);
}

gft_status invocation_parse(Invocation *invocation, const Command *command,
                            const char *const *words, size_t word_count, gft_error *error) {
  GivenFlags *flags = calloc(1, sizeof *flags + (word_count + 1) * sizeof flags->operands[0]);
  *invocation = (Invocation){.options = GFT_PLAN_OPTIONS, .flags = flags};
  if (flags == NULL) {
    return FAIL_MEMORY(error);
  }
  flags_list(flags, command);
  invocation->operands = flags->operands;
  bool flags_ended = false;
  for (size_t i = 0; i < word_count; i++) {
    if (flags_ended || words[i][0] != '-' || words[i][1] == '\0') {
      flags->operands[invocation->operand_count++] = words[i];
    } else if (strcmp(words[i], "--") == 0) {
      flags_ended = true;
    } else {
      TRY(take_flag(flags, command, words, word_count, &i, error));
    }
  }
  invocation->device = invocation_flag(invocation, "device");
  invocation->database = invocation_flag(invocation, "db");
  invocation->json = invocation_flag(invocation, "json") != NULL;
  invocation->help = invocation_flag(invocation, "help") != NULL;
  bool wants_options = command->takes_plan_options && !invocation->help;
  return wants_options ? set_plan_options(invocation, error) : GFT_OK;
}

void invocation_free(Invocation *invocation) {
  if (invocation->flags != NULL) {
    text_free(&invocation->flags->basis);
  }
  free(invocation->flags);
  *invocation = (Invocation){0};
}
