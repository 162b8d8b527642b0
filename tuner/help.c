#include "tuner/help.h"

#include "tuner/flags.h"
#include "tuner/output/table.h"
#include "tuner/run/hooks.h"
#include "tuner/run/sources.h"

#include <string.h>

static Table two_columns(void) {
  Table table = {0};
  table_column(&table, "", ALIGN_LEFT);
  table_column(&table, "", ALIGN_LEFT);
  return table;
}

static void write_section(Text *text, const char *title, Table *table) {
  text_printf(text, "\n%s:\n", title);
  table_write(table, text);
  table_free(table);
}

void help_overview(Text *text) {
  text_printf(text, "usage: gftune COMMAND [FLAG...]\n\n"
                    "Generates, tunes and runs GPU kernels for finite fields.\n");
  Table table = two_columns();
  for (size_t i = 0; command_at(i) != NULL; i++) {
    if (!command_at(i)->hidden) {
      table_cell(&table, "  %s", command_at(i)->name);
      table_cell(&table, "%s", command_at(i)->summary);
    }
  }
  write_section(text, "commands", &table);
  text_printf(text, "\n`gftune COMMAND [OP] --help` says more, and `gftune --version` gives the "
                    "version.\n");
}

static bool is_run(const Command *command) {
  return strcmp(command->name, "run") == 0;
}

static void list_operations(Text *text, const Command *command) {
  Table table = two_columns();
  for (size_t i = 0; operation_at(i) != NULL; i++) {
    const Operation *operation = operation_at(i);
    if (!is_run(command) || operation->access != ACCESS_TIMING) {
      table_cell(&table, "  %s", operation->name);
      table_cell(&table, "%s", operation->summary);
    }
  }
  write_section(text, "operations", &table);
}

/* Only `run` reads operands' files. It writes no JSON, and its inputs tell it some options. */
bool help_shows(const KnownFlag *flag, const Command *command, const Operation *operation) {
  if (!is_run(command)) {
    return flag->source != FLAG_OF_RUN;
  }
  if (flag->source != FLAG_OF_PLAN) {
    return flag->source == FLAG_OF_RUN ? operation != NULL : strcmp(flag->name, "json") != 0;
  }
  return operation != NULL ? run_takes(operation, flag->parameter)
                           : !flag->parameter->hint && flag->parameter->member != MEMBER(size);
}

static void add_meaning(Table *table, const Parameter *parameter, const Parameter *file) {
  Text meaning = {0};
  parameter_explain(parameter, &meaning);
  if (file != NULL && file != parameter) {
    text_printf(&meaning, "; or a file with %s", file->about);
  }
  table_cell(table, "%s", text_string(&meaning));
  text_free(&meaning);
}

static void list_flags(Text *text, const Command *command, const Operation *operation) {
  FlagList flags;
  flags_list(&flags, command, operation);
  Table table = two_columns();
  for (size_t i = 0; i < flags.count; i++) {
    const KnownFlag *flag = &flags.items[i];
    if (!help_shows(flag, command, operation)) {
      continue;
    }
    table_cell(&table, "  %s--%s %s", strcmp(flag->name, "output") == 0 ? "-o, " : "", flag->name,
               flag->value != NULL ? flag->value : "");
    if (flag->ambiguous) {
      table_cell(&table, "it depends on the operation: see `gftune %s OP --help`", command->name);
    } else if (flag->parameter != NULL) {
      add_meaning(&table, flag->parameter, flag->file);
    } else {
      table_cell(&table, "%s", flag->about);
    }
  }
  write_section(text, "flags", &table);
}

static void write_files(Text *text, const Operation *operation) {
  const char *output = hooks_of(operation)->output;
  Text outputs = {0};
  for (size_t i = 0; i < operation->operand_count; i++) {
    const Operand *operand = &operation->operands[i];
    if (operand_is_positional(operand)) {
      run_write_name(operand, text);
      text_printf(text, ": %s%s\n", operand->about,
                  operand->each_variable ? ", or as NAME=FILE" : "");
    }
    if (operand->role == BUFFER_OUTPUT || operand->role == BUFFER_IN_PLACE) {
      text_printf(&outputs, "%s%s", outputs.length > 0 ? "; then " : "", operand->about);
    }
  }
  text_printf(text, "output: %s\n", output != NULL ? output : text_string(&outputs));
  text_free(&outputs);
}

static void write_usage(Text *text, const Command *command, const Operation *operation) {
  if (operation != NULL && is_run(command) && operation->access != ACCESS_TIMING) {
    text_printf(text, "usage: ");
    run_write_usage(operation, text);
    text_printf(text, " [FLAG...]\n\n%s: %s\n", operation->name, operation->summary);
    write_files(text, operation);
    return;
  }
  const char *operands = command->operands != NULL ? command->operands : "";
  text_printf(text, "usage: gftune %s %s%s[FLAG...]\n\n%s: %s\n", command->name, operands,
              *operands != '\0' ? " " : "", command->name, command->summary);
  if (operation != NULL) {
    text_printf(text, "%s: %s\n", operation->name, operation->summary);
  }
}

void help_command(Text *text, const Command *command, const Invocation *invocation) {
  const Operation *operation = NULL;
  if (command->takes_plan_options && invocation->operand_count > 0 &&
      operation_find(&operation, invocation->operands[0], NULL) != GFT_OK) {
    operation = NULL;
  }
  write_usage(text, command, operation);
  if (command->takes_plan_options && operation == NULL) {
    list_operations(text, command);
  }
  list_flags(text, command, operation);
}

void help_declaration(Text *text, const Operation *operation) {
  text_printf(text, "%s: %s\n", operation->name, operation->summary);
  Table table = two_columns();
  for (size_t i = 0; parameter_at(operation, i) != NULL; i++) {
    table_cell(&table, "  option %s", option_of(parameter_at(operation, i)->member)->name);
    add_meaning(&table, parameter_at(operation, i), NULL);
  }
  for (size_t i = 0; i < operation->operand_count; i++) {
    const Operand *operand = &operation->operands[i];
    table_cell(&table, "  %s %s", BUFFER_ROLE_NAMES[operand->role], operand->name);
    table_cell(&table, "%s%s", operand->about, operand->on_host ? " (in host memory)" : "");
  }
  table_write(&table, text);
  table_free(&table);
}
