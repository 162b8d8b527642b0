/* The members of gft_plan_options as data. What each means is its operation's to say. */
#ifndef RUNTIME_CORE_OPTIONS_H
#define RUNTIME_CORE_OPTIONS_H

#include "base/error.h"
#include "gftune/plan.h"

#include <stdbool.h>
#include <string.h>

typedef enum OptionKind {
  OPTION_TEXT,   /* const char * */
  OPTION_NUMBER, /* uint64_t */
  OPTION_SWITCH, /* uint64_t, zero or not */
  OPTION_BYTES   /* const void *, whose length is the uint64_t after it */
} OptionKind;

/* Names a member by its offset. No option's is zero. */
typedef size_t Member;
#define MEMBER(name) offsetof(gft_plan_options, name)

typedef struct Option {
  const char *name; /* the member's; its flag has dashes for the underscores */
  OptionKind kind;
  Member member;
} Option;

extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

const Option *option_of(Member member);

/* The address of the option's member. */
void *option_member(const Option *option, const gft_plan_options *options);

bool option_is_set(const Option *option, const gft_plan_options *options);

/* The length of what an option points to: its bytes, or its text with the NUL. Otherwise zero. */
size_t option_pointee_bytes(const Option *option, const gft_plan_options *options);

/* A text reads as a number that is zero only if it is not set. */
static inline uint64_t option_number(const gft_plan_options *options, Member member) {
  uint64_t number = 0;
  memcpy(&number, (const char *)options + member, sizeof number);
  return number;
}

static inline void option_set_number(gft_plan_options *options, Member member, uint64_t number) {
  *(uint64_t *)((char *)options + member) = number;
}

static inline const char *option_text(const gft_plan_options *options, Member member) {
  return *(const char *const *)((const char *)options + member);
}

/* Copies a caller's option struct, of an earlier or a later release, into ours of `size` bytes.
 * Members that the caller lacks are zero; members that we lack must be. NULL gives the defaults. */
gft_status options_adopt(void *ours, size_t size, const void *theirs, gft_error *error);

#endif
