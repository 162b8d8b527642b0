/* Operations on rows of packed bits. Bit 0 is the lowest bit of a row's first byte, and rows are
 * padded to whole bytes and lie end to end. The fields are those of degree 128. Points are in host
 * memory, and have one element for each bit of a row's index. No output may overlap an input. */
#ifndef GFTUNE_BITS_H
#define GFTUNE_BITS_H

#include "plan.h"

/* Plan "rowmap": out[j] = the sum of weights[t] over the set bits t of row j. There are
 * `row_bits` weights; the option of that name only chooses among tuned variants. */
GFT_API gft_status gft_rowmap(const gft_plan *plan, void *out, const void *weights,
                              uint64_t row_bits, const void *rows, uint64_t row_count,
                              const gft_launch *launch, gft_error *error);

/* Plan "rowmap" with `eq_rows`: the rows are the 2^variables entries of eq(point), so there are 128
 * weights. */
GFT_API gft_status gft_rowmap_eq(const gft_plan *plan, void *out, const void *weights,
                                 const void *point, uint64_t variables, const gft_launch *launch,
                                 gft_error *error);

/* Plan "colsums": out[t] = the sum of weights[j] over the rows j whose bit t is set, for t below
 * the plan's `row_bits`. */
GFT_API gft_status gft_colsums(const gft_plan *plan, void *out, const void *weights,
                               const void *rows, uint64_t row_count, const gft_launch *launch,
                               gft_error *error);

/* Plan "colsums" with `eq_weighted`: the weights are eq(point). Rows that are missing up to the
 * next power of two count as zero. With `matrices`, the rows are that many matrices, end to end,
 * and each gets its own sums under the same point. */
GFT_API gft_status gft_colsums_eq(const gft_plan *plan, void *out, const void *rows,
                                  uint64_t row_count, const void *point, uint64_t variables,
                                  const gft_launch *launch, gft_error *error);

/* Plan "skipround": the univariate-skip round of flock and binius64, in gf128. A row of 64 bits,
 * aligned to 8 bytes, is a polynomial's values at the AES field's elements 0 to 63. For i below 64,
 * at the element 64 + i,
 *
 *   out[i]      = the sum over the rows j of eq(point)[j] a_j b_j
 *   out[64 + i] = the sum over the rows j of eq(point)[j] c_j
 *
 * A NULL `c` stands for a AND b. Missing rows count as zero, as above. Any point works, but one
 * that starts with flock's or binius64's three constants is several times faster. Needs scratch.
 *
 * `sums` is NULL, unless the plan has `known_sums`. It is then the 64 column sums of a AND b under
 * eq(point), in device memory. That saves a pass over a and b, and is not checked. */
GFT_API gft_status gft_skipround(const gft_plan *plan, void *out, const void *a, const void *b,
                                 const void *c, const void *sums, uint64_t row_count,
                                 const void *point, uint64_t variables, const gft_launch *launch,
                                 gft_error *error);

/* Plan "transpose": `rows` is the plan's `matrices`, end to end, of `row_count` rows in all. Each
 * becomes `row_bits` rows, with a bit for each row that it had. Both sides are multiples of 8. */
GFT_API gft_status gft_transpose(const gft_plan *plan, void *out, const void *rows,
                                 uint64_t row_count, const gft_launch *launch, gft_error *error);

#endif
