/* What the tuner times and verification checks: `batch` messages of `size` blocks.
 *
 * With an even size they are aligned, of one length, and have no additional data. With an odd size
 * the same bytes are cut up raggedly instead: at any alignment, into very uneven lengths, with
 * additional data. A ragged batch also sends a message through each of the other two interfaces. */
#include "base/numbers.h"
#include "base/random.h"
#include "runtime/ops/hash/hash.h"
#include "runtime/ops/hash/reference.h"

#include <stdlib.h>
#include <string.h>

enum {
  /* A ragged batch's first message is hashed in one call, and its second in pieces. */
  SINGLE_MESSAGES = 2,
  /* The next few are long: each takes a quarter of the bytes that are left. */
  LONG_MESSAGES = 3,
  PIECES = 3
};

/* Cuts the data into messages, one after another. */
typedef struct Cutter {
  const Request *request;
  const uint8_t *next;
  uint64_t bytes_left;
  uint64_t index;
  Random random;
} Cutter;

static uint64_t message_count(const Request *request) {
  return request->options.batch;
}

static uint64_t data_bytes(const Request *request) {
  return message_count(request) * request->options.size * GFT_HASH_BYTES;
}

static bool is_ragged(const Request *request) {
  return request->options.size % 2 != 0;
}

static bool is_ghash(const Request *request) {
  return request->operation == &GHASH_OPERATION;
}

/* How many messages go ahead of the batch, under the key in host memory. */
static uint64_t single_count(const Request *request) {
  if (message_count(request) == 1) {
    return 1;
  }
  return is_ragged(request) ? SINGLE_MESSAGES : 0;
}

bool hash_workload_is_plain(const Request *request) {
  return message_count(request) == 1 && !is_ragged(request);
}

static Cutter cutter_start(const Request *request, void *const *buffers) {
  return (Cutter){.request = request,
                  .next = buffers[HASH_BUFFER_DATA],
                  .bytes_left = data_bytes(request),
                  .random = {request->options.size}};
}

static const void *cutter_take(Cutter *cutter, uint64_t bytes) {
  const uint8_t *start = cutter->next;
  cutter->next += bytes;
  cutter->bytes_left -= bytes;
  return start;
}

static uint64_t random_up_to(Cutter *cutter, uint64_t most) {
  return random_next(&cutter->random) % (most + 1);
}

static uint64_t ragged_length(Cutter *cutter) {
  uint64_t messages_left = message_count(cutter->request) - cutter->index;
  if (messages_left == 1) {
    return cutter->bytes_left;
  }
  if (cutter->index >= SINGLE_MESSAGES && cutter->index < SINGLE_MESSAGES + LONG_MESSAGES) {
    return cutter->bytes_left / 4;
  }
  return random_up_to(cutter, 2 * cutter->bytes_left / messages_left);
}

/* Sets all of the next message but its key. */
static void cut_message(Cutter *cutter, gft_hash_message *message) {
  const Request *request = cutter->request;
  uint64_t bytes = request->options.size * GFT_HASH_BYTES;
  uint64_t aad_bytes = 0;
  if (is_ragged(request)) {
    cutter_take(cutter, random_up_to(cutter, min_u64(cutter->bytes_left, GFT_HASH_BYTES - 1)));
    bytes = ragged_length(cutter);
    bool has_aad = is_ghash(request) ? cutter->index % 4 != 3 : cutter->index % 4 == 1;
    aad_bytes = has_aad ? random_up_to(cutter, bytes) : 0;
  }
  message->aad_bytes = aad_bytes;
  message->aad = cutter_take(cutter, aad_bytes);
  message->bytes = bytes - aad_bytes;
  message->data = cutter_take(cutter, message->bytes);
  cutter->index++;
}

void hash_workload(const Request *request, Workload *workload) {
  uint64_t count = message_count(request);
  uint64_t bytes = data_bytes(request);
  workload_add(workload,
               (Buffer){.name = "out", .role = BUFFER_OUTPUT, .bytes = count * GFT_HASH_BYTES});
  workload_add(workload, (Buffer){.name = "key", .bytes = GFT_HASH_BYTES, .on_host = true});
  workload_add(workload, (Buffer){.name = "data", .bytes = bytes});
  if (count > 1) {
    workload_add(workload, (Buffer){.name = "messages", .bytes = count * sizeof(gft_hash_message)});
  }
  workload->items = (double)bytes;
  workload->unit = "bytes";
  workload->arranges = count > 1;
  workload->ceiling = CEILING_READ;
  workload->ceiling_bytes = (double)bytes;
}

/* Points the messages at the data, and keeps their random keys. */
static gft_status arrange_through(const gft_plan *plan, void *const *buffers,
                                  gft_hash_message *messages, uint64_t count, gft_error *error) {
  void *table = buffers[HASH_BUFFER_MESSAGES];
  TRY(gft_download(plan->context, messages, table, count * sizeof *messages, NULL, error));
  Cutter cutter = cutter_start(plan->request, buffers);
  for (uint64_t i = 0; i < count; i++) {
    cut_message(&cutter, &messages[i]);
  }
  return gft_upload(plan->context, table, messages, count * sizeof *messages, NULL, error);
}

gft_status hash_arrange(const gft_plan *plan, void *const *buffers, gft_error *error) {
  uint64_t count = message_count(plan->request);
  if (count == 1) {
    return GFT_OK;
  }
  gft_hash_message *messages = calloc(count, sizeof *messages);
  if (messages == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = arrange_through(plan, buffers, messages, count, error);
  free(messages);
  return status;
}

static gft_status hash_in_one_call(const gft_plan *plan, void *out, const void *key,
                                   const gft_hash_message *message, const gft_launch *launch,
                                   gft_error *error) {
  if (is_ghash(plan->request)) {
    return gft_ghash(plan, out, key, message->aad, message->aad_bytes, message->data,
                     message->bytes, launch, error);
  }
  return gft_polyval(plan, out, key, message->data, message->bytes, launch, error);
}

static gft_status hash_in_pieces(const gft_plan *plan, void *out, const void *key,
                                 const gft_hash_message *message, const gft_launch *launch,
                                 gft_error *error) {
  gft_hash_state state;
  TRY(launch_check_scratch(launch, GFT_HASH_STATE_MEMORY, error));
  TRY(gft_hash_begin(&state, plan, key, launch->scratch, error));
  TRY(gft_hash_update_aad(&state, message->aad, message->aad_bytes, launch, error));
  for (uint64_t piece = 0; piece < PIECES; piece++) {
    uint64_t start = message->bytes * piece / PIECES;
    uint64_t end = message->bytes * (piece + 1) / PIECES;
    TRY(gft_hash_update(&state, (const uint8_t *)message->data + start, end - start, launch,
                        error));
  }
  return gft_hash_finish(&state, out, launch, error);
}

gft_status hash_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error) {
  uint8_t *out = buffers[HASH_BUFFER_OUT];
  uint64_t singles = single_count(plan->request);
  Cutter cutter = cutter_start(plan->request, buffers);
  for (uint64_t i = 0; i < singles; i++, out += GFT_HASH_BYTES) {
    gft_hash_message message;
    cut_message(&cutter, &message);
    TRY((i == 0 ? hash_in_one_call : hash_in_pieces)(plan, out, buffers[HASH_BUFFER_KEY], &message,
                                                     launch, error));
  }
  uint64_t rest = message_count(plan->request) - singles;
  if (rest == 0) {
    return GFT_OK;
  }
  const gft_hash_message *messages = buffers[HASH_BUFFER_MESSAGES];
  return gft_hash_batch(plan, out, messages + singles, rest, launch, error);
}

gft_status hash_reference(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  uint8_t *out = buffers[HASH_BUFFER_OUT];
  Cutter cutter = cutter_start(request, buffers);
  for (uint64_t i = 0; i < message_count(request); i++, out += GFT_HASH_BYTES) {
    gft_hash_message message;
    const void *key = i < single_count(request)
                          ? buffers[HASH_BUFFER_KEY]
                          : ((const gft_hash_message *)buffers[HASH_BUFFER_MESSAGES])[i].key;
    memcpy(message.key, key, sizeof message.key);
    cut_message(&cutter, &message);
    (is_ghash(request) ? reference_ghash : reference_polyval)(out, &message);
  }
  return GFT_OK;
}

bool hash_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const struct {
    uint64_t size;
    uint64_t batch;
  } SHAPES[] = {
      {1501, 37}, /* every interface and kernel, with long messages of several shares */
      {0, 1},     {1, 1}, {9000, 1}, {9001, 1}, {0, 3}, {1024, 5}, {3, 1300},
  };
  if (index >= COUNT_OF(SHAPES)) {
    return false;
  }
  options->size = SHAPES[index].size;
  options->batch = SHAPES[index].batch;
  return true;
}
