#include "tuner/command.h"

extern const Command DOCTOR_COMMAND;
extern const Command TUNE_COMMAND;
extern const Command RUN_COMMAND;
extern const Command BENCH_COMMAND;
extern const Command EXPLORE_COMMAND;
extern const Command EMIT_COMMAND;
extern const Command FIELDS_COMMAND;
extern const Command DESCRIBE_COMMAND;
extern const Command DB_COMMAND;
extern const Command COMPLETE_COMMAND;
extern const Command WORKER_COMMAND;

static const Command *const COMMANDS[] = {
    &DOCTOR_COMMAND,  &TUNE_COMMAND,     &RUN_COMMAND,    &BENCH_COMMAND,
    &EXPLORE_COMMAND, &EMIT_COMMAND,     &FIELDS_COMMAND, &DESCRIBE_COMMAND,
    &DB_COMMAND,      &COMPLETE_COMMAND, &WORKER_COMMAND,
};

const Command *command_at(size_t index) {
  return index < COUNT_OF(COMMANDS) ? COMMANDS[index] : NULL;
}
