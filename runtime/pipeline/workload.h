/* The pipeline as `bench` sees it, with no operation named. */
#ifndef RUNTIME_PIPELINE_WORKLOAD_H
#define RUNTIME_PIPELINE_WORKLOAD_H

#include "gftune/pipeline.h"
#include "runtime/core/plan.h"

/* Whether the pipeline can run this request's workload. */
bool pipeline_serves(const Request *request);

/* Runs the plan's workload with all of `buffers` in host memory, pinned or not, and waits for it.
 * The inputs cross the link one way and the outputs the other. Where the operation streams whole
 * messages, each buffer holds `messages` of them; otherwise that is 1. */
gft_status pipeline_execute(gft_pipeline *pipeline, const gft_plan *plan, void *const *buffers,
                            uint64_t messages, gft_error *error);

#endif
