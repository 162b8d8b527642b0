/* Hashing a batch. Only the device knows the lengths, so one kernel hashes the messages that are
 * about as long as the plan expects, and a second spreads the longer ones over the whole device. */
#include "base/numbers.h"
#include "runtime/ops/hash/hash.h"

#include <assert.h>
#include <stdalign.h>

static_assert(sizeof(HashMessage) == sizeof(gft_hash_message) &&
                  offsetof(HashMessage, aad) == offsetof(gft_hash_message, aad) &&
                  offsetof(HashMessage, data) == offsetof(gft_hash_message, data),
              "the kernels read the caller's messages");

/* The threads of the grid for long messages, which is one wave. */
static uint64_t long_threads(const HashPlan *state) {
  return state->long_messages->resident_blocks * state->long_messages->entry.block;
}

/* A small batch gets larger teams than its lengths call for, since the threads are there. */
static uint32_t choose_log_team(const gft_plan *plan, uint64_t count) {
  const HashPlan *state = plan->state;
  uint64_t threads = long_threads(state);
  uint32_t log_team = state->log_team;
  while (log_team < HASH_LOG_WARP && count << (log_team + 1) <= threads) {
    log_team++;
  }
  return log_team;
}

static gft_status launch_slice(const gft_plan *plan, void *out, const void *messages,
                               uint64_t count, const gft_launch *launch, gft_error *error) {
  const HashPlan *state = plan->state;
  HashBatchArguments arguments = {
      .messages = messages,
      .out = out,
      .tally = launch->scratch,
      .long_messages = (HashLongMessage *)launch->scratch + 1,
      .count = (uint32_t)count,
      .log_team = choose_log_team(plan, count),
      .long_warps = (uint32_t)(long_threads(state) >> HASH_LOG_WARP),
  };
  Device *device = plan->device;
  uint64_t blocks = divide_up(count << arguments.log_team, state->short_messages->entry.block);
  TRY(device_fill(device, arguments.tally, 0, sizeof *arguments.tally, launch->stream, error));
  TRY(device_launch(device, state->short_messages, blocks, &arguments, launch->stream, error));
  return device_launch(device, state->long_messages, state->long_messages->resident_blocks,
                       &arguments, launch->stream, error);
}

static gft_status check_messages(const void *out, const void *messages, uint64_t count,
                                 gft_error *error) {
  if (messages == NULL || (uintptr_t)messages % alignof(gft_hash_message) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "`messages` is %s: pass an array of gft_hash_message in device memory",
                messages == NULL ? "NULL" : "misaligned");
  }
  if (count > (UINTPTR_MAX - (uintptr_t)messages) / sizeof(gft_hash_message)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`count` is more messages than memory can hold");
  }
  if (ranges_overlap(out, count * GFT_HASH_BYTES, messages, count * sizeof(gft_hash_message))) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`out` overlaps `messages`: give it memory of its own");
  }
  return GFT_OK;
}

gft_status gft_hash_batch(const gft_plan *plan, void *out, const gft_hash_message *messages,
                          uint64_t count, const gft_launch *launch, gft_error *error) {
  TRY(hash_expect(plan, error));
  if (count == 0) {
    return GFT_OK;
  }
  TRY(hash_check_digests("out", out, error));
  TRY(check_messages(out, messages, count, error));
  uint64_t scratch_bytes = hash_scratch_bytes(plan, 0);
  TRY(launch_check_scratch(launch, scratch_bytes, error));
  TRY(launch_check_apart(launch, scratch_bytes, "out", out, count * GFT_HASH_BYTES, error));
  TRY(launch_check_apart(launch, scratch_bytes, "messages", messages, count * sizeof *messages,
                         error));
  const HashPlan *state = plan->state;
  for (uint64_t first = 0; first < count; first += state->slice) {
    TRY(launch_slice(plan, (uint8_t *)out + first * GFT_HASH_BYTES, messages + first,
                     min_u64(state->slice, count - first), launch, error));
  }
  return GFT_OK;
}
