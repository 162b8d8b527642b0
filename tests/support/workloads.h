/* Any operation at a small size, for tests that hold for all of them. */
#ifndef TESTS_SUPPORT_WORKLOADS_H
#define TESTS_SUPPORT_WORKLOADS_H

#include "runtime/core/plan.h"
#include "tests/support/plans.h"

/* One of the operation's cases, at its size for `host`, or else at the first case's. */
gft_plan_options test_small_options(const Operation *operation, size_t case_index);

/* One execution's buffers, scratch and stream. Those of one plan all start with the same bytes. */
typedef struct Execution {
  const gft_plan *plan;
  Workload workload;
  void *buffers[MAX_BUFFERS];
  gft_launch launch;
} Execution;

/* For a plan whose field has no invalid bytes, such as gf128. */
Execution execution_open(const gft_plan *plan);

/* Queues the work. Alone of these, any thread may call it. */
gft_status execution_run(const Execution *execution, gft_error *error);

/* Waits for the stream, and hashes the outputs. */
Digest execution_digest(const Execution *execution);

void execution_close(Execution *execution);

#endif
