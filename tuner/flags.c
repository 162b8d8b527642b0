#include "tuner/flags.h"

#include "tuner/run/runner.h"

#include <string.h>

static const Flag FORMAT_FLAG = {
    "format", "FORMAT", "of data files: raw (default), hex (bytes), int (hexadecimal), dec or npy"};

static const Flag COMMON_FLAGS[] = {
    {"device", "NAME", "cuda:N or host; the default is the first GPU, else host"},
    {"db", "FILE", "the tuning database; else $GFTUNE_DB, else under the XDG data directory"},
    {"json", NULL, "write the results as JSON"},
    {"help", NULL, "show this help"},
};

size_t flags_find(const GivenFlags *flags, const char *name, size_t length) {
  size_t index = 0;
  while (index < flags->count && (strlen(flags->items[index].name) != length ||
                                  memcmp(flags->items[index].name, name, length) != 0)) {
    index++;
  }
  return index;
}

/* Several operations may have a flag of one name: it is listed once. */
static void add_flag(GivenFlags *flags, Flag flag, FlagSource source, const Option *option) {
  KnownFlag known = {.value = flag.value, .about = flag.about, .source = source, .option = option};
  string_copy(known.name, sizeof known.name, flag.name);
  for (char *at = strchr(known.name, '_'); at != NULL; at = strchr(at, '_')) {
    *at = '-';
  }
  bool is_new = flags_find(flags, known.name, strlen(known.name)) == flags->count;
  if (is_new && flags->count < MAX_FLAGS) {
    flags->items[flags->count++] = known;
  }
}

static void add_flags(GivenFlags *flags, const Flag *list, size_t count, FlagSource source) {
  for (size_t i = 0; i < count; i++) {
    add_flag(flags, list[i], source, NULL);
  }
}

/* Options that hold bytes have no flag of their own: `--basis FILE` sets the only one. */
static void add_plan_options(GivenFlags *flags) {
  static const char *const VALUES[] = {
      [OPTION_TEXT] = "TEXT", [OPTION_NUMBER] = "N", [OPTION_SWITCH] = NULL};
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    const Option *option = &OPTIONS[i];
    if (option->kind != OPTION_BYTES) {
      Flag flag = {option->name, VALUES[option->kind], option->about};
      add_flag(flags, flag, FLAG_OF_PLAN, option);
    }
  }
}

void flags_list(GivenFlags *flags, const Command *command) {
  add_flags(flags, command->flags, command->flag_count, FLAG_OF_COMMAND);
  if (command->takes_plan_options) {
    add_plan_options(flags);
    for (size_t i = 0; runner_at(i) != NULL; i++) {
      add_flags(flags, runner_at(i)->flags, runner_at(i)->flag_count, FLAG_OF_RUNNER);
    }
    add_flag(flags, FORMAT_FLAG, FLAG_OF_COMMAND, NULL);
  }
  add_flags(flags, COMMON_FLAGS, COUNT_OF(COMMON_FLAGS), FLAG_COMMON);
}

static bool runner_takes(const Runner *runner, const char *name) {
  for (size_t i = 0; runner != NULL && i < runner->flag_count; i++) {
    if (strcmp(runner->flags[i].name, name) == 0) {
      return true;
    }
  }
  return false;
}

bool flag_applies(const KnownFlag *flag, const Operation *operation) {
  switch (flag->source) {
  case FLAG_OF_PLAN:
    return strcmp(flag->name, "size") == 0 || strcmp(flag->name, "variant") == 0 ||
           operation_takes(operation, flag->option->name);
  case FLAG_OF_RUNNER:
    return runner_takes(runner_find(operation->name), flag->name);
  default:
    return true;
  }
}
