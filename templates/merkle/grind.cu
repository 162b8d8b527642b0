/* Grinding: the smallest nonce for which SHA-256(state, nonce) starts with enough zero bits.
 *
 * Thread t of T tries t, t + T, t + 2T and so on, until it succeeds or passes the smallest success
 * that any thread has posted. So every smaller nonce is tried, in whatever order the threads run.
 * The last block to finish hands the result over. */
#include "prelude/atomics.h"
#include "templates/merkle/sha256.cu"

DEVICE bool succeeds(const GrindArguments *arguments, u64 nonce) {
  const Hashing *hashing = &arguments->hashing;
  Block block = {{0}};
  Hash state;
  UNROLL
  for (u32 i = 0; i < GRIND_STATE_WORDS; i++) {
    block.word[i] = arguments->words[i];
    state.word[i] = arguments->after_words[i];
  }
  block.word[GRIND_STATE_WORDS] = reverse_bytes(low32(nonce));
  block.word[GRIND_STATE_WORDS + 1] = reverse_bytes(high32(nonce));
  block.word[GRIND_STATE_WORDS + 2] = 0x80000000;
  block.word[15] = 32 * (GRIND_STATE_WORDS + 2);
  UNROLL
  for (u32 i = GRIND_STATE_WORDS; i < 16; i++) {
    state = sha256_round(state, block.word[i] + hashing->sha256.round_constants[i], hashing);
  }
  state = feed_forward(initial_state(), scheduled_rounds(state, block, hashing), hashing);
  return join32(state.word[1], state.word[0]) <= arguments->largest_start;
}

DEVICE void grind(const GrindArguments *arguments) {
  bool alone = block_count() == 1;
  NonceSearch *search = alone ? (NonceSearch *)shared_memory() : arguments->search;
  volatile u64 *smallest = &search->smallest;
  if (alone && thread_index() == 0) {
    *smallest = ~0ULL;
  }
  block_barrier();

  u64 nonce = (u64)block_index() * BLOCK + thread_index();
  NO_UNROLL
  do {
    if (succeeds(arguments, nonce)) {
      atomic_min64(&search->smallest, nonce);
    }
    nonce += (u64)block_count() * BLOCK;
  } while (nonce < *smallest);

  block_barrier();
  if (thread_index() == 0) {
    fence_device();
    if (alone || atomic_add32(&search->last_finished, 1) + 2 == block_count()) {
      fence_device();
      *arguments->nonce = *smallest;
    }
  }
}
