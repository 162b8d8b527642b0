/* The windows within one pass. */
#ifndef RUNTIME_OPS_NTT_WINDOWS_H
#define RUNTIME_OPS_NTT_WINDOWS_H

#include "runtime/ops/ntt/schedule.h"

/* Gives a stage whose tiles are shaped its windows, with every layer full, and the strides of its
 * two layouts. */
void windows_lay_out(Stage *stage, const Tiling *tiling, bool inverse, unsigned element_bytes);

#endif
