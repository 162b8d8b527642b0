/* Memory and waiting, for programs that do not link to CUDA. */
#include "runtime/core/context.h"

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

static gft_status copy_and_wait(gft_context *context, void *destination, const void *source,
                                uint64_t bytes, void *stream, gft_error *error) {
  REQUIRE(context, error);
  if (bytes > 0) {
    REQUIRE(destination, error);
    REQUIRE(source, error);
    TRY(device_copy(context->device, destination, source, bytes, stream, error));
  }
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

gft_status gft_synchronize(gft_context *context, void *stream, gft_error *error) {
  REQUIRE(context, error);
  return device_synchronize(context->device, stream, error);
}
