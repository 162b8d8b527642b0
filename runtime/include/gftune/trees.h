/* Trees of products and of sums of fractions. Each layer is half as long as the one below, and
 * pairs entry j of that one's first half with entry j of its second.
 *
 * The last layer has as many entries as the plan's option `outputs`, which is 1 by default, so
 * `count` must be that times a power of two. All the layers above the leaves are written end to
 * end, lowest first: count - outputs elements. An output must not overlap any other array. */
#ifndef GFTUNE_TREES_H
#define GFTUNE_TREES_H

#include "plan.h"

/* Plan "prodtree": an entry is the product of its pair. */
GFT_API gft_status gft_prodtree(const gft_plan *plan, void *layers, const void *leaves,
                                uint64_t count, const gft_launch *launch, gft_error *error);

/* Plan "fractree": the pair a / b and c / d gives (a d + c b) / (b d). Nothing is divided. */
GFT_API gft_status gft_fractree(const gft_plan *plan, void *numerator_layers,
                                void *denominator_layers, const void *numerators,
                                const void *denominators, uint64_t count, const gft_launch *launch,
                                gft_error *error);

#endif
