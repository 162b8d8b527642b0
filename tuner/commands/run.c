/* gftune run: applies one operation to files. */
#include "tuner/flags.h"
#include "tuner/run/sources.h"

#include <stdio.h>
#include <string.h>

extern const Command RUN_COMMAND;

static gft_status check_flag(const FlagList *taken, const char *name, const Operation *operation,
                             gft_error *error) {
  size_t index = flags_find(taken, name, strlen(name));
  if (index == taken->count) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s does not take --%s; `gftune run %s --help` lists its flags", operation->name,
                name, operation->name);
  }
  const Parameter *parameter = taken->items[index].parameter;
  if (parameter == NULL || run_takes(operation, parameter)) {
    return GFT_OK;
  }
  if (parameter->member == MEMBER(size)) {
    fprintf(stderr, "gftune: run takes its size from its inputs, so --size has no effect\n");
    return GFT_OK;
  }
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "--%s is for tuning and timing: run goes by its inputs, so leave it out", name);
}

static gft_status check_flags(const Invocation *invocation, const Operation *operation,
                              gft_error *error) {
  FlagList taken;
  flags_list(&taken, &RUN_COMMAND, operation);
  for (size_t i = 0; i < invocation->flags->count; i++) {
    const KnownFlag *flag = &invocation->flags->items[i];
    /* The plan judges --field, since every operation accepts the default one. */
    if (flag->given != NULL && strcmp(flag->name, "field") != 0) {
      TRY(check_flag(&taken, flag->name, operation, error));
    }
  }
  if (invocation->json) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "run writes data, not JSON; for text use --format hex");
  }
  return GFT_OK;
}

static gft_status run_operation(const Invocation *invocation, gft_error *error) {
  if (invocation->operand_count == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "name an operation; `gftune run --help` lists them");
  }
  const Operation *operation = NULL;
  TRY(operation_find(&operation, invocation->operands[0], error));
  if (operation->access == ACCESS_TIMING) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s is only for timing: use `gftune bench %s`",
                operation->name, operation->name);
  }
  TRY(check_flags(invocation, operation, error));
  return run_execute(operation, invocation, error);
}

static const Flag FLAGS[] = {
    {"output", "FILE", "where the result goes; the default is standard output"},
};

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "OP INPUT...",
    .summary = "apply an operation to files",
    .flags = FLAGS,
    .flag_count = COUNT_OF(FLAGS),
    .takes_plan_options = true,
    .run = run_operation,
};
