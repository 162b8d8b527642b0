#include "tuner/flags.h"

#include "tuner/run/hooks.h"

#include <assert.h>
#include <string.h>

static const Flag FORMAT_FLAG = {
    "format", "FORMAT", "of data files: raw (default), hex (bytes), int (hexadecimal), dec or npy"};

static const Flag COMMON_FLAGS[] = {
    {"device", "NAME", "cuda:N or host; the default is the first GPU, else host"},
    {"db", "FILE", "the tuning database; else $GFTUNE_DB, else under the XDG data directory"},
    {"json", NULL, "write the results as JSON"},
    {"help", NULL, "show this help"},
};

size_t flags_find(const FlagList *flags, const char *name, size_t length) {
  size_t index = 0;
  while (index < flags->count && (strlen(flags->items[index].name) != length ||
                                  memcmp(flags->items[index].name, name, length) != 0)) {
    index++;
  }
  return index;
}

static KnownFlag make_flag(Flag flag, FlagSource source) {
  KnownFlag known = {.value = flag.value, .about = flag.about, .source = source};
  string_copy(known.name, sizeof known.name, flag.name);
  for (char *at = strchr(known.name, '_'); at != NULL; at = strchr(at, '_')) {
    *at = '-';
  }
  return known;
}

KnownFlag flag_of_parameter(const Parameter *parameter) {
  static const char *const VALUES[] = {[OPTION_TEXT] = "TEXT",
                                       [OPTION_NUMBER] = "N",
                                       [OPTION_SWITCH] = NULL,
                                       [OPTION_BYTES] = "FILE"};
  const Option *option = option_of(parameter->member);
  const char *name = parameter->flag != NULL ? parameter->flag : option->name;
  KnownFlag flag = make_flag((Flag){name, VALUES[option->kind], parameter->about}, FLAG_OF_PLAN);
  flag.parameter = parameter;
  flag.file = option->kind == OPTION_BYTES ? parameter : NULL;
  return flag;
}

const char *flag_value_of_operand(const Operand *operand) {
  if (operand->holds == HOLDS_NUMBER) {
    return "N";
  }
  if (!operand->literal) {
    return "FILE";
  }
  return operand->holds == HOLDS_INDICES ? "I,J,..." : "HEX";
}

/* A name is listed once, with the meaning that it had first. */
static void add_flag(FlagList *flags, KnownFlag flag) {
  size_t index = flags_find(flags, flag.name, strlen(flag.name));
  assert(index < MAX_FLAGS);
  KnownFlag *known = &flags->items[index];
  if (index == flags->count) {
    flags->items[flags->count++] = flag;
  } else if (flag.file != NULL && known->parameter != NULL && known->parameter->choices != NULL) {
    known->file = flag.file;
    known->value = "NAME|FILE";
  } else if (strcmp(flag.name, "size") != 0) {
    known->ambiguous |= strcmp(known->about, flag.about) != 0;
  }
}

static void add_flags(FlagList *flags, const Flag *list, size_t count, FlagSource source) {
  for (size_t i = 0; i < count; i++) {
    add_flag(flags, make_flag(list[i], source));
  }
}

static void add_operation(FlagList *flags, const Operation *operation) {
  for (size_t i = 0; parameter_at(operation, i) != NULL; i++) {
    add_flag(flags, flag_of_parameter(parameter_at(operation, i)));
  }
  for (size_t i = 0; i < operation->operand_count; i++) {
    const Operand *operand = &operation->operands[i];
    if (operand->flag != NULL) {
      KnownFlag flag = make_flag(
          (Flag){operand->flag, flag_value_of_operand(operand), operand->about}, FLAG_OF_RUN);
      bool has_switch = operand->when != 0 && option_of(operand->when)->kind == OPTION_SWITCH;
      flag.implies = has_switch ? operand->when : 0;
      add_flag(flags, flag);
    }
    if (operand->file_flag != NULL) {
      Flag flag = {operand->file_flag, "FILE",
                   "a file of that text, to keep it off the command line"};
      add_flags(flags, &flag, 1, FLAG_OF_RUN);
    }
  }
  const Hooks *hooks = hooks_of(operation);
  add_flags(flags, hooks->flags, hooks->flag_count, FLAG_OF_RUN);
}

void flags_list(FlagList *flags, const Command *command, const Operation *operation) {
  flags->count = 0;
  add_flags(flags, command->flags, command->flag_count, FLAG_OF_COMMAND);
  for (size_t i = 0; command->takes_plan_options && operation_at(i) != NULL; i++) {
    if (operation == NULL || operation == operation_at(i)) {
      add_operation(flags, operation_at(i));
    }
  }
  add_flags(flags, &FORMAT_FLAG, command->takes_plan_options, FLAG_OF_COMMAND);
  add_flags(flags, COMMON_FLAGS, COUNT_OF(COMMON_FLAGS), FLAG_COMMON);
}
