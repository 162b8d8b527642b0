/* Sums of elements by their indices. */
#ifndef GFTUNE_SCATTER_H
#define GFTUNE_SCATTER_H

#include "plan.h"

/* Plan "scatter", which needs the option `slots`: sets out[i], for each i below that, to the sum of
 * the values[j] whose indices[j] is i, or to zero. A value with any larger index is left out. One
 * plan serves any count. Fields of up to 16 bits need scratch. */
GFT_API gft_status gft_scatter(const gft_plan *plan, void *out, const uint32_t *indices,
                               const void *values, uint64_t count, const gft_launch *launch,
                               gft_error *error);

#endif
