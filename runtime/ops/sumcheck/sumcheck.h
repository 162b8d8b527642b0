/* A whole run of sumcheck, for callers that know the challenges ahead. */
#ifndef RUNTIME_OPS_SUMCHECK_SUMCHECK_H
#define RUNTIME_OPS_SUMCHECK_SUMCHECK_H

#include "gftune/sumcheck.h"
#include "runtime/ops/multilinear/multilinear.h"

/* How many elements the prover sends: each round's coefficients, then each table's value. */
uint64_t sumcheck_message_count(const Request *request);

/* Runs the protocol at the plan's size through the public calls, giving each challenge only once it
 * has read that round's message. `point` is ignored unless the plan is weighted. It keeps a prover
 * in the plan, so unlike those calls it serves one thread at a time. */
gft_status sumcheck_run(const gft_plan *plan, void *const *tables, const void *point,
                        const void *challenges, void *messages, const gft_launch *launch,
                        gft_error *error);

#endif
