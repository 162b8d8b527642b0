/* One `gftune run`. An operation's declaration is all that it needs; hooks.h is for the odd ones.
 */
#ifndef TUNER_RUN_RUNNER_H
#define TUNER_RUN_RUNNER_H

#include "gftune/pipeline.h"
#include "runtime/core/call.h"
#include "tuner/command.h"
#include "tuner/run/format.h"

/* It owns all that the functions below hand out, and releases it afterwards, so its steps can
 * return at any point. The output file appears only if they all succeed. */
typedef struct Run {
  const Invocation *invocation;
  const Operation *operation;
  Format format;
  Request draft; /* the options, the field and the expression, while the size is not known */
  gft_plan *plan;
  Call call; /* of the draft, and then of the plan */

  /* One of each for every argument. */
  Argument arguments[MAX_BUFFERS];
  const char *sources[MAX_BUFFERS]; /* a path, or a flag's value; NULL if the user gave none */
  const char *names[MAX_BUFFERS];
  Input *inputs[MAX_BUFFERS];
  Text contents[MAX_BUFFERS];

  struct Holdings *holdings;
} Run;

/* Runs an operation on the words that follow its name. */
gft_status run_execute(const Operation *operation, const Invocation *invocation, gft_error *error);

/* Changes a number or a switch of the draft. */
void run_set_option(Run *run, Member member, uint64_t value);

/* The file that the user named in place of a secret literal, or NULL. */
const char *run_secret_path(const Run *run, size_t index);

/* What an argument's file is a whole number of. */
Unit run_unit(const Run *run, size_t index);

/* Opens an argument's source as run->inputs[index], or reads it whole into run->contents[index]. */
gft_status run_open(Run *run, size_t index, Unit unit, gft_error *error);
gft_status run_read(Run *run, size_t index, gft_error *error);

/* Makes run->plan from the draft's options, at this size. */
gft_status run_plan(Run *run, uint64_t size, gft_error *error);

/* Host memory, and device memory once there is a plan. */
gft_status run_alloc_host(Run *run, uint64_t bytes, void **memory, gft_error *error);
gft_status run_alloc(Run *run, uint64_t bytes, void **memory, gft_error *error);

/* Append `count` units to the output, from host memory or from the device. */
gft_status run_write(Run *run, Unit unit, const void *units, uint64_t count, gft_error *error);
gft_status run_write_device(Run *run, Unit unit, const void *memory, uint64_t count,
                            gft_error *error);

/* A pipeline once there is a plan, and an input as its source. */
gft_status run_pipeline(Run *run, gft_pipeline **pipeline, gft_error *error);
gft_source run_source(Input *input);

#endif
