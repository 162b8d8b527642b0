/* The flags that a command accepts, which the parser and the help both read. */
#ifndef TUNER_FLAGS_H
#define TUNER_FLAGS_H

#include "tuner/command.h"

enum {
  MAX_FLAGS = 128,
  FLAG_NAME_CAPACITY = 32
};

typedef enum FlagSource {
  FLAG_OF_COMMAND,
  FLAG_OF_RUN, /* an operand's or a hook's: other commands accept it, and read no file for it */
  FLAG_OF_PLAN,
  FLAG_COMMON
} FlagSource;

typedef struct KnownFlag {
  char name[FLAG_NAME_CAPACITY];
  const char *value; /* as in Flag */
  const char *about;
  FlagSource source;
  bool ambiguous;             /* it means something else to another operation in the list */
  const Parameter *parameter; /* for FLAG_OF_PLAN */
  const Parameter *file;      /* the parameter of bytes that a file named here is for */
  Member implies;             /* the switch that giving it sets */
  const char *given;          /* what the user gave it, or NULL */
  Text contents;              /* of its file */
} KnownFlag;

typedef struct FlagList {
  KnownFlag items[MAX_FLAGS];
  size_t count;
} FlagList;

/* Lists the command's flags, none of them given: those for one operation, or with NULL for any. */
void flags_list(FlagList *flags, const Command *command, const Operation *operation);

/* The index of the flag whose name is the first `length` characters of `name`, or flags->count. */
size_t flags_find(const FlagList *flags, const char *name, size_t length);

KnownFlag flag_of_parameter(const Parameter *parameter);

/* What an operand's flag takes, as in Flag. */
const char *flag_value_of_operand(const Operand *operand);

#endif
