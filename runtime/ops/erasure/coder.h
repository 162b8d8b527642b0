/* A plan of `erasure` or `reconstruct`, and the one job that all their entry points come down to.
 */
#ifndef RUNTIME_OPS_ERASURE_CODER_H
#define RUNTIME_OPS_ERASURE_CODER_H

#include "runtime/ops/erasure/losses.h"

/* Where shards lie: at the addresses of a list in host memory, or else `pitch` apart. */
typedef struct Shards {
  uint8_t *base;
  uint64_t pitch;
  void *const *list;
  uint64_t stride; /* from a shard to the same shard of the next stripe */
} Shards;

static inline void *shard_at(const Shards *shards, uint32_t index) {
  return shards->list != NULL ? shards->list[index] : shards->base + index * shards->pitch;
}

/* Stripes of `count` shards each, with all of them end to end. */
static inline Shards shards_end_to_end(const void *memory, uint64_t count, uint64_t bytes) {
  return (Shards){.base = (uint8_t *)memory, .pitch = bytes, .stride = count * bytes};
}

/* Encoding goes from K shards to R. Decoding numbers all K + R on both sides: it reads survivors,
 * and writes those lost shards that have an address. */
typedef struct Coding {
  Shards from;
  Shards to;
  uint64_t bytes;
  uint64_t stripes;
  const Losses *losses; /* NULL to encode */
} Coding;

/* A plan's state. */
typedef struct Coder {
  Multiplier multiplier;
  struct Leopard *leopard; /* NULL unless the method is `transform` */
} Coder;

static inline const Code *plan_code(const gft_plan *plan) {
  return plan->request->detail;
}

/* An Operation's members. */
gft_status coder_describe(Request *request, gft_error *error);
gft_status coder_prepare(gft_plan *plan, gft_error *error);
void coder_release(gft_plan *plan);

/* `bytes` are those of a shard in all the stripes together. */
uint64_t coder_scratch_bytes(const gft_plan *plan, uint64_t bytes);

/* Queues a coding whose memory and scratch have been checked. */
gft_status coder_queue(const gft_plan *plan, const Coding *coding, const gft_launch *launch,
                       gft_error *error);

#endif
