/* The NTT, which in a binary field is the additive one, and Reed-Solomon encoding by it.
 * These plans fix their shape, so they need the
 * `size` option. They need scratch only where the `second_buffer` option allows it. */
#ifndef GFTUNE_NTT_H
#define GFTUNE_NTT_H

#include "plan.h"

/* Plan "ntt": transforms `size` elements, which are `lanes` interleaved transforms of a power of
 * two positions, in natural order unless a prime field's `order` says otherwise. `out` may be `in`,
 * but must not otherwise overlap it. */
GFT_API gft_status gft_ntt(const gft_plan *plan, void *out, const void *in,
                           const gft_launch *launch, gft_error *error);

/* Plan "encode", which needs the options `preset` and `log_inv_rate`: encodes a message of `size`
 * elements as a codeword of size 2^log_inv_rate. The two must not overlap. */
GFT_API gft_status gft_encode(const gft_plan *plan, void *codeword, const void *message,
                              const gft_launch *launch, gft_error *error);

/* Plan "encode" with `transposed`: applies the transpose of the encoder's matrix to `word`, which
 * is as long as a codeword. `out` is as long as a message, and must not overlap it. The plan's
 * `size` is the message's. Needs scratch. */
GFT_API gft_status gft_encode_transposed(const gft_plan *plan, void *out, const void *word,
                                         const gft_launch *launch, gft_error *error);

#endif
