/* A call is one launch's arguments, measured and checked against the operation's operands. Nothing
 * here allocates. */
#ifndef RUNTIME_CORE_CALL_H
#define RUNTIME_CORE_CALL_H

#include "runtime/core/plan.h"

/* An operand's memory and its count. A count that the caller does not give starts as anything. */
typedef struct Argument {
  const void *memory;
  uint64_t count;
} Argument;

struct Call {
  const Request *request;
  Argument *arguments; /* one for each operand, and for each variable */
  size_t count;
  const char *const *names; /* optional: what messages call the arguments, such as their files */

  /* Once it is measured. */
  uint64_t size; /* what the operands give, or else the plan's */
  uint64_t bytes[MAX_BUFFERS];
  bool needs_scratch; /* true, unless the operation's `check` clears it */

  /* Once it is launched. */
  const gft_plan *plan;
  gft_launch launch;
};

/* What a public launch function does: refuses a plan for another operation, measures the arguments,
 * refuses memory that is NULL, misaligned or overlapping, and calls the operation's `launch`. */
gft_status call_launch(const gft_plan *plan, const Operation *operation, Argument *arguments,
                       const gft_launch *launch, gft_error *error);

/* Its steps, for callers that learn lengths before they have memory. */

/* Fills in a request's rules, from its operation, options, field and expression. */
void call_make_rules(Request *request);

static inline void call_start(Call *call, const Request *request, Argument *arguments) {
  call->request = request;
  call->arguments = arguments;
  call->count = request->argument_count;
  call->names = NULL;
  call->needs_scratch = true;
}

/* Starts a call with no memory and the counts that the request's shape stands for. */
void call_start_usual(Call *call, const Request *request, Argument *arguments);

/* Sets the size from the counts that give it. It does not read the request's `detail`. */
gft_status call_find_size(Call *call, gft_error *error);

/* Finds the size, and every count and length that follows from the given ones. */
gft_status call_measure(Call *call, gft_error *error);

/* Refuses an input of `bytes` unless that is the length that the measured call has for it. */
gft_status call_expect_bytes(const Call *call, size_t index, uint64_t bytes, gft_error *error);

/* Checks the memory and the scratch of a measured call, and launches it. */
gft_status call_queue(Call *call, const gft_plan *plan, const gft_launch *launch, gft_error *error);

uint64_t call_scratch_bytes(const Call *call, const gft_plan *plan);

static inline const Operand *call_operand(const Call *call, size_t index) {
  return call->request->rules[index].operand;
}

static inline bool call_has(const Call *call, size_t index) {
  return call->request->rules[index].exists;
}

/* An argument's memory, as an output's. */
static inline void *call_memory(const Call *call, size_t index) {
  return (void *)call->arguments[index].memory;
}

/* Queues a kernel on the stream of a call that is being launched. */
static inline gft_status call_queue_kernel(const Call *call, const Kernel *kernel, uint64_t blocks,
                                           const void *arguments, gft_error *error) {
  return device_launch(call->plan->device, kernel, blocks, arguments, call->launch.stream, error);
}

const char *call_name(const Call *call, size_t index);

/* The `count_of` an expression's scalars. */
uint64_t call_scalar_count(const Call *call);

/* Refuses a typed function's number of scalars unless it is the expression's. */
gft_status call_check_scalar_count(const Request *request, uint64_t count, gft_error *error);

/* The bytes in one of an argument's units. */
uint64_t call_unit_bytes(const Call *call, size_t index);

#endif
