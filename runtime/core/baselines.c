#include "runtime/core/baselines.h"

#define RECIPE(more_pins)                                                                          \
  { "NVIDIA's recipe", "clmul=clmad,karatsuba=1,reduce=shift" more_pins }
#define NO_CLMAD(more_values)                                                                      \
  { "without clmad", "clmul=imad|lop3" more_values }

const Baseline USUAL_BASELINES[2] = {RECIPE(""), NO_CLMAD("")};
const Baseline SUM_BASELINES[2] = {RECIPE(",defer=1"), NO_CLMAD("")};
const Baseline PRODUCT_BASELINES[2] = {RECIPE(""), NO_CLMAD("|bitslice")};
const Baseline WITHOUT_CLMAD[1] = {NO_CLMAD("")};
