#include "tests/support/workloads.h"

#include "base/random.h"

#include <stdlib.h>

gft_plan_options test_small_options(const Operation *operation, size_t case_index) {
  const Case *chosen = &operation->cases[case_index];
  gft_plan_options options = chosen->options;
  options.struct_size = sizeof options;
  options.size = chosen->host_size != 0 ? chosen->host_size : operation->cases[0].host_size;
  options.batch = chosen->host_batch;
  return options;
}

Execution execution_open(const gft_plan *plan) {
  const Request *request = plan->request;
  Execution execution = {.plan = plan, .launch = test_launch(plan, request->options.size)};
  ASSERT_OK(device_stream_create(plan->device, &execution.launch.stream, &test_error));
  request->operation->workload(request, &execution.workload);
  Random random = {1};
  for (size_t i = 0; i < execution.workload.buffer_count; i++) {
    const Buffer *buffer = &execution.workload.buffers[i];
    void *bytes = malloc(buffer->bytes + 1);
    assert_non_null(bytes);
    random_fill(&random, bytes, buffer->bytes);
    execution.buffers[i] = bytes;
    if (!buffer->on_host) {
      execution.buffers[i] = test_upload(bytes, buffer->bytes);
      free(bytes);
    }
  }
  if (request->operation->arrange != NULL) {
    ASSERT_OK(request->operation->arrange(plan, execution.buffers, &test_error));
  }
  ASSERT_OK(device_synchronize(plan->device, NULL, &test_error));
  return execution;
}

gft_status execution_run(const Execution *execution, gft_error *error) {
  const gft_plan *plan = execution->plan;
  return plan->request->operation->execute(plan, execution->buffers, &execution->launch, error);
}

Digest execution_digest(const Execution *execution) {
  ASSERT_OK(gft_synchronize(test_context(), execution->launch.stream, &test_error));
  Text outputs = {0};
  for (size_t i = 0; i < execution->workload.buffer_count; i++) {
    const Buffer *buffer = &execution->workload.buffers[i];
    if (buffer->role == BUFFER_OUTPUT || buffer->role == BUFFER_IN_PLACE) {
      void *bytes = malloc(buffer->bytes + 1);
      ASSERT_OK(gft_download(test_context(), bytes, execution->buffers[i], buffer->bytes, NULL,
                             &test_error));
      text_append(&outputs, bytes, buffer->bytes);
      free(bytes);
    }
  }
  Digest digest = sha256_digest(text_string(&outputs), outputs.length);
  text_free(&outputs);
  return digest;
}

void execution_close(Execution *execution) {
  for (size_t i = 0; i < execution->workload.buffer_count; i++) {
    if (execution->workload.buffers[i].on_host) {
      free(execution->buffers[i]);
    } else {
      test_release(execution->buffers[i]);
    }
  }
  test_release(execution->launch.scratch);
  device_stream_free(execution->plan->device, execution->launch.stream);
}
