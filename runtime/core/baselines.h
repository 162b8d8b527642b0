/* The baselines that operations with field arithmetic share. */
#ifndef RUNTIME_CORE_BASELINES_H
#define RUNTIME_CORE_BASELINES_H

#include "runtime/core/operation.h"

/* NVIDIA's recipe, which is Karatsuba's product reduced by shifts, and the best without clmad. */
extern const Baseline USUAL_BASELINES[2];

/* The same where `defer` is an axis: the recipe reduces every product. */
extern const Baseline SUM_BASELINES[2];

/* The same where `clmul` can be `bitslice`. */
extern const Baseline PRODUCT_BASELINES[2];

extern const Baseline WITHOUT_CLMAD[1];

#endif
