/* How a pass sends for its tiles ahead of time. */
#ifndef RUNTIME_OPS_NTT_PREFETCH_H
#define RUNTIME_OPS_NTT_PREFETCH_H

#include "runtime/ops/ntt/schedule.h"

/* Runs that stay within the array, or none where the pass's layout has no long ones. */
Prefetch prefetch_plan(const Pass *pass, const Tiling *tiling, unsigned element_bytes);

#endif
