/* Launching any plan without knowing its operation, as bindings for other languages do. Every
 * operand carries its length here, so the library can refuse one that is too short.
 *
 * `gftune describe --json` gives each operation's operands in order, with the memory that each lies
 * in. The last may stand for one for each variable of the expression. A user's own kernel takes its
 * buffers, then its numbers, then the size. A sumcheck is not one launch, and is refused. */
#ifndef GFTUNE_GENERIC_H
#define GFTUNE_GENERIC_H

#include "plan.h"

/* An array or a number. One that is optional, or that the plan lacks, is left out with zeros. */
typedef struct gft_operand {
  void *memory;
  uint64_t bytes;  /* exactly the array's length */
  uint64_t number; /* the value, if it is a number */
} gft_operand;

/* The name of the plan's index-th operand, or NULL past the last. It lives as long as the plan. */
GFT_API const char *gft_plan_operand_name(const gft_plan *plan, size_t index);

/* Works out lengths from those of the inputs, and reads no memory. An operand whose length follows
 * from the others, as an output's does, gets its `bytes` if it is all zeros and not optional. Any
 * other length is checked. `scratch_bytes`, which may be NULL, gets what the launch needs. */
GFT_API gft_status gft_plan_measure(const gft_plan *plan, gft_operand *operands,
                                    size_t operand_count, uint64_t *scratch_bytes,
                                    gft_error *error);

/* Does what the operation's own function, such as gft_fold, does. */
GFT_API gft_status gft_plan_launch(const gft_plan *plan, const gft_operand *operands,
                                   size_t operand_count, const gft_launch *launch,
                                   gft_error *error);

#endif
