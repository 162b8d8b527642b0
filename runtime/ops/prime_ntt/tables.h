/* The twiddles of a prime field's transform. */
#ifndef RUNTIME_OPS_PRIME_NTT_TABLES_H
#define RUNTIME_OPS_PRIME_NTT_TABLES_H

#include "runtime/ops/prime_ntt/places.h"

/* One table. A step's twiddle is a product with a factor for each set bit of its block, so it can
 * be split between two tables in any way. */
typedef struct TablePlan {
  const StepPlan *step;
  bool is_first;      /* it has the coset's part, the registers' and the division by n */
  unsigned bit_count; /* of its index */
  IndexBit bits[MAX_POSITION_BITS];
} TablePlan;

/* Chooses a step's tables, sets all of their members in `step` but the pointers, and returns how
 * many there are. */
unsigned tables_choose(TablePlan tables[2], const PassSetting *setting, const StepPlan *plan,
                       Step *step);

uint64_t tables_count_entries(const TablePlan *table, const PassSetting *setting);

/* Writes the entries as elements, `stride` bytes apart. */
void tables_fill(const TablePlan *table, const PassSetting *setting, uint8_t *entries,
                 size_t stride);

#endif
