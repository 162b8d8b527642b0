#include "runtime/pipeline/workload.h"

#include "runtime/ops/hash/hash.h"
#include "runtime/pipeline/pipeline.h"
#include "runtime/pipeline/shards.h"

static bool is_hash(const Request *request) {
  return request->operation == &GHASH_OPERATION || request->operation == &POLYVAL_OPERATION;
}

bool pipeline_serves(const Request *request) {
  if (is_hash(request)) {
    return hash_workload_is_plain(request);
  }
  return request->operation == &ERASURE_OPERATION ||
         operation_streaming(request->operation, &request->options) != STREAMS_NOT;
}

gft_status pipeline_execute(gft_pipeline *pipeline, const gft_plan *plan, void *const *buffers,
                            uint64_t messages, gft_error *error) {
  Workload workload = {0};
  plan->request->operation->workload(plan->request, &workload);
  gft_source inputs[MAX_BUFFERS] = {0};
  size_t input_count = 0;
  gft_sink out = {0};
  for (size_t i = 0; i < workload.buffer_count; i++) {
    const Buffer *buffer = &workload.buffers[i];
    if (buffer->role == BUFFER_OUTPUT) {
      out = (gft_sink){.memory = buffers[i], .bytes = messages * buffer->bytes};
    } else if (!buffer->on_host) {
      inputs[input_count++] = (gft_source){.memory = buffers[i], .bytes = messages * buffer->bytes};
    }
  }
  if (is_hash(plan->request)) {
    return gft_pipeline_hash(pipeline, plan, out.memory, buffers[HASH_BUFFER_KEY], NULL, inputs,
                             error);
  }
  if (plan->request->operation == &ERASURE_OPERATION) {
    Coding coding =
        coding_to_encode(plan->request, out.memory, inputs->memory, plan->request->options.size);
    return pipeline_code(pipeline, plan, &coding, error);
  }
  return gft_pipeline_run(pipeline, plan, &out, inputs, input_count, error);
}
