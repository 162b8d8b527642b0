/* Memory, streams and waiting, for programs that do not link to CUDA. */
#include "runtime/core/context.h"

#include "base/numbers.h"

gft_status gft_alloc(gft_context *context, void **memory, uint64_t bytes, gft_error *error) {
  REQUIRE(context, error);
  REQUIRE(memory, error);
  return device_alloc(context->device, memory, bytes, error);
}

void gft_free(gft_context *context, void *memory) {
  if (memory != NULL) {
    device_free(context->device, memory);
  }
}

gft_status gft_alloc_pinned(gft_context *context, void **memory, uint64_t bytes, gft_error *error) {
  REQUIRE(context, error);
  REQUIRE(memory, error);
  return device_alloc_pinned(context->device, memory, bytes, error);
}

void gft_free_pinned(gft_context *context, void *memory) {
  if (memory != NULL) {
    device_free_pinned(context->device, memory);
  }
}

static gft_status queue_copy(gft_context *context, void *destination, const void *source,
                             uint64_t bytes, void *stream, gft_error *error) {
  REQUIRE(context, error);
  if (bytes > 0) {
    REQUIRE(destination, error);
    REQUIRE(source, error);
  }
  return device_copy(context->device, destination, source, bytes, stream, error);
}

static gft_status copy_and_wait(gft_context *context, void *destination, const void *source,
                                uint64_t bytes, void *stream, gft_error *error) {
  TRY(queue_copy(context, destination, source, bytes, stream, error));
  return device_synchronize(context->device, stream, error);
}

gft_status gft_upload(gft_context *context, void *device_memory, const void *host_memory,
                      uint64_t bytes, void *stream, gft_error *error) {
  return copy_and_wait(context, device_memory, host_memory, bytes, stream, error);
}

gft_status gft_download(gft_context *context, void *host_memory, const void *device_memory,
                        uint64_t bytes, void *stream, gft_error *error) {
  return copy_and_wait(context, host_memory, device_memory, bytes, stream, error);
}

gft_status gft_copy(gft_context *context, void *destination, const void *source, uint64_t bytes,
                    void *stream, gft_error *error) {
  if (ranges_overlap(destination, bytes, source, bytes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the destination overlaps the source: copy through other memory");
  }
  return queue_copy(context, destination, source, bytes, stream, error);
}

gft_status gft_fill(gft_context *context, void *device_memory, int value, uint64_t bytes,
                    void *stream, gft_error *error) {
  REQUIRE(context, error);
  if (value < 0 || value > UINT8_MAX) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a fill's value is one byte, 0 to 255, not %d", value);
  }
  if (bytes > 0) {
    REQUIRE(device_memory, error);
  }
  return device_fill(context->device, device_memory, (uint8_t)value, bytes, stream, error);
}

gft_status gft_stream_create(gft_context *context, void **stream, gft_error *error) {
  REQUIRE(context, error);
  REQUIRE(stream, error);
  return device_stream_create(context->device, stream, error);
}

void gft_stream_free(gft_context *context, void *stream) {
  if (stream != NULL) {
    device_stream_free(context->device, stream);
  }
}

gft_status gft_synchronize(gft_context *context, void *stream, gft_error *error) {
  REQUIRE(context, error);
  return device_synchronize(context->device, stream, error);
}

gft_status gft_synchronize_all(gft_context *context, gft_error *error) {
  REQUIRE(context, error);
  return device_synchronize_all(context->device, error);
}

gft_status gft_free_after_work(gft_context *context, void *memory, gft_error *error) {
  TRY(gft_synchronize_all(context, error));
  gft_free(context, memory);
  return GFT_OK;
}
