/* Hashing a message in pieces.
 *
 * The hash is linear in the message, so a block that two pieces split needs no buffer: each piece
 * hashes its part with zeros for the rest. All that the device keeps is the hash so far. */
#include "base/numbers.h"
#include "runtime/ops/hash/hash.h"

#include <assert.h>
#include <string.h>

/* Tells a state that gft_hash_begin has filled from one that it has not. */
#define STREAM_MARK UINT64_C(0x6866746668736168)

enum {
  PART_AAD,
  PART_DATA
};

/* What a gft_hash_state holds. */
typedef struct Stream {
  uint64_t mark;
  const gft_plan *plan;
  uint64_t key[2];
  uint64_t lengths[2]; /* of each part so far */
  uint8_t *memory;     /* two digests: each launch reads one and writes the other */
  uint8_t *latest;     /* the one last written; NULL before the first byte */
} Stream;

static_assert(sizeof(Stream) <= sizeof(gft_hash_state), "a stream fits the caller's object");

static gft_status stream_load(Stream *stream, const gft_hash_state *state, gft_error *error) {
  REQUIRE(state, error);
  memcpy(stream, state, sizeof *stream);
  if (stream->mark != STREAM_MARK) {
    return FAIL(error, GFT_ERROR_STATE, "no message is under way: call gft_hash_begin first");
  }
  return GFT_OK;
}

/* The arguments of a launch that carries the stream on, as yet with no bytes to hash. */
static HashOneArguments continuation(const Stream *stream, void *out) {
  HashOneArguments arguments = {.earlier = stream->latest, .out = out};
  memcpy(arguments.job.message.key, stream->key, sizeof stream->key);
  memcpy(arguments.job.lengths, stream->lengths, sizeof stream->lengths);
  return arguments;
}

gft_status gft_hash_begin(gft_hash_state *state, const gft_plan *plan, const void *key,
                          void *memory, gft_error *error) {
  REQUIRE(state, error);
  TRY(hash_expect(plan, error));
  TRY(hash_check_digests("memory", memory, error));
  Stream stream = {.mark = STREAM_MARK, .plan = plan, .memory = memory};
  TRY(hash_copy_key(stream.key, key, error));
  memcpy(state, &stream, sizeof stream);
  return GFT_OK;
}

static gft_status append(gft_hash_state *state, unsigned part, const void *data, uint64_t bytes,
                         const gft_launch *launch, gft_error *error) {
  Stream stream;
  TRY(stream_load(&stream, state, error));
  uint64_t before = stream.lengths[part];
  TRY(hash_check_bytes(part == PART_AAD ? "aad" : "data", data, bytes, before, error));
  if (bytes == 0) {
    return GFT_OK;
  }
  if (part == PART_AAD && stream.lengths[PART_DATA] != 0) {
    return FAIL(error, GFT_ERROR_STATE,
                "the data has begun: give all the additional data before gft_hash_update");
  }

  uint8_t *next = stream.latest == stream.memory ? stream.memory + GFT_HASH_BYTES : stream.memory;
  HashOneArguments arguments = continuation(&stream, next);
  arguments.job.message.data = data;
  arguments.job.message.bytes = bytes;
  arguments.job.lead = (uint32_t)(before % HASH_BLOCK_BYTES);
  arguments.new_blocks =
      divide_up(before + bytes, HASH_BLOCK_BYTES) - divide_up(before, HASH_BLOCK_BYTES);
  TRY(hash_launch_one(stream.plan, &arguments, launch_stream(launch), error));

  stream.lengths[part] += bytes;
  stream.latest = next;
  memcpy(state, &stream, sizeof stream);
  return GFT_OK;
}

gft_status gft_hash_update_aad(gft_hash_state *state, const void *aad, uint64_t bytes,
                               const gft_launch *launch, gft_error *error) {
  return append(state, PART_AAD, aad, bytes, launch, error);
}

gft_status gft_hash_update(gft_hash_state *state, const void *data, uint64_t bytes,
                           const gft_launch *launch, gft_error *error) {
  return append(state, PART_DATA, data, bytes, launch, error);
}

gft_status gft_hash_finish(gft_hash_state *state, void *out, const gft_launch *launch,
                           gft_error *error) {
  Stream stream;
  TRY(stream_load(&stream, state, error));
  TRY(hash_check_digests("out", out, error));
  HashOneArguments arguments = continuation(&stream, out);
  arguments.job.ends = 1;
  arguments.new_blocks = stream.plan->request->operation == &GHASH_OPERATION ? 1 : 0;
  TRY(hash_launch_one(stream.plan, &arguments, launch_stream(launch), error));
  explicit_bzero(state, sizeof *state);
  return GFT_OK;
}
