/* The rounds within one pass. */
#ifndef RUNTIME_OPS_NTT_ROUNDS_H
#define RUNTIME_OPS_NTT_ROUNDS_H

#include "runtime/ops/ntt/schedule.h"

/* Gives a stage whose tiles are shaped its rounds, with every layer full, and the windows and
 * strides of its two layouts. */
void rounds_lay_out(Stage *stage, const Tiling *tiling, bool inverse, unsigned element_bytes);

#endif
