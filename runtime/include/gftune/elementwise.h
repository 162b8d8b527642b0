/* Operations on arrays of field elements. An output may be one of the inputs, but must not
 * otherwise overlap them. */
#ifndef GFTUNE_ELEMENTWISE_H
#define GFTUNE_ELEMENTWISE_H

#include "plan.h"

/* Plan "mul": out[i] = a[i] b[i] for i below `count`. */
GFT_API gft_status gft_mul(const gft_plan *plan, void *out, const void *a, const void *b,
                           uint64_t count, const gft_launch *launch, gft_error *error);

/* Plan "square": out[i] = a[i] a[i]. */
GFT_API gft_status gft_square(const gft_plan *plan, void *out, const void *a, uint64_t count,
                              const gft_launch *launch, gft_error *error);

/* Plan "inv": out[i] = 1 / a[i], or zero where a[i] is. */
GFT_API gft_status gft_inv(const gft_plan *plan, void *out, const void *a, uint64_t count,
                           const gft_launch *launch, gft_error *error);

/* Plan "map": out[i] = the plan's expression at the inputs' elements i. `inputs` is an array in
 * host memory with a device pointer for each variable, in alphabetical order. */
GFT_API gft_status gft_map(const gft_plan *plan, void *out, const void *const *inputs,
                           size_t input_count, uint64_t count, const gft_launch *launch,
                           gft_error *error);

/* The same, for a plan with the option `scalars`. Their values are elements in host memory, in that
 * option's order, and are not used after the call returns. */
GFT_API gft_status gft_map_with_scalars(const gft_plan *plan, void *out, const void *const *inputs,
                                        size_t input_count, const void *scalars,
                                        size_t scalar_count, uint64_t count,
                                        const gft_launch *launch, gft_error *error);

/* Plan "dot": *out = the sum of a[i] b[i], which is zero when `count` is. Needs scratch. */
GFT_API gft_status gft_dot(const gft_plan *plan, void *out, const void *a, const void *b,
                           uint64_t count, const gft_launch *launch, gft_error *error);

/* One axis of a view. The stride counts elements, and may be zero or negative. */
typedef struct gft_axis {
  uint64_t length;
  int64_t stride;
} gft_axis;

/* Plan "strided": copies the first `count` elements of a view, in row-major order, to `out`, which
 * must lie apart from `source`. The view's lowest address is `source`, and it has up to 8 `axes`,
 * in host memory and the outermost first. */
GFT_API gft_status gft_strided(const gft_plan *plan, void *out, const void *source,
                               uint64_t source_count, const gft_axis *axes, uint64_t axis_count,
                               uint64_t count, const gft_launch *launch, gft_error *error);

#endif
