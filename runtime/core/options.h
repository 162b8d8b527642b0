/* The members of gft_plan_options as data: copying, checking and the command's flags read this. */
#ifndef RUNTIME_CORE_OPTIONS_H
#define RUNTIME_CORE_OPTIONS_H

#include "base/error.h"
#include "gftune/plan.h"

#include <stdbool.h>

typedef enum OptionKind {
  OPTION_TEXT,   /* const char * */
  OPTION_NUMBER, /* uint64_t */
  OPTION_SWITCH, /* uint64_t, zero or not */
  OPTION_BYTES   /* const void *, whose length is the uint64_t after it */
} OptionKind;

typedef struct Option {
  const char *name; /* the member's; its flag has dashes for the underscores */
  OptionKind kind;
  size_t offset;
  const char *about;
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

/* The address of the option's member. */
void *option_member(const Option *option, const gft_plan_options *options);

bool option_is_set(const Option *option, const gft_plan_options *options);

/* Copies a caller's option struct, of an earlier or a later release, into ours of `size` bytes.
 * Members that the caller lacks are zero; members that we lack must be. NULL gives the defaults. */
gft_status options_adopt(void *ours, size_t size, const void *theirs, gft_error *error);

#endif
