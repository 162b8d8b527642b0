/* What follows from which shards are lost, whatever the others hold. */
#ifndef RUNTIME_OPS_ERASURE_LOSSES_H
#define RUNTIME_OPS_ERASURE_LOSSES_H

#include "runtime/ops/erasure/code.h"

typedef struct Losses {
  uint32_t count;
  uint64_t bits[MAX_SHARDS / 64];
} Losses;

static inline bool is_lost(const Losses *losses, uint32_t shard) {
  return losses->bits[shard / 64] >> shard % 64 & 1;
}

/* Reads `count` numbers of 32 bits, at any alignment. It refuses one that is no shard's or comes
 * twice, and more of them than there are parity shards. */
gft_status losses_read(Losses *losses, const Code *code, const void *lost, uint64_t count,
                       gft_error *error);

/* Each lost shard as a sum of multiples of K survivors. Both lists ascend. */
typedef struct Recovery {
  uint8_t survivors[MAX_BYTE_SHARDS];
  uint8_t lost[MAX_BYTE_SHARDS];
  uint8_t matrix[MAX_BYTE_SHARDS * MAX_BYTE_SHARDS / 4]; /* a row for each lost shard */
} Recovery;

/* For symbols of 8 bits. It fails only if no choice of survivors would do. */
gft_status losses_solve(Recovery *recovery, const Code *code, const Losses *losses,
                        gft_error *error);

/* For Leopard: allocates the decoder's factor for each position. A survivor's is the value of the
 * polynomial that vanishes wherever a shard is missing. A lost shard's is the inverse of that
 * polynomial's derivative, plus FACTOR_IS_LOST. The other positions have zero. */
gft_status losses_locate(uint32_t **factors, const Code *code, const Losses *losses,
                         gft_error *error);

#endif
