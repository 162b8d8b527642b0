/* A fuzz target: a parser, what must hold of whatever it accepts, and inputs to start from. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "gen/generator.h"
#include "runtime/core/operation.h"

typedef struct FuzzTarget {
  const char *name;
  /* `text` has a NUL after its `length` bytes. A broken promise aborts. */
  void (*run)(const char *text, size_t length);
  /* Good inputs, and every input that has ever found a fault. The list ends with NULL. */
  const char *const *seeds;
} FuzzTarget;

#define SEEDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The index-th target, or NULL past the last. */
const FuzzTarget *fuzz_target_at(size_t index);

/* Runs a target on a copy of `bytes` that is no larger than it need be. */
void fuzz_run(const FuzzTarget *target, const void *bytes, size_t count);

/* The error for targets to pass. */
extern gft_error fuzz_error;

_Noreturn void fuzz_fail(const char *promise, const char *file, int line);

#define PROMISE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

/* Whether the call succeeded. If not, it must have blamed the input, and said why. */
bool fuzz_accepted(gft_status status);

/* Cuts a copy of the text into lines, the last of which takes the rest. Those that are missing are
 * empty. The copy lasts until the next call. */
size_t fuzz_lines(const char *text, const char **lines, size_t capacity);

/* The path of a file that has these bytes, until the next call. */
const char *fuzz_file(const void *bytes, size_t count);

/* Has the operation check the options. If it accepts them, no buffer's size may have wrapped. */
void fuzz_request(const Operation *operation, const gft_plan_options *options);

/* The program's one generator, and the card that it writes for. */
Generator *fuzz_generator(void);
extern const Target FUZZ_CARD;

#endif
