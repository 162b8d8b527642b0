/* Turns a pass's plan into the addresses that its kernel works from. */
#ifndef RUNTIME_OPS_PRIME_NTT_PLACES_H
#define RUNTIME_OPS_PRIME_NTT_PLACES_H

#include "runtime/field.h"
#include "runtime/ops/prime_ntt/schedule.h"

/* One pass, with all that decides its arguments. */
typedef struct PassSetting {
  const Field *field;
  const Sweep *sweep;
  Geometry geometry;
  const PassPlan *plan;
} PassSetting;

/* Fills in all of the arguments but their pointers and tables, and a place for each step and
 * thread. */
void places_write(const PassSetting *setting, PrimePassArguments *arguments, ThreadPlace *places);

/* The position bits that tell tiles apart. */
static inline uint64_t places_between_tiles(const PassSetting *setting) {
  return low_mask(setting->sweep->layers + setting->sweep->log_copies) & ~setting->plan->tile;
}

/* Whether a step's twiddles depend on an index bit: whether it is a position's, above its layers.
 */
static inline bool numbers_blocks(const StepPlan *step, IndexBit bit) {
  return (bit & low_mask(MAX_POSITION_BITS)) >> (step->low_layer + step->layers) != 0;
}

#endif
