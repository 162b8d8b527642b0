/* A context joins one device to one tuning database. */
#ifndef GFTUNE_CONTEXT_H
#define GFTUNE_CONTEXT_H

#include "status.h"

typedef struct gft_context gft_context;

/* Start from GFT_CONTEXT_OPTIONS. A member left zero takes its default. Later releases only append
 * members, and struct_size tells the library which ones the caller knows. */
typedef struct gft_context_options {
  size_t struct_size;
  const char *device;   /* "cuda:N" or "host"; the default is "cuda:0", never "host" */
  const char *database; /* a path, or ":memory:"; else $GFTUNE_DB, else the XDG data directory */
  const char *nvrtc;    /* an NVRTC library or its folder; else $GFTUNE_NVRTC, else a search */
  void *cuda_context;   /* a CUcontext on that device; the default is its primary context */
} gft_context_options;

#ifdef __cplusplus
#define GFT_CONTEXT_OPTIONS (gft_sized<gft_context_options>())
template <typename Options> inline Options gft_sized() {
  Options options = Options();
  options.struct_size = sizeof options;
  return options;
}
#else
#define GFT_CONTEXT_OPTIONS ((gft_context_options){.struct_size = sizeof(gft_context_options)})
#endif

/* Opens a context, which any number of threads may share. `options` may be NULL. */
GFT_API gft_status gft_context_open(gft_context **context, const gft_context_options *options,
                                    gft_error *error);

/* Closes a context whose plans have all been freed. NULL is ignored. */
GFT_API void gft_context_close(gft_context *context);

/* The device's model, such as "NVIDIA H200". The text lives as long as the context. */
GFT_API const char *gft_context_device_name(const gft_context *context);

/* Memory, for programs that do not link to CUDA. Launches take any device pointer of the same CUDA
 * context, so memory from cudaMalloc, PyTorch or CuPy serves as well. On `host`, device memory is
 * ordinary memory. Zero bytes is a valid size, and freeing NULL does nothing. */
GFT_API gft_status gft_alloc(gft_context *context, void **memory, uint64_t bytes, gft_error *error);
GFT_API void gft_free(gft_context *context, void *memory);

/* Page-locked host memory, which crosses the link at its full rate. */
GFT_API gft_status gft_alloc_pinned(gft_context *context, void **memory, uint64_t bytes,
                                    gft_error *error);
GFT_API void gft_free_pinned(gft_context *context, void *memory);

/* Copy after the work already on `stream` (a CUstream or cudaStream_t; NULL is the default stream),
 * and return once the copy is complete. */
GFT_API gft_status gft_upload(gft_context *context, void *device_memory, const void *host_memory,
                              uint64_t bytes, void *stream, gft_error *error);
GFT_API gft_status gft_download(gft_context *context, void *host_memory, const void *device_memory,
                                uint64_t bytes, void *stream, gft_error *error);

/* These only queue their work. A copy goes between device and pinned memory in any direction, or
 * within the device, and its two ends must not overlap. A fill sets bytes of device memory. */
GFT_API gft_status gft_copy(gft_context *context, void *destination, const void *source,
                            uint64_t bytes, void *stream, gft_error *error);
GFT_API gft_status gft_fill(gft_context *context, void *device_memory, int value, uint64_t bytes,
                            void *stream, gft_error *error);

/* A stream whose work is not ordered with the default stream's. Work that is queued on it still
 * runs after it is freed. Freeing NULL does nothing. */
GFT_API gft_status gft_stream_create(gft_context *context, void **stream, gft_error *error);
GFT_API void gft_stream_free(gft_context *context, void *stream);

/* Waits for the work on `stream`, and reports a fault in it. */
GFT_API gft_status gft_synchronize(gft_context *context, void *stream, gft_error *error);

/* Waits for every stream of the CUDA context, none of which may be capturing a graph. After it,
 * anything that earlier launches used may be freed, their plans included. */
GFT_API gft_status gft_synchronize_all(gft_context *context, gft_error *error);

/* Waits in the same way, and then does what gft_free does. If the wait fails, nothing is freed. */
GFT_API gft_status gft_free_after_work(gft_context *context, void *memory, gft_error *error);

#endif
