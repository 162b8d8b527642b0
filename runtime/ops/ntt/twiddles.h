/* The twiddle tables of a schedule. Only a variant's own code knows how it prepares a factor, so
 * the device fills them. */
#ifndef RUNTIME_OPS_NTT_TWIDDLES_H
#define RUNTIME_OPS_NTT_TWIDDLES_H

#include "runtime/core/plan.h"
#include "runtime/ops/ntt/schedule.h"

/* Marks the short layers, fills the tables and points the passes at them. It waits for the device.
 * The caller frees *memory with device_free, even after a failure. */
gft_status twiddles_make(Schedule *schedule, const gft_plan *plan, void **memory, uint64_t *bytes,
                         gft_error *error);

#endif
