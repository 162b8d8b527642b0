/* Compares a plan with its operation's CPU reference, bit for bit, on random inputs. Outputs and
 * scratch start poisoned, every buffer lies between guard bytes, and inputs must be left as they
 * were. A mismatch is GFT_ERROR_VERIFICATION, and names the buffer, the offset and the shape. */
#ifndef RUNTIME_CORE_VERIFY_H
#define RUNTIME_CORE_VERIFY_H

#include "runtime/core/plan.h"

/* Checks the plan at its own shape. */
gft_status verify_plan(const gft_plan *plan, uint64_t seed, gft_error *error);

/* Checks the plan's variant at the first `limit` of its operation's awkward shapes. */
gft_status verify_awkward_shapes(const gft_plan *plan, size_t limit, gft_error *error);

/* The references' results, kept from one variant to the next. Start from NULL. */
typedef struct Expectation Expectation;

/* Checks the plan's variant at all the awkward shapes, running the reference only for those that
 * are not in `*cache`, and adding them. */
gft_status verify_with_cache(const gft_plan *plan, Expectation **cache, gft_error *error);
void verify_free_cache(Expectation *cache);

#endif
