/* Erasure codes. Both plans need the options `code` and `shards`. Shards are numbered from zero,
 * the K of data before the R of parity. They may have any length and address, except that for
 * "leopard" the length is a multiple of 64 and the address one of 16. */
#ifndef GFTUNE_ERASURE_H
#define GFTUNE_ERASURE_H

#include "pipeline.h"

/* Plan "erasure": writes R shards from K, where each kind lies end to end. With the option `batch`,
 * each array has that many stripes end to end. `shard_bytes` is the size that scratch goes by. */
GFT_API gft_status gft_erasure(const gft_plan *plan, void *parity, const void *data,
                               uint64_t shard_bytes, const gft_launch *launch, gft_error *error);

/* Plan "reconstruct": rewrites those of K + R shards whose numbers are in `lost`, in host memory.
 * If the others cannot give them, it fails and writes nothing. It may allocate host memory. */
GFT_API gft_status gft_reconstruct(const gft_plan *plan, void *shards, uint64_t shard_bytes,
                                   const uint32_t *lost, uint64_t lost_count,
                                   const gft_launch *launch, gft_error *error);

/* Shards in separate buffers. Shard i of stripe s is at shards[i] + s * stride. The functions that
 * take them may allocate host memory, and ignore the option `batch`. */
typedef struct gft_stripes {
  void *const *shards; /* K + R addresses; the list itself is in host memory */
  uint64_t shard_bytes;
  uint64_t count;  /* of stripes; zero stands for one */
  uint64_t stride; /* in bytes; one stripe needs none */
} gft_stripes;

/* The scratch for encoding or reconstructing, and for verifying. The addresses are not read. */
GFT_API uint64_t gft_stripes_scratch_bytes(const gft_plan *plan, const gft_stripes *stripes);
GFT_API uint64_t gft_stripes_verify_scratch_bytes(const gft_plan *plan, const gft_stripes *stripes);

/* Plan "erasure": overwrites the parity. */
GFT_API gft_status gft_stripes_encode(const gft_plan *plan, const gft_stripes *stripes,
                                      const gft_launch *launch, gft_error *error);

/* Plan "erasure": sets wrong[s], in device memory, to 0 if stripe s has the parity of its data, and
 * otherwise to 1. It changes no shard. */
GFT_API gft_status gft_stripes_verify(const gft_plan *plan, uint32_t *wrong,
                                      const gft_stripes *stripes, const gft_launch *launch,
                                      gft_error *error);

/* Plan "erasure", with symbols of 8 bits: corrects the parity after data shard `index` has changed.
 * `old` is what it held, with the same stride, or NULL for zeros. The other data shards are not
 * read, and may be NULL. It needs no scratch. */
GFT_API gft_status gft_stripes_update(const gft_plan *plan, const gft_stripes *stripes,
                                      uint64_t index, const void *old, const gft_launch *launch,
                                      gft_error *error);

/* Plan "reconstruct": as gft_reconstruct. A lost shard whose address is NULL is not rebuilt. */
GFT_API gft_status gft_stripes_reconstruct(const gft_plan *plan, const gft_stripes *stripes,
                                           const uint32_t *lost, uint64_t lost_count,
                                           const gft_launch *launch, gft_error *error);

/* Encoding and reconstruction of shards in host memory, of any size and at any address. These
 * return when the shards are written. */
GFT_API gft_status gft_pipeline_erasure(gft_pipeline *pipeline, const gft_plan *plan,
                                        const gft_stripes *stripes, gft_error *error);
GFT_API gft_status gft_pipeline_reconstruct(gft_pipeline *pipeline, const gft_plan *plan,
                                            const gft_stripes *stripes, const uint32_t *lost,
                                            uint64_t lost_count, gft_error *error);

#endif
