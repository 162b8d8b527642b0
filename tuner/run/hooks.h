/* What an operation does in `gftune run` beyond its declaration. Every member is optional. */
#ifndef TUNER_RUN_HOOKS_H
#define TUNER_RUN_HOOKS_H

#include "tuner/run/runner.h"

typedef gft_status Step(Run *run, gft_error *error);

typedef struct Hooks {
  const Operation *operation;
  const Flag *flags; /* its own; read them with invocation_flag */
  size_t flag_count;
  const char *output; /* for the help, if that is not its output operands */
  bool any_file;      /* its additional data and its plaintext are files of any kind */
  Step *counted;      /* once the inputs' counts have set the options that they give */
  Step *check;        /* once the inputs are measured */
  Step *write;        /* after the launch, in place of writing each output operand */
  Step *apply;        /* in place of everything that follows finding the sources */
} Hooks;

/* An operation's hooks, which for most are all NULL. */
const Hooks *hooks_of(const Operation *operation);

/* The usual `apply`, which streams if the operation can, and else reads the inputs whole. */
Step run_apply;

/* The usual `write`. */
Step run_write_outputs;

Step erasure_apply;
Step hash_apply;
Step merkle_write;
Step commit_write;

#endif
