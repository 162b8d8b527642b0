/* A small matrix times long rows. */
#ifndef GFTUNE_MATRIX_H
#define GFTUNE_MATRIX_H

#include "plan.h"

/* Plan "matmul", which needs the options `inputs` and `outputs`: sets row i of `out` to the sum
 * over j of coefficients[i][j] times row j of `rows`. Rows have `length` elements, and lie end to
 * end. The coefficients are in host memory, or are NULL if the plan has the option `matrix`. */
GFT_API gft_status gft_matmul(const gft_plan *plan, void *out, const void *coefficients,
                              const void *rows, uint64_t length, const gft_launch *launch,
                              gft_error *error);

#endif
