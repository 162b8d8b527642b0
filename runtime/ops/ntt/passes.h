/* A transform's passes, ready to launch: the state of a plan for ntt or encode, and the first
 * member of the state of one that builds on them. */
#ifndef RUNTIME_OPS_NTT_PASSES_H
#define RUNTIME_OPS_NTT_PASSES_H

#include "runtime/core/plan.h"
#include "runtime/ops/ntt/schedule.h"

typedef struct Passes {
  Schedule schedule;
  const Kernel *kernels[MAX_PASSES];
  void *tables;
  uint64_t table_bytes;
} Passes;

/* The arrays of one launch, indexed by Array. */
typedef struct Arrays {
  void *bases[ARRAY_SCRATCH + 1];
} Arrays;

/* Fills zeroed `passes` for a plan whose request holds a Transform. */
gft_status passes_set_up(Passes *passes, const gft_plan *plan, Tiling tiling, gft_error *error);

/* An Operation's `prepare`, `release` and `scratch_bytes`. */
gft_status passes_prepare(gft_plan *plan, gft_error *error);
void passes_release(gft_plan *plan);
uint64_t passes_scratch_bytes(const gft_plan *plan, uint64_t size);

/* The index-th pass's arguments. Narrowing first_tile and end_tile launches a part of it. */
Pass passes_arguments(const Passes *passes, unsigned index, const Arrays *arrays);

/* Queues the index-th pass. */
gft_status passes_launch(const gft_plan *plan, unsigned index, const Pass *arguments, void *stream,
                         gft_error *error);

/* Queues every pass, for arrays that have been checked. */
gft_status passes_run(const gft_plan *plan, void *out, const void *in, const gft_launch *launch,
                      gft_error *error);

#endif
