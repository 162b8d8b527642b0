/* Keeps a command's output off the files that it depends on. */
#ifndef TUNER_OUTPUT_GUARD_H
#define TUNER_OUTPUT_GUARD_H

#include "tuner/command.h"

/* Refuses an -o or --html that names the database, an option's file, or either file of a user's own
 * kernel. An operation's input may be replaced by its result. */
gft_status guard_outputs(const Invocation *invocation, gft_error *error);

#endif
