/* binius64's FRI fold, in gf128. */
#ifndef GFTUNE_FRIFOLD_H
#define GFTUNE_FRIFOLD_H

#include "plan.h"

/* Plan "frifold": each challenge r in turn halves a codeword w, of a power of two of elements:
 *
 *   v = w[2j] + w[2j + 1],   u = w[2j] + tw(j) v,   w'[j] = (1 + r) u + r v
 *
 * tw(j) is the sum of element k + 1 of Gao and Mateer's basis over the set bits k of j. `out` gets
 * count / 2^challenge_count elements, and must not overlap the word. The challenges are in host
 * memory. More than seven of them need scratch. */
GFT_API gft_status gft_frifold(const gft_plan *plan, void *out, const void *word, uint64_t count,
                               const void *challenges, uint64_t challenge_count,
                               const gft_launch *launch, gft_error *error);

#endif
