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

/* The parts of the declaration that `frifold` shares. */
// clang-format off
#define PARAMETER_CHALLENGES \
  {MEMBER(batch), .about = "how many challenges a launch usually has", .hint = true, .fallback = 1}
// clang-format on
uint64_t fold_count_output(const Call *call);
gft_status fold_describe(Request *request, gft_error *error);
gft_status fold_check(Call *call, gft_error *error);
bool fold_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
