/* Counter mode, over one thread's blocks of a message. */

#include "templates/aead/modes.cu"

/* The counters of one thread's blocks. */
typedef struct Keystream {
  const AesKey *key;
  AesBlock counter; /* but for its count */
  u32 count;
  u32 step;
  /* The cache is stale if the count's low byte is below this: once it has carried, or always where
   * no branch may depend on the count. */
  u32 stale_below;
  CounterCache cache;
} Keystream;

DEVICE AesBlock keystream_next(Keystream *stream, bool is_first) {
  u32 column = counter_order(stream->count);
  if (is_first || stream->count % 256 < stream->stale_below) {
    stream->counter.word[COUNTER_COLUMN] = column;
    stream->cache = aes_cache_counter(stream->key, stream->counter);
  }
  stream->count += stream->step;
  return aes_encrypt_counter(stream->key, stream->cache, column);
}

/* Adds the keystream to a thread's blocks of `span`, which is part of the message's data. The two
 * constants say what becomes of the result. */
DEVICE void crypt_span(const Session *session, AesBlock tag, Span span, Walk *walk, bool stores,
                       bool hashes) {
  u64 offset = (u64)(span.data - (const u8 *)session->message->data);
  u8 *out = (u8 *)session->message->out + offset;
  Keystream stream = {cipher_key(session), first_counter(session, tag)};
  stream.count = counter_order(stream.counter.word[COUNTER_COLUMN]) +
                 (u32)(offset / AES_BLOCK_BYTES + walk->index);
  stream.step = walk->team;
  stream.stale_below = counters_are_secret(session) ? 256 : walk->team;

  bool is_aligned = ((u64)span.data | (u64)out) % AES_BLOCK_BYTES == 0;
  u64 whole_blocks = is_aligned ? span.bytes / AES_BLOCK_BYTES : 0;
  NO_UNROLL
  for (bool is_first = true; walk->index < span.blocks; is_first = false) {
    u64 place = walk->index * AES_BLOCK_BYTES;
    bool is_whole = walk->index < whole_blocks;
    AesBlock block = is_whole ? block_of(load_streaming(span.data + place))
                              : load_padded(span.data + place, span.bytes - place);
    block = aes_add(block, keystream_next(&stream, is_first));
    if (!is_whole) {
      block = keep_bytes(block, span.bytes - place);
      store_bytes(out + place, block, stores ? span.bytes - place : 0);
    } else if (stores) {
      store_streaming(out + place, bytes_of(block));
    }
    if (hashes) {
      walk->sum = gf_mul_prepared_add(walk->sum, walk->step, from_wire(bytes_of(block)));
    }
    walk->index += walk->team;
  }
  walk->index -= span.blocks;
}
