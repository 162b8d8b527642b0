#include "tuner/run/sources.h"

#include "tuner/flags.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The words that name files and are not yet any operand's. */
typedef struct Paths {
  const char *const *words;
  size_t count;
} Paths;

bool operand_is_positional(const Operand *operand) {
  return operand->role != BUFFER_OUTPUT && operand->holds != HOLDS_NUMBER && operand->flag == NULL;
}

/* Whether the user chooses to give the operand or not. */
static bool is_elective(const Operand *operand) {
  return operand->optional || operand->when != 0;
}

bool run_takes(const Operation *operation, const Parameter *parameter) {
  bool from_input = parameter->member == MEMBER(size) && !operation->fixed_shape;
  for (size_t i = 0; i < operation->operand_count; i++) {
    const Operand *operand = &operation->operands[i];
    if (operand->gives == parameter->member) {
      from_input = operand->holds != HOLDS_NUMBER || operand->flag != NULL;
    }
  }
  return !parameter->hint && !from_input;
}

void run_write_name(const Operand *operand, Text *text) {
  for (const char *letter = operand->name; *letter != '\0'; letter++) {
    text_printf(text, "%c", toupper((unsigned char)*letter));
  }
}

static void write_operand(const Operand *operand, Text *usage) {
  bool bracketed = is_elective(operand) || operand->unless != 0;
  text_printf(usage, " %s", bracketed ? "[" : "");
  if (operand->flag != NULL) {
    text_printf(usage, "--%s %s", operand->flag, flag_value_of_operand(operand));
  } else {
    run_write_name(operand, usage);
  }
  text_printf(usage, "%s%s", operand->each_variable ? "..." : "", bracketed ? "]" : "");
}

void run_write_usage(const Operation *operation, Text *usage) {
  text_printf(usage, "gftune run %s", operation->name);
  for (size_t i = 0; i < operation->parameter_count; i++) {
    const Parameter *parameter = &operation->parameters[i];
    if (parameter->required && run_takes(operation, parameter)) {
      KnownFlag flag = flag_of_parameter(parameter);
      text_printf(usage, " --%s %s", flag.name, flag.value);
    }
  }
  for (size_t i = 0; i < operation->operand_count; i++) {
    if (operation->operands[i].flag != NULL) {
      write_operand(&operation->operands[i], usage);
    }
  }
  for (size_t i = 0; i < operation->operand_count; i++) {
    if (operand_is_positional(&operation->operands[i])) {
      write_operand(&operation->operands[i], usage);
    }
  }
}

/* Ends the message in `error` with the usage. */
static gft_status refuse_with_usage(const Run *run, gft_error *error) {
  Text usage = {0};
  run_write_usage(run->operation, &usage);
  error_set(error, GFT_ERROR_ARGUMENT, "%s: %s (- is standard input)", error->message,
            text_string(&usage));
  text_free(&usage);
  return GFT_ERROR_ARGUMENT;
}

static gft_status refuse_lack(const Run *run, const char *flag, gft_error *error) {
  error_set(error, GFT_ERROR_ARGUMENT, "%s needs --%s", run->operation->name, flag);
  return refuse_with_usage(run, error);
}

static gft_status complete_draft(Run *run, gft_error *error) {
  const Operation *operation = run->operation;
  Request *draft = &run->draft;
  for (size_t i = 0; i < operation->parameter_count; i++) {
    const Parameter *parameter = &operation->parameters[i];
    if (parameter->required && run_takes(operation, parameter) &&
        !option_is_set(option_of(parameter->member), &draft->options)) {
      return refuse_lack(run, flag_of_parameter(parameter).name, error);
    }
  }
  TRY(parameters_settle(operation, &draft->options, error));
  TRY(field_parse(&draft->field, draft->options.field, error));
  const gft_plan_options *options = &draft->options;
  return options->expr != NULL ? expr_parse_with_scalars(&draft->expr, options->expr,
                                                         options->scalars, &draft->field, error)
                               : GFT_OK;
}

static gft_status take_flag(Run *run, size_t index, gft_error *error) {
  const Operand *operand = call_operand(&run->call, index);
  const char *value = invocation_flag(run->invocation, operand->flag);
  const char *path = run_secret_path(run, index);
  if (value != NULL && path != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "give --%s or --%s, not both", operand->flag,
                operand->file_flag);
  }
  const char *output = invocation_flag(run->invocation, "output");
  if (path != NULL && output != NULL && output_would_replace(output, path)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the output would replace %s, and so lose the key: give -o another file", path);
  }
  value = path != NULL ? path : value;
  if (value == NULL) {
    bool needed = call_has(&run->call, index) && !operand->optional;
    return needed ? refuse_lack(run, operand->flag, error) : GFT_OK;
  }
  if (operand->when != 0 && !call_has(&run->call, index)) {
    return refuse_lack(run, flag_of_parameter(parameter_find(run->operation, operand->when)).name,
                       error);
  }
  if (operand->holds == HOLDS_NUMBER) {
    return invocation_number(run->invocation, operand->flag, &run->arguments[index].count, error);
  }
  run->sources[index] = value;
  return GFT_OK;
}

/* The argument that a word such as x2=FILE names, or call.count. A file may have such a name too.
 */
static size_t find_named(const Run *run, const char *word) {
  size_t length = strcspn(word, "=");
  bool names = word[length] == '=' && access(word, F_OK) != 0;
  for (size_t i = run->operation->operand_count - 1; names && i < run->call.count; i++) {
    const char *name = call_name(&run->call, i);
    if (strlen(name) == length && memcmp(name, word, length) == 0) {
      return i;
    }
  }
  return run->call.count;
}

static gft_status refuse_variables(const Run *run, size_t given, gft_error *error) {
  unsigned count = expr_variable_count(run->draft.expr);
  Text names = {0};
  for (unsigned i = 0; i < count; i++) {
    text_printf(&names, "%s%s", i > 0 ? ", " : "", expr_variable_name(run->draft.expr, i));
  }
  error_set(error, GFT_ERROR_ARGUMENT,
            "name one input for each variable, in the order %s: that is %u, not %zu",
            text_string(&names), count, given);
  text_free(&names);
  return GFT_ERROR_ARGUMENT;
}

static void note_order(const Run *run) {
  Text note = {0};
  expr_write_note(run->draft.options.expr, run->draft.options.field, &note);
  if (note.length > 0) {
    fprintf(stderr, "gftune: %s; NAME=FILE gives a variable its input by name\n", note.data);
  }
  text_free(&note);
}

/* Words that name their variable go first, and the others fill the gaps in order. */
static gft_status take_variables(Run *run, Paths paths, gft_error *error) {
  size_t next = run->operation->operand_count - 1;
  if (paths.count != run->call.count - next) {
    return refuse_variables(run, paths.count, error);
  }
  const char *unnamed[EXPR_MAX_VARIABLES];
  size_t unnamed_count = 0;
  for (size_t i = 0; i < paths.count; i++) {
    size_t index = find_named(run, paths.words[i]);
    if (index == run->call.count) {
      unnamed[unnamed_count++] = paths.words[i];
    } else if (run->sources[index] == NULL) {
      run->sources[index] = strchr(paths.words[i], '=') + 1;
    } else {
      return FAIL(error, GFT_ERROR_ARGUMENT, "the variable %s is given two inputs: keep one",
                  call_name(&run->call, index));
    }
  }
  for (size_t taken = 0; taken < unnamed_count; next++) {
    if (run->sources[next] == NULL) {
      run->sources[next] = unnamed[taken++];
    }
  }
  if (unnamed_count > 1) {
    note_order(run);
  }
  return GFT_OK;
}

static bool needs_file(const Run *run, const Operand *operand) {
  return operand_is_positional(operand) && !operand->optional &&
         operand_exists(operand, &run->draft.options);
}

/* Files beyond those that are needed go to the elective operands, first to last. */
static gft_status take_paths(Run *run, Paths paths, gft_error *error) {
  const Operation *operation = run->operation;
  bool variadic = operation->operands[operation->operand_count - 1].each_variable;
  size_t fixed = operation->operand_count - variadic;
  size_t least = 0;
  size_t most = 0;
  for (size_t i = 0; i < fixed; i++) {
    const Operand *operand = &operation->operands[i];
    least += needs_file(run, operand);
    most += needs_file(run, operand) || (operand_is_positional(operand) && is_elective(operand));
  }
  if (paths.count < least || (paths.count > most && !variadic)) {
    size_t bound = paths.count < least ? least : most;
    const char *kind = least == most ? "" : paths.count < least ? "at least " : "at most ";
    error_set(error, GFT_ERROR_ARGUMENT, "%s takes %s%zu input%s, not %zu", operation->name, kind,
              bound, bound == 1 ? "" : "s", paths.count);
    return refuse_with_usage(run, error);
  }
  size_t spare = variadic ? 0 : paths.count - least;
  for (size_t i = 0; i < fixed && paths.count > 0; i++) {
    const Operand *operand = &operation->operands[i];
    bool needed = needs_file(run, operand);
    bool elected = !needed && spare > 0 && operand_is_positional(operand) && is_elective(operand);
    if (needed || elected) {
      run->sources[i] = *paths.words++;
      paths.count--;
      spare -= elected;
    }
    if (elected && operand->when != 0) {
      run_set_option(run, operand->when, 1);
    }
  }
  return variadic ? take_variables(run, paths, error) : GFT_OK;
}

gft_status run_find_sources(Run *run, gft_error *error) {
  TRY(complete_draft(run, error));
  call_make_rules(&run->draft);
  call_start_usual(&run->call, &run->draft, run->arguments);
  for (size_t i = 0; i < run->call.count; i++) {
    const Operand *operand = call_operand(&run->call, i);
    if (operand->holds != HOLDS_NUMBER) {
      run->arguments[i].count = 0;
    }
    if (operand->flag != NULL) {
      TRY(take_flag(run, i, error));
    }
  }
  const Invocation *invocation = run->invocation;
  return take_paths(run, (Paths){invocation->operands + 1, invocation->operand_count - 1}, error);
}
