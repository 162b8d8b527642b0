/* Which word of a `gftune run` command line is which operand. */
#ifndef TUNER_RUN_SOURCES_H
#define TUNER_RUN_SOURCES_H

#include "tuner/run/runner.h"

/* Whether `run` has a flag for the parameter. It has none for what it learns from its inputs. */
bool run_takes(const Operation *operation, const Parameter *parameter);

/* Whether the operand's file is a word of its own, and that word as the help writes it. */
bool operand_is_positional(const Operand *operand);
void run_write_name(const Operand *operand, Text *text);

/* Appends the least that will do: "gftune run ghash --key HEX [--aad FILE] DATA". */
void run_write_usage(const Operation *operation, Text *usage);

/* Completes the run's draft, starts its call, and gives each input its source and each number its
 * value. Refuses a command line that lacks one, or has too many. */
gft_status run_find_sources(Run *run, gft_error *error);

#endif
