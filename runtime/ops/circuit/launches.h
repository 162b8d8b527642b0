/* The state of a plan for `sparse`: its schedule on the device, and the launches that run it. */
#ifndef RUNTIME_OPS_CIRCUIT_LAUNCHES_H
#define RUNTIME_OPS_CIRCUIT_LAUNCHES_H

#include "base/numbers.h"
#include "runtime/core/plan.h"

static inline uint64_t sparse_row_bytes(const Request *request) {
  return request->options.lanes * request->field.bytes;
}

/* The widest access that divides a length. Rows are cut into columns of this many bytes. */
static inline uint64_t sparse_column_bytes(uint64_t bytes) {
  return min_u64(bytes & (~bytes + 1), 16);
}

gft_status sparse_prepare(gft_plan *plan, gft_error *error);
void sparse_release(gft_plan *plan);
uint64_t sparse_scratch_bytes(const gft_plan *plan, uint64_t size);

gft_status sparse_launch(const gft_plan *plan, uint8_t *out, const uint8_t *in,
                         const gft_launch *launch, gft_error *error);

#endif
