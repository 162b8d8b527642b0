/* The ciphers' grids and launches. Whatever a launch derives from a key, it wipes. */
#include "base/numbers.h"
#include "base/settings.h"
#include "runtime/ops/aead/aead.h"
#include "runtime/ops/aead/reference.h"

#include <string.h>

enum {
  LOG_WARP = 5,
  /* A block of threads is worth filling its tables if each encrypts this many blocks. */
  MIN_THREAD_BLOCKS = 2
};

typedef struct AeadPlan {
  const Kernel *first;
  const Kernel *second;
  const Kernel *batch;
  uint32_t log_team; /* the team that suits a message of the plan's size */
} AeadPlan;

gft_status aead_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(AeadPlan), error));
  AeadPlan *state = plan->state;
  uint64_t thread_bytes = settings_number(plan->variant, "run", 1) * AES_BLOCK_BYTES;
  uint64_t team = max_u64(plan->request->options.size / thread_bytes, 1);
  state->log_team = (uint32_t)min_u64(floor_log2(team), LOG_WARP);
  TRY(plan_kernel(plan, "aead_first", &state->first, error));
  TRY(plan_kernel(plan, "aead_second", &state->second, error));
  return plan_kernel(plan, "aead_batch", &state->batch, error);
}

static uint64_t choose_grid(const Kernel *kernel, const AeadMessage *message) {
  uint64_t blocks = (message->aad_bytes + message->bytes) / AES_BLOCK_BYTES;
  return min_u64(blocks / MIN_THREAD_BLOCKS / kernel->entry.block + 1, kernel->resident_blocks);
}

/* The sum is cleared afterwards too, since with the ciphertext it would give away the hash key. */
static gft_status queue_passes(const AeadTask *task, const AeadOneArguments *arguments,
                               gft_error *error) {
  const AeadPlan *state = task->plan->state;
  Device *device = task->plan->device;
  bool only_tag_is_left = !task->opens && !aead_is_siv(task->plan->request);
  uint64_t first_grid = choose_grid(state->first, &arguments->message);
  uint64_t second_grid = only_tag_is_left ? 1 : choose_grid(state->second, &arguments->message);
  TRY(device_fill(device, arguments->sum, 0, AES_BLOCK_BYTES, task->stream, error));
  TRY(device_launch(device, state->first, first_grid, arguments, task->stream, error));
  TRY(device_launch(device, state->second, second_grid, arguments, task->stream, error));
  return device_fill(device, arguments->sum, 0, AES_BLOCK_BYTES, task->stream, error);
}

gft_status aead_queue_one(const AeadTask *task, AeadMessage message, AeadScratch *scratch,
                          uint32_t *status, gft_error *error) {
  AeadOneArguments arguments = {.opens = task->opens, .message = message, .sum = scratch->sum};
  arguments.status = status;
  aes_expand(&arguments.key, task->key, task->key_bytes);
  if (aead_is_siv(task->plan->request)) {
    memcpy(&arguments.nonce, message.iv, AEAD_NONCE_BYTES);
  } else {
    arguments.nonce = gcm_first_counter(&arguments.key, message.iv, message.iv_bytes);
  }
  gft_status queued = queue_passes(task, &arguments, error);
  explicit_bzero(&arguments, sizeof arguments);
  return queued;
}

/* A small batch gets larger teams than its lengths call for, since the threads are there. */
gft_status aead_queue_batch(const AeadTask *task, const AeadMessage *messages, uint64_t count,
                            uint32_t *statuses, gft_error *error) {
  const AeadPlan *state = task->plan->state;
  uint64_t threads = state->batch->resident_blocks * state->batch->entry.block;
  AeadBatchArguments arguments = {
      .opens = task->opens, .log_team = state->log_team, .messages = messages, .count = count};
  arguments.statuses = statuses;
  while (arguments.log_team < LOG_WARP && count << (arguments.log_team + 1) <= threads) {
    arguments.log_team++;
  }
  uint64_t warps = divide_up(count << arguments.log_team, 1 << LOG_WARP);
  aes_expand(&arguments.key, task->key, task->key_bytes);
  gft_status queued =
      device_launch(task->plan->device, state->batch, min_u64(warps, state->batch->resident_blocks),
                    &arguments, task->stream, error);
  explicit_bzero(&arguments, sizeof arguments);
  return queued;
}
