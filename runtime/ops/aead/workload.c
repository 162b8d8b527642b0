/* What the tuner times and verification checks: `batch` messages of `size` bytes.
 *
 * With an even size they are sealed, or with `decrypt` opened. An odd size is the hard case: they
 * are sealed and then opened, with uneven lengths, additional data, unusual IVs and some forgeries,
 * and the first two go one at a time. */
#include "base/numbers.h"
#include "runtime/ops/aead/aead.h"
#include "runtime/ops/aead/reference.h"

#include <stdlib.h>
#include <string.h>

enum {
  KEY,
  HOST_IV, /* for the messages that go one at a time */
  IVS,
  PLAIN,
  SEALED,
  OPENED,
  STATUSES,
  LISTS /* the messages to seal, and then those to open */
};

enum {
  IV_ROOM = 32,
  RAGGED_SINGLES = 2
};

static bool is_ragged(const Request *request) {
  return request->options.size % 2 != 0;
}

static bool seals(const Request *request) {
  return is_ragged(request) || request->options.decrypt == 0;
}

static bool opens(const Request *request) {
  return is_ragged(request) || request->options.decrypt != 0;
}

static bool is_forged(const Request *request, uint64_t index) {
  return is_ragged(request) && index % 5 == 1;
}

static uint64_t single_count(const Request *request) {
  return request->options.batch == 1 ? 1 : is_ragged(request) ? RAGGED_SINGLES : 0;
}

/* Where a message starts among the plain ones. Ragged ones come in pairs, short and then long. */
static uint64_t start_of(const Request *request, uint64_t index) {
  uint64_t size = request->options.size;
  bool moves = is_ragged(request) && index % 2 != 0 && index < request->options.batch;
  return index * size - (moves ? index * index * 13 % (size + 1) : 0);
}

static AeadMessage message_to_seal(const Request *request, void *const *buffers, uint64_t index) {
  uint64_t start = start_of(request, index);
  const uint8_t *ivs = buffers[IVS];
  AeadMessage message = {
      .out = (uint8_t *)buffers[SEALED] + start + index * AEAD_TAG_BYTES,
      .iv = index < single_count(request) ? buffers[HOST_IV] : ivs + index * IV_ROOM,
      .iv_bytes = AEAD_NONCE_BYTES,
      .data = (const uint8_t *)buffers[PLAIN] + start,
      .bytes = start_of(request, index + 1) - start,
  };
  if (is_ragged(request)) {
    message.aad = message.data;
    message.aad_bytes = message.bytes * ((index + 1) % 4) / 4;
    if (!aead_is_siv(request) && index % 3 == 1) {
      message.iv_bytes = 1 + index * 17 % IV_ROOM;
    }
  }
  return message;
}

static AeadMessage message_to_open(const Request *request, void *const *buffers, uint64_t index) {
  AeadMessage message = message_to_seal(request, buffers, index);
  message.data = message.out;
  message.bytes += AEAD_TAG_BYTES;
  message.out = (uint8_t *)buffers[OPENED] + start_of(request, index);
  if (is_forged(request, index)) {
    message.aad = buffers[IVS];
    message.aad_bytes = IV_ROOM;
  }
  return message;
}

void aead_workload(const Request *request, Workload *workload) {
  uint64_t count = request->options.batch;
  uint64_t bytes = count * request->options.size;
  const Buffer buffers[] = {
      [KEY] = {"key", BUFFER_INPUT, request->options.key_bytes, .on_host = true},
      [HOST_IV] = {"iv", BUFFER_INPUT, IV_ROOM, .on_host = true},
      [IVS] = {"ivs", BUFFER_INPUT, .bytes = count * IV_ROOM},
      [PLAIN] = {"data", BUFFER_INPUT, .bytes = bytes},
      [SEALED] = {"sealed", seals(request) ? BUFFER_OUTPUT : BUFFER_INPUT,
                  .bytes = bytes + count * AEAD_TAG_BYTES},
      [OPENED] = {"opened", BUFFER_OUTPUT, .bytes = opens(request) ? bytes : 0},
      [STATUSES] = {"statuses", BUFFER_OUTPUT, .bytes = count * sizeof(uint32_t)},
      [LISTS] = {"messages", BUFFER_INPUT, .bytes = 2 * count * sizeof(AeadMessage)},
  };
  for (size_t i = 0; i < COUNT_OF(buffers); i++) {
    workload_add(workload, buffers[i]);
  }
  workload->items = (double)bytes;
  workload->unit = "bytes";
  workload->arranges = count > 1 || !seals(request);
  workload->ceiling = CEILING_NONE;
}

static gft_status queue_all(const gft_plan *plan, void *const *buffers, bool opening,
                            const gft_launch *launch, gft_error *error) {
  const Request *request = plan->request;
  AeadTask task = {plan, opening, buffers[KEY], request->options.key_bytes, launch->stream};
  uint32_t *statuses = buffers[STATUSES];
  uint64_t count = request->options.batch;
  uint64_t singles = single_count(request);
  for (uint64_t i = 0; i < singles; i++) {
    AeadMessage message = (opening ? message_to_open : message_to_seal)(request, buffers, i);
    TRY(aead_queue_one(&task, message, launch->scratch, statuses + i, error));
  }
  const AeadMessage *list = (const AeadMessage *)buffers[LISTS] + (opening ? count : 0);
  return count > singles
             ? aead_queue_batch(&task, list + singles, count - singles, statuses + singles, error)
             : GFT_OK;
}

static gft_status list_messages(const gft_plan *plan, void *const *buffers, gft_error *error) {
  uint64_t count = plan->request->options.batch;
  AeadMessage *list = calloc(2 * count, sizeof *list);
  if (list == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint64_t i = single_count(plan->request); i < count; i++) {
    list[i] = message_to_seal(plan->request, buffers, i);
    if (opens(plan->request)) {
      list[count + i] = message_to_open(plan->request, buffers, i);
    }
  }
  gft_status status =
      gft_upload(plan->context, buffers[LISTS], list, 2 * count * sizeof *list, NULL, error);
  free(list);
  return status;
}

/* To time opening alone, the messages are sealed here. */
gft_status aead_arrange(const gft_plan *plan, void *const *buffers, gft_error *error) {
  TRY(list_messages(plan, buffers, error));
  if (seals(plan->request)) {
    return GFT_OK;
  }
  gft_launch launch = {0};
  TRY(gft_alloc(plan->context, &launch.scratch, sizeof(AeadScratch), error));
  gft_status status = queue_all(plan, buffers, false, &launch, error);
  status = status == GFT_OK ? gft_synchronize(plan->context, NULL, error) : status;
  gft_free(plan->context, launch.scratch);
  return status;
}

gft_status aead_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error) {
  TRY(launch_check_scratch(launch, sizeof(AeadScratch), error));
  TRY(seals(plan->request) ? queue_all(plan, buffers, false, launch, error) : GFT_OK);
  return opens(plan->request) ? queue_all(plan, buffers, true, launch, error) : GFT_OK;
}

gft_status aead_reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  AesKey key;
  aes_expand(&key, buffers[KEY], request->options.key_bytes);
  uint32_t *statuses = buffers[STATUSES];
  for (uint64_t i = 0; i < request->options.batch; i++) {
    AeadMessage message = message_to_seal(request, buffers, i);
    if (seals(request)) {
      (aead_is_siv(request) ? reference_gcm_siv : reference_gcm)(&key, &message);
    }
    statuses[i] = is_forged(request, i) ? AEAD_FORGED : AEAD_DONE;
    if (is_forged(request, i)) {
      memset(message_to_open(request, buffers, i).out, 0, message.bytes);
    } else if (opens(request)) {
      memcpy(message_to_open(request, buffers, i).out, message.data, message.bytes);
    }
  }
  return GFT_OK;
}

bool aead_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  static const gft_plan_options SHAPES[] = {
      {.size = 1501, .batch = 13, .key_bytes = 32}, /* every kernel, both ways */
      {.size = 0, .batch = 1, .key_bytes = 16},
      {.size = 70001, .batch = 1, .key_bytes = 16},
      {.size = 9008, .batch = 3, .key_bytes = 24},
      {.size = 300000, .batch = 1, .key_bytes = 32, .decrypt = 1},
      {.size = 19, .batch = 300, .key_bytes = 16},
      {.size = 48, .batch = 70000, .key_bytes = 16, .decrypt = 1}, /* teams under a warp */
  };
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  const gft_plan_options *shape = &SHAPES[index];
  bool lacks_key = aead_is_siv(plan->request) && shape->key_bytes == 24;
  bool is_slow = shape->batch > 1000 && device_info(plan->device)->is_host;
  options->size = shape->size;
  options->batch = is_slow ? 1000 : shape->batch;
  options->key_bytes = lacks_key ? 16 : shape->key_bytes;
  options->decrypt = shape->decrypt;
  return true;
}
