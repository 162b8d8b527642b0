/* The text of --help. */
#ifndef TUNER_HELP_H
#define TUNER_HELP_H

#include "tuner/flags.h"

/* Appends the list of commands. */
void help_overview(Text *text);

/* Appends a command's usage and flags; only those that apply, if an operation is named. */
void help_command(Text *text, const Command *command, const Invocation *invocation);

/* Whether that help lists a flag. `operation` may be NULL. */
bool help_shows(const KnownFlag *flag, const Command *command, const Operation *operation);

/* Appends an operation's options and operands. */
void help_declaration(Text *text, const Operation *operation);

#endif
