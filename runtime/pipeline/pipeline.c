/* Making and freeing a pipeline, and the checks that its runs share. */
#include "runtime/pipeline/pipeline.h"

#include "base/numbers.h"
#include "runtime/core/options.h"
#include "runtime/pipeline/copy.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>

enum {
  DEFAULT_CHUNK_BYTES = 32 << 20,
  DEFAULT_COPY_THREADS = 8,
  MAX_LOG_CHUNK_BYTES = 40
};

static uint64_t usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

static gft_status complete_options(gft_pipeline_options *options, gft_error *error) {
  if (options->chunk_bytes > UINT64_C(1) << MAX_LOG_CHUNK_BYTES) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "chunk_bytes is %" PRIu64 ": it may be 2^%d at most",
                options->chunk_bytes, MAX_LOG_CHUNK_BYTES);
  }
  if (options->copy_threads > MAX_COPY_THREADS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "copy_threads is %" PRIu64 ": it may be %d at most",
                options->copy_threads, MAX_COPY_THREADS);
  }
  if (options->chunk_bytes == 0) {
    options->chunk_bytes = DEFAULT_CHUNK_BYTES;
  }
  if (options->copy_threads == 0) {
    options->copy_threads = min_u64(usable_cores(), DEFAULT_COPY_THREADS);
  }
  return GFT_OK;
}

static gft_status open_streams(gft_pipeline *pipeline, const gft_pipeline_options *options,
                               gft_error *error) {
  Device *device = pipeline->device;
  TRY(link_open(&pipeline->up, device, options, error));
  TRY(link_open(&pipeline->down, device, options, error));
  TRY(device_stream_create(device, &pipeline->compute_stream, error));
  for (Slot *slot = pipeline->slots; slot < pipeline->slots + PIPELINE_SLOTS; slot++) {
    TRY(device_event_create(device, &slot->uploaded, error));
    TRY(device_event_create(device, &slot->computed, error));
    TRY(device_event_create(device, &slot->downloaded, error));
  }
  return GFT_OK;
}

gft_status gft_pipeline_create(gft_pipeline **pipeline, gft_context *context,
                               const gft_pipeline_options *options, gft_error *error) {
  REQUIRE(pipeline, error);
  *pipeline = NULL;
  REQUIRE(context, error);
  gft_pipeline_options ours;
  TRY(options_adopt(&ours, sizeof ours, options, error));
  TRY(complete_options(&ours, error));
  gft_pipeline *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  made->context = context;
  made->device = context->device;
  made->chunk_bytes = ours.chunk_bytes;
  gft_status status = open_streams(made, &ours, error);
  if (status != GFT_OK) {
    gft_pipeline_free(made);
    return status;
  }
  *pipeline = made;
  return GFT_OK;
}

void gft_pipeline_free(gft_pipeline *pipeline) {
  if (pipeline == NULL) {
    return;
  }
  Device *device = pipeline->device;
  for (Slot *slot = pipeline->slots; slot < pipeline->slots + PIPELINE_SLOTS; slot++) {
    device_free(device, slot->reserve.memory);
    device_event_free(device, slot->uploaded);
    device_event_free(device, slot->computed);
    device_event_free(device, slot->downloaded);
  }
  device_free(device, pipeline->scratch.memory);
  device_stream_free(device, pipeline->compute_stream);
  link_close(&pipeline->down);
  link_close(&pipeline->up);
  free(pipeline);
}

gft_status reserve_grow(Reserve *reserve, Device *device, uint64_t bytes, gft_error *error) {
  if (reserve->capacity < bytes) {
    device_free(device, reserve->memory);
    *reserve = (Reserve){0};
    TRY(device_alloc(device, &reserve->memory, bytes, error));
    reserve->capacity = bytes;
  }
  return GFT_OK;
}

gft_status pipeline_launch(gft_pipeline *pipeline, uint64_t scratch_bytes, gft_launch *launch,
                           gft_error *error) {
  if (pipeline->scratch.capacity < scratch_bytes) {
    TRY(device_synchronize(pipeline->device, pipeline->compute_stream, error));
    TRY(reserve_grow(&pipeline->scratch, pipeline->device, scratch_bytes, error));
  }
  *launch =
      (gft_launch){pipeline->compute_stream, pipeline->scratch.memory, pipeline->scratch.capacity};
  return GFT_OK;
}

gft_status pipeline_expect(const gft_pipeline *pipeline, const gft_plan *plan, gft_error *error) {
  REQUIRE(pipeline, error);
  REQUIRE(plan, error);
  if (plan->context != pipeline->context) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the plan and the pipeline are of different contexts: make both in one");
  }
  return GFT_OK;
}

gft_status pipeline_check_source(const gft_source *source, gft_error *error) {
  if (source == NULL || (source->read == NULL && source->memory == NULL && source->bytes != 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a source is NULL: give it `memory` or `read`");
  }
  return GFT_OK;
}

gft_status pipeline_check_sink(const gft_sink *sink, uint64_t bytes, gft_error *error) {
  if (sink == NULL || (sink->write == NULL && sink->memory == NULL && sink->bytes != 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the sink is NULL: give it `memory` or `write`");
  }
  if (sink->write == NULL && sink->bytes < bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the output takes %" PRIu64 " bytes, but the sink has room for %" PRIu64, bytes,
                sink->bytes);
  }
  return GFT_OK;
}
