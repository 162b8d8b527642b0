/* The awkward shapes at which a transform's variants are checked. */
#ifndef RUNTIME_OPS_NTT_CHECKS_H
#define RUNTIME_OPS_NTT_CHECKS_H

#include "runtime/core/plan.h"

/* The `check_shape` of ntt and encode. */
bool transform_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
