/* The second half of verification: the parity that is stored against the parity worked out. */
#include "prelude/atomics.h"
#include "templates/erasure/arguments.h"
#include "templates/matrix/ragged.cu"

DEVICE void compare(const CompareArguments *arguments) {
  u64 piece = (u64)block_index() * BLOCK + thread_index();
  if (piece >= arguments->pieces) {
    return;
  }
  u64 row_pieces = (arguments->bytes + PIECE_BYTES - 1) / PIECE_BYTES;
  u64 stripe = piece / row_pieces;
  u64 offset = piece % row_pieces * PIECE_BYTES;
  const u8 *expected = (const u8 *)arguments->expected + stripe * arguments->expected_stride;
  u64 difference = 0;
  for (u32 i = 0; i < arguments->count; i++) {
    const u8 *shard = (const u8 *)arguments->shards[i] + stripe * arguments->stride;
    Bytes16 a = load_ragged(shard + offset, offset, arguments->bytes - offset);
    Bytes16 b =
        load_ragged(expected + i * arguments->pitch + offset, offset, arguments->bytes - offset);
    difference |= (a.low ^ b.low) | (a.high ^ b.high);
  }
  if (difference != 0 && *(volatile u32 *)&arguments->flags[stripe] == 0) {
    atomic_swap_if32(arguments->flags + stripe, 0, 1);
  }
}
