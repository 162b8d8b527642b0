/* Turns the words of a command line into an Invocation. */
#include "base/numbers.h"
#include "tuner/flags.h"
#include "tuner/run/format.h"

#include <inttypes.h>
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
static gft_status take_flag(FlagList *flags, const Command *command, const char *const *words,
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
static gft_status set_number(Invocation *invocation, const KnownFlag *flag, gft_error *error) {
  uint64_t number = 0;
  TRY(invocation_number(invocation, flag->name, &number, error));
  if (number == 0 && (flag->parameter->least != 0 || flag->parameter->fallback != 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s takes %" PRIu64 " or more, not 0", flag->name,
                max_u64(flag->parameter->least, 1));
  }
  option_set_number(&invocation->options, flag->parameter->member, number);
  return GFT_OK;
}

static bool names_file(const KnownFlag *flag) {
  return flag->given != NULL && flag->file != NULL &&
         !parameter_offers(flag->parameter, flag->given);
}

static gft_status set_option(Invocation *invocation, const KnownFlag *flag, gft_error *error) {
  const Option *option = option_of(flag->parameter->member);
  if (option->kind == OPTION_NUMBER) {
    return set_number(invocation, flag, error);
  }
  if (option->kind == OPTION_SWITCH) {
    option_set_number(&invocation->options, option->member, 1);
  } else if (!names_file(flag)) {
    *(const char **)option_member(option, &invocation->options) = flag->given;
  }
  return GFT_OK;
}

/* The word may have been meant as one of the flag's choices. */
static gft_status refuse_file(const KnownFlag *flag, gft_status status, gft_error *error) {
  const char *const *choices = flag->parameter->choices;
  Text names = {0};
  for (size_t i = 0; choices != NULL && choices[i] != NULL; i++) {
    text_printf(&names, "%s%s", choices[i], choices[i + 1] != NULL ? ", " : " or ");
  }
  status = status == GFT_ERROR_IO && choices != NULL ? GFT_ERROR_ARGUMENT : status;
  error_set(error, status, "--%s takes %sa file with %s; %s", flag->name, text_string(&names),
            flag->file->about, error->message);
  text_free(&names);
  return status;
}

static gft_status read_file(Invocation *invocation, KnownFlag *flag, Format format,
                            gft_error *error) {
  gft_plan_options *options = &invocation->options;
  Field field;
  Unit unit = unit_bytes("byte", 1);
  if (flag->file->elements) {
    TRY(field_parse(&field, options->field, error));
    unit = unit_element(&field);
  }
  Input *input = NULL;
  gft_status status =
      input_open(&input, flag->given, flag->file->elements ? format : FORMAT_RAW, unit, error);
  if (status != GFT_OK) {
    return refuse_file(flag, status, error);
  }
  status = input_read_all(input, &flag->contents, error);
  input_close(input);
  *(const void **)option_member(option_of(flag->file->member), options) =
      text_string(&flag->contents);
  option_set_number(options, flag->file->member + sizeof(void *), flag->contents.length);
  return status;
}

/* Gives each flag the meaning that it has for an operation that the user named. */
static void adopt_meanings(FlagList *flags, const Command *command, const Operation *operation) {
  FlagList own;
  flags_list(&own, command, operation);
  for (size_t i = 0; i < own.count; i++) {
    KnownFlag *flag =
        &flags->items[flags_find(flags, own.items[i].name, strlen(own.items[i].name))];
    own.items[i].given = flag->given;
    *flag = own.items[i];
  }
}

static void note_field(const char *field) {
  Text note = {0};
  field_write_note(field, &note);
  if (note.length > 0) {
    fprintf(stderr, "gftune: %s\n", note.data);
  }
  text_free(&note);
}

static gft_status set_plan_options(Invocation *invocation, const Command *command,
                                   gft_error *error) {
  FlagList *flags = invocation->flags;
  for (size_t i = invocation->operand_count; i-- > 0;) {
    const Operation *operation = NULL;
    if (operation_find(&operation, invocation->operands[i], NULL) == GFT_OK) {
      adopt_meanings(flags, command, operation);
    }
  }
  for (size_t i = 0; i < flags->count; i++) {
    const KnownFlag *flag = &flags->items[i];
    if (flag->given != NULL && flag->source == FLAG_OF_PLAN) {
      TRY(set_option(invocation, flag, error));
    } else if (flag->given != NULL && flag->implies != 0) {
      option_set_number(&invocation->options, flag->implies, 1);
    }
  }
  note_field(invocation->options.field);
  invocation->size_given = invocation_flag(invocation, "size") != NULL;
  Format format = FORMAT_RAW;
  TRY(format_parse(&format, invocation_flag(invocation, "format"), error));
  for (size_t i = 0; i < flags->count; i++) {
    if (names_file(&flags->items[i])) {
      TRY(read_file(invocation, &flags->items[i], format, error));
    }
  }
  return GFT_OK;
}

gft_status invocation_parse(Invocation *invocation, const Command *command,
                            const char *const *words, size_t word_count, gft_error *error) {
  FlagList *flags = calloc(1, sizeof *flags);
  const char **operands = (const char **)calloc(word_count + 1, sizeof *operands);
  *invocation = (Invocation){.operands = operands, .options = GFT_PLAN_OPTIONS, .flags = flags};
  if (flags == NULL || operands == NULL) {
    return FAIL_MEMORY(error);
  }
  flags_list(flags, command, NULL);
  bool flags_ended = false;
  for (size_t i = 0; i < word_count; i++) {
    if (flags_ended || words[i][0] != '-' || words[i][1] == '\0') {
      operands[invocation->operand_count++] = words[i];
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
  return wants_options ? set_plan_options(invocation, command, error) : GFT_OK;
}

void invocation_free(Invocation *invocation) {
  for (size_t i = 0; invocation->flags != NULL && i < invocation->flags->count; i++) {
    text_free(&invocation->flags->items[i].contents);
  }
  free((void *)invocation->operands);
  free(invocation->flags);
  *invocation = (Invocation){0};
}
