/* The operations on packed bits by their definitions, on the CPU. Rows are padded to whole bytes.
 */
#ifndef RUNTIME_OPS_BITS_REFERENCE_H
#define RUNTIME_OPS_BITS_REFERENCE_H

#include "runtime/field.h"

/* Weights or rows: an array, or without one the entries of eq at a point. */
typedef struct Entries128 {
  const void *array;
  const void *point;
  unsigned variables;
} Entries128;

void reference_rowmap(const Field *field, void *out, const void *weights, uint64_t row_bits,
                      Entries128 rows, uint64_t row_count);
void reference_colsums(const Field *field, void *out, Entries128 weights, const void *rows,
                       uint64_t row_bits, uint64_t row_count);

/* The tables are a, b and c. `sums` is NULL, or is believed to be the column sums of a AND b. */
void reference_skipround(const Field *field, void *out, const void *const tables[3],
                         const void *sums, uint64_t row_count, Entries128 weights);

void reference_transpose(void *out, const void *rows, uint64_t matrices, uint64_t row_count,
                         uint64_t row_bits);

#endif
