/* Proofs of work, as flock's transcript has them. */
#ifndef GFTUNE_GRIND_H
#define GFTUNE_GRIND_H

#include "plan.h"

#define GFT_GRIND_STATE_BYTES 32

/* Plan "grind": finds the smallest nonce for which SHA-256 of the state and then the nonce's 8
 * little-endian bytes starts with `bits` zero bits, counted from the top bit of its first byte.
 *
 * `nonce` is device or pinned memory, and is written once, when the search is over. `state` is in
 * host memory, and is read before this returns. One plan serves any bits up to 48, with the same
 * scratch; its option `size` is the 2^bits to tune for. */
GFT_API gft_status gft_grind(const gft_plan *plan, uint64_t *nonce, const void *state,
                             uint64_t bits, const gft_launch *launch, gft_error *error);

#endif
