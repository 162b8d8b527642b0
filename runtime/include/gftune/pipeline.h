/* Data that starts on the host. A pipeline sends it through the device in chunks, so that uploads,
 * kernels and downloads overlap, and so that the memory it needs does not grow with the data. */
#ifndef GFTUNE_PIPELINE_H
#define GFTUNE_PIPELINE_H

#include "plan.h"

/* Streams, and buffers that are allocated on first use and kept for later runs. A pipeline serves
 * any plan of its context, and one thread at a time. It does not wait for the caller's streams. */
typedef struct gft_pipeline gft_pipeline;

/* Start from GFT_PIPELINE_OPTIONS. A member left zero takes its default. */
typedef struct gft_pipeline_options {
  size_t struct_size;
  uint64_t chunk_bytes;  /* one chunk of all the inputs together; the default is 32 MiB */
  uint64_t copy_threads; /* that move pageable memory to and from pinned; the default is up to 8 */
} gft_pipeline_options;

#ifdef __cplusplus
#define GFT_PIPELINE_OPTIONS (gft_sized<gft_pipeline_options>())
#else
#define GFT_PIPELINE_OPTIONS ((gft_pipeline_options){.struct_size = sizeof(gft_pipeline_options)})
#endif

/* An input: `bytes` of host memory at any alignment or, if `read` is set, a stream of any length.
 * Pinned memory goes straight to the device, and pageable memory through a pinned buffer. */
typedef struct gft_source {
  const void *memory;
  uint64_t bytes;
  /* Stores up to `capacity` bytes and sets *count to how many; zero means the end. Callbacks run on
   * the caller's thread, and must not use this pipeline or keep `buffer`. Their `error` is never
   * NULL, and a failure ends the run with its status and message. */
  gft_status (*read)(void *user, void *buffer, uint64_t capacity, uint64_t *count,
                     gft_error *error);
  void *user;
} gft_source;

/* An output: host memory with room for `bytes` or, if `write` is set, a stream. */
typedef struct gft_sink {
  void *memory;
  uint64_t bytes;
  /* Takes the next `count` bytes, which are whole elements. */
  gft_status (*write)(void *user, const void *buffer, uint64_t count, gft_error *error);
  void *user;
} gft_sink;

/* `options` may be NULL. Free a pipeline before its context; freeing NULL does nothing. */
GFT_API gft_status gft_pipeline_create(gft_pipeline **pipeline, gft_context *context,
                                       const gft_pipeline_options *options, gft_error *error);
GFT_API void gft_pipeline_free(gft_pipeline *pipeline);

/* Runs a plan over inputs of equal length, and returns when the output is complete.
 *
 *   plan            inputs                           output
 *   mul             2                                an element for each; it may be an input
 *   square, inv     1                                likewise
 *   map             one for each variable            likewise
 *   dot             2                                one element
 *   ntt             1: any number of whole inputs    the transform of each; it may be the input
 *   encode          1: any number of whole messages  a codeword for each
 *
 * The output must not otherwise overlap an input, except for dot's, which is written last. A fault
 * in a stream, such as a partial element, shows only when it is reached, by which time some of the
 * output may be written. After any failure the pipeline is idle and can run again. */
GFT_API gft_status gft_pipeline_run(gft_pipeline *pipeline, const gft_plan *plan,
                                    const gft_sink *out, const gft_source *inputs,
                                    size_t input_count, gft_error *error);

/* Plan "ghash" or "polyval": hashes `aad`, which may be NULL, and then `data`. `out` and `key` are
 * GFT_HASH_BYTES each, in host memory. It returns when the digest is there. */
GFT_API gft_status gft_pipeline_hash(gft_pipeline *pipeline, const gft_plan *plan, void *out,
                                     const void *key, const gft_source *aad, const gft_source *data,
                                     gft_error *error);

#endif
