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

/* The encoding of a request's stripes, whose data and whose parity each lie end to end. */
Coding coding_to_encode(const Request *request, void *parity, const void *data, uint64_t bytes);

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

/* What a decoding works out on the CPU. It serves every coding that has the same losses, and wants
 * the same shards rebuilt. */
typedef struct Solution {
  uint32_t *factors; /* for transforms, as losses_locate gives them; otherwise NULL */
  Recovery recovery; /* for a matrix, with rows for the wanted shards alone */
  uint32_t rows;
} Solution;

/* The two halves of coder_queue, for a coding that has work to do. Free the solution's factors,
 * even after a failure. */
gft_status coder_solve(Solution *solution, const gft_plan *plan, const Coding *coding,
                       gft_error *error);
gft_status coder_queue_solved(const gft_plan *plan, const Coding *coding, const Solution *solution,
                              const gft_launch *launch, gft_error *error);

#endif
