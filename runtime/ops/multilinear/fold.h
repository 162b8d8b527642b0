/* The launches of `fold`, which `evaluate` shares. */
#ifndef RUNTIME_OPS_MULTILINEAR_FOLD_H
#define RUNTIME_OPS_MULTILINEAR_FOLD_H

#include "runtime/ops/multilinear/multilinear.h"

/* The operands of both. */
enum {
  FOLD_OUT,
  FOLD_TABLE,
  FOLD_CHALLENGES
};

/* The `prepare` and `scratch_bytes` of both operations. */
gft_status fold_prepare(gft_plan *plan, gft_error *error);
uint64_t fold_scratch_bytes(const gft_plan *plan, uint64_t size);

/* Queues the kernels, which bind the index from its low end or from its top. */
gft_status fold_queue(const Call *call, bool low, gft_error *error);

#endif
