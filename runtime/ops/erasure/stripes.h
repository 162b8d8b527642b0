/* Checking the shards that a caller gives as separate buffers. */
#ifndef RUNTIME_OPS_ERASURE_STRIPES_H
#define RUNTIME_OPS_ERASURE_STRIPES_H

#include "gftune/erasure.h"
#include "runtime/ops/erasure/coder.h"

/* Each refuses a plan for the other operation, and shards that are missing, of a length that the
 * code cannot take, or written over another. The coding refers to the stripes and the losses. */
gft_status stripes_to_encode(Coding *coding, const gft_plan *plan, const gft_stripes *stripes,
                             gft_error *error);
gft_status stripes_to_decode(Coding *coding, Losses *losses, const gft_plan *plan,
                             const gft_stripes *stripes, const uint32_t *lost, uint64_t lost_count,
                             gft_error *error);

#endif
