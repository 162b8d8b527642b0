/* gftune complete -- WORD...: what the last word of a command line could become, one to a line.
 * tuner/completion.sh calls it. Where there is nothing to offer, the shell offers files. */
#include "tuner/flags.h"
#include "tuner/help.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct Line {
  const Command *command;
  const Operation *operation; /* the first that is named, or NULL */
  const char *previous;
  const char *partial;
} Line;

static void offer(const Line *line, const char *word) {
  if (strncmp(word, line->partial, strlen(line->partial)) == 0) {
    puts(word);
  }
}

static void offer_values(const Line *line, const Parameter *parameter) {
  for (size_t i = 0; parameter->choices != NULL && parameter->choices[i] != NULL; i++) {
    offer(line, parameter->choices[i]);
  }
  for (size_t i = 0; parameter->member == MEMBER(field) && field_name_at(i) != NULL; i++) {
    offer(line, field_name_at(i));
  }
}

static void offer_flags(const Line *line, const FlagList *flags) {
  for (size_t i = 0; i < flags->count; i++) {
    char word[2 + FLAG_NAME_CAPACITY];
    snprintf(word, sizeof word, "--%s", flags->items[i].name);
    if (help_shows(&flags->items[i], line->command, line->operation)) {
      offer(line, word);
    }
  }
}

/* A command's operands may be actions, in lower case: "list|show [OP...] | check". */
static void offer_operands(const Line *line) {
  const char *operands = line->command->operands != NULL ? line->command->operands : "";
  if (islower((unsigned char)*operands) && strcmp(line->previous, line->command->name) == 0) {
    char actions[128];
    string_copy(actions, sizeof actions, operands);
    for (char *rest = actions; rest != NULL;) {
      const char *word = strsep(&rest, "| ");
      if (islower((unsigned char)*word)) {
        offer(line, word);
      }
    }
  } else if (strstr(operands, "OP") != NULL && line->operation == NULL) {
    for (size_t i = 0; operation_at(i) != NULL; i++) {
      offer(line, operation_at(i)->name);
    }
  }
}

static void offer_arguments(const Line *line) {
  FlagList flags;
  flags_list(&flags, line->command, line->operation);
  const char *previous = line->previous;
  size_t index = strncmp(previous, "--", 2) == 0
                     ? flags_find(&flags, previous + 2, strlen(previous + 2))
                     : flags.count;
  if (index < flags.count && flags.items[index].value != NULL) {
    if (flags.items[index].parameter != NULL) {
      offer_values(line, flags.items[index].parameter);
    }
  } else if (line->partial[0] == '-') {
    offer_flags(line, &flags);
  } else {
    offer_operands(line);
  }
}

static gft_status complete(const Invocation *invocation, gft_error *error) {
  (void)error;
  const char *const *words = invocation->operands;
  size_t count = invocation->operand_count;
  Line line = {.partial = count > 0 ? words[count - 1] : ""};
  for (size_t i = 0; command_at(i) != NULL; i++) {
    if (count <= 1 && !command_at(i)->hidden) {
      offer(&line, command_at(i)->name);
    } else if (count > 1 && strcmp(command_at(i)->name, words[0]) == 0) {
      line.command = command_at(i);
    }
  }
  if (line.command == NULL) {
    return GFT_OK;
  }
  for (size_t i = 1; i + 1 < count && line.operation == NULL; i++) {
    operation_find(&line.operation, words[i], NULL);
  }
  /* Bash makes a word of the = in --flag=value. */
  line.previous = words[count - (count > 2 && strcmp(words[count - 2], "=") == 0 ? 3 : 2)];
  line.partial += strcmp(line.partial, "=") == 0;
  offer_arguments(&line);
  return GFT_OK;
}

const Command COMPLETE_COMMAND = {
    .name = "complete",
    .operands = "-- WORD...",
    .summary = "complete a command line, for the shell",
    .hidden = true,
    .run = complete,
};
