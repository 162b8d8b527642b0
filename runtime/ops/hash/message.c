/* Hashing one message in one call. */
#include "base/numbers.h"
#include "runtime/ops/hash/hash.h"

#include <math.h>
#include <string.h>

enum {
  /* A thread is worth its powers of the key only if it hashes this many of a message's blocks. */
  MIN_THREAD_BLOCKS = 8,
  /* A grid of one needs no launch to clear the digest first, which is worth this many for each. */
  LONE_THREAD_BLOCKS = 32,
  /* The grid has this many threads times the square root of the message's blocks. */
  THREADS_PER_ROOT_BLOCK = 32,
  MAX_THREADS = 1 << 24,
  MAX_LOG_BYTES = 61
};

gft_status hash_expect(const gft_plan *plan, gft_error *error) {
  if (plan != NULL && plan->request->operation == &POLYVAL_OPERATION) {
    return GFT_OK;
  }
  return plan_expect(plan, &GHASH_OPERATION, error);
}

gft_status hash_check_digests(const char *name, const void *digests, gft_error *error) {
  if (digests == NULL || (uintptr_t)digests % GFT_HASH_BYTES != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`%s` is %s: pass device memory aligned to %d bytes",
                name, digests == NULL ? "NULL" : "misaligned", GFT_HASH_BYTES);
  }
  return GFT_OK;
}

gft_status hash_check_bytes(const char *name, const void *data, uint64_t bytes, uint64_t before,
                            gft_error *error) {
  if (data == NULL && bytes != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`%s` is NULL, but its length is not zero", name);
  }
  if (bytes >= (UINT64_C(1) << MAX_LOG_BYTES) - before) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`%s` is too long: it must stay below 2^%d bytes", name,
                MAX_LOG_BYTES);
  }
  return GFT_OK;
}

gft_status hash_copy_key(void *to, const void *key, gft_error *error) {
  if (key == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`key` is NULL: pass %d bytes in host memory",
                GFT_HASH_BYTES);
  }
  memcpy(to, key, GFT_HASH_BYTES);
  return GFT_OK;
}

/* Each thread costs two powers of the key, and shortens every other thread's chain of loads. The
 * sum of the two is least when the threads go with the square root of the length. */
static uint64_t choose_grid(const HashPlan *state, uint64_t bytes) {
  uint64_t length = bytes / HASH_BLOCK_BYTES;
  if (length / LONE_THREAD_BLOCKS <= state->one->entry.block) {
    return 1;
  }
  uint64_t threads =
      min_u64(THREADS_PER_ROOT_BLOCK * (uint64_t)sqrt((double)length), length / MIN_THREAD_BLOCKS);
  uint64_t grid = divide_up(min_u64(threads, MAX_THREADS), state->one->entry.block);
  /* The work is shared evenly, so a last wave that is not full takes as long as a full one. */
  uint64_t wave = state->one->resident_blocks;
  return grid > wave ? grid - grid % wave : grid;
}

gft_status hash_launch_one(const gft_plan *plan, const HashOneArguments *arguments, void *stream,
                           gft_error *error) {
  const HashPlan *state = plan->state;
  const HashMessage *message = &arguments->job.message;
  if (ranges_overlap(arguments->out, GFT_HASH_BYTES, message->aad, message->aad_bytes) ||
      ranges_overlap(arguments->out, GFT_HASH_BYTES, message->data, message->bytes)) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "the digest, or the state's memory, overlaps the message: give it memory of its own");
  }
  uint64_t blocks = choose_grid(state, message->aad_bytes + message->bytes);
  if (blocks > 1) {
    TRY(device_fill(plan->device, arguments->out, 0, GFT_HASH_BYTES, stream, error));
  }
  return device_launch(plan->device, state->one, blocks, arguments, stream, error);
}

gft_status hash_queue(const Call *call, Argument aad, gft_error *error) {
  Argument data = call->arguments[call->count - 1];
  HashMessage message = {
      .aad = aad.memory, .aad_bytes = aad.count, .data = data.memory, .bytes = data.count};
  memcpy(message.key, call_memory(call, HASH_BUFFER_KEY), GFT_HASH_BYTES);
  HashJob job = {.message = message, .lengths = {aad.count, data.count}, .ends = 1};
  HashOneArguments arguments = {.job = job, .out = call_memory(call, HASH_BUFFER_OUT)};
  return hash_launch_one(call->plan, &arguments, call->launch.stream, error);
}
