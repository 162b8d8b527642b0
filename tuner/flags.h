/* The flags that a command accepts, which the parser and the help both read. */
#ifndef TUNER_FLAGS_H
#define TUNER_FLAGS_H

#include "runtime/core/options.h"
#include "tuner/command.h"

enum {
  MAX_FLAGS = 64,
  FLAG_NAME_CAPACITY = 32
};

typedef enum FlagSource {
  FLAG_OF_COMMAND,
  FLAG_OF_RUNNER,
  FLAG_OF_PLAN,
  FLAG_COMMON
} FlagSource;

typedef struct KnownFlag {
  char name[FLAG_NAME_CAPACITY];
  const char *value; /* as in Flag */
  const char *about;
  FlagSource source;
  const Option *option; /* for FLAG_OF_PLAN */
  const char *given;    /* what the user gave it, or NULL */
} KnownFlag;

typedef struct GivenFlags {
  KnownFlag items[MAX_FLAGS];
  size_t count;
  Text basis;             /* the elements of `--basis FILE` */
  const char *operands[]; /* room for every word */
} GivenFlags;

/* Lists the command's flags, none of them given. */
void flags_list(GivenFlags *flags, const Command *command);

/* The index of the flag whose name is the first `length` characters of `name`, or flags->count. */
size_t flags_find(const GivenFlags *flags, const char *name, size_t length);

/* Whether the flag means anything to the operation. */
bool flag_applies(const KnownFlag *flag, const Operation *operation);

#endif
