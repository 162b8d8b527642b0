/* gftune: tuned GPU kernels for finite fields.
 *
 * Open a context, make a plan, launch it many times. Include this header alone; each part below
 * documents its own functions. */
#ifndef GFTUNE_H
#define GFTUNE_H

#include "gftune/aead.h"
#include "gftune/bits.h"
#include "gftune/circuit.h"
#include "gftune/commit.h"
#include "gftune/context.h"
#include "gftune/elementwise.h"
#include "gftune/erasure.h"
#include "gftune/field.h"
#include "gftune/frifold.h"
#include "gftune/generic.h"
#include "gftune/grind.h"
#include "gftune/hash.h"
#include "gftune/kernel.h"
#include "gftune/matrix.h"
#include "gftune/merkle.h"
#include "gftune/ntt.h"
#include "gftune/pipeline.h"
#include "gftune/plan.h"
#include "gftune/scatter.h"
#include "gftune/shifted.h"
#include "gftune/status.h"
#include "gftune/sumcheck.h"
#include "gftune/trees.h"

#endif
