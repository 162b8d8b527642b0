/* Erasure codes through a pipeline. */
#ifndef RUNTIME_PIPELINE_SHARDS_H
#define RUNTIME_PIPELINE_SHARDS_H

#include "gftune/pipeline.h"
#include "runtime/ops/erasure/coder.h"

/* Does a checked coding whose shards are in host memory, and waits for it. */
gft_status pipeline_code(gft_pipeline *pipeline, const gft_plan *plan, const Coding *coding,
                         gft_error *error);

#endif
