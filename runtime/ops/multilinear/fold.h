/* The launches of `fold`, which `evaluate` shares. */
#ifndef RUNTIME_OPS_MULTILINEAR_FOLD_H
#define RUNTIME_OPS_MULTILINEAR_FOLD_H

#include "runtime/ops/multilinear/multilinear.h"

/* A table, and the challenges that bind its variables from one end. */
typedef struct Folding {
  void *out;
  const void *table;
  uint64_t count;
  const void *challenges;
  uint64_t challenge_count;
  bool low;
} Folding;

/* The `prepare` and `scratch_bytes` of both operations. */
gft_status fold_prepare(gft_plan *plan, gft_error *error);
uint64_t fold_scratch_bytes(const gft_plan *plan, uint64_t size);

/* Checks the arrays and the scratch, and queues the kernels. The caller has checked the count, and
 * that there are no more challenges than variables. */
gft_status fold_launch(const gft_plan *plan, Folding folding, const gft_launch *launch,
                       gft_error *error);

#endif
