#include "runtime/ops/aead/reference.h"

#include "runtime/ops/hash/reference.h"

#include <endian.h>
#include <string.h>

static AesBlock ghash(const AesKey *key, gft_hash_message message) {
  AesBlock block = aes_encrypt(key, (AesBlock){{0}});
  memcpy(message.key, &block, sizeof block);
  reference_ghash((uint8_t *)&block, &message);
  explicit_bzero(message.key, sizeof message.key);
  return block;
}

AesBlock gcm_first_counter(const AesKey *key, const void *iv, uint64_t iv_bytes) {
  if (iv_bytes != AEAD_NONCE_BYTES) {
    return ghash(key, (gft_hash_message){.data = iv, .bytes = iv_bytes});
  }
  AesBlock counter = {{0, 0, 0, htobe32(1)}};
  memcpy(&counter, iv, AEAD_NONCE_BYTES);
  return counter;
}

static AesBlock add(AesBlock a, AesBlock b) {
  for (unsigned column = 0; column < 4; column++) {
    a.word[column] ^= b.word[column];
  }
  return a;
}

static AesBlock next_for_gcm(AesBlock counter) {
  counter.word[3] = htobe32(be32toh(counter.word[3]) + 1);
  return counter;
}

static AesBlock next_for_siv(AesBlock counter) {
  counter.word[0]++;
  return counter;
}

static void add_keystream(const AesKey *key, const AeadMessage *message, AesBlock counter,
                          AesBlock (*next)(AesBlock)) {
  const uint8_t *data = message->data;
  uint8_t *out = message->out;
  uint8_t stream[AES_BLOCK_BYTES];
  for (uint64_t i = 0; i < message->bytes; i++) {
    if (i % sizeof stream == 0) {
      AesBlock block = aes_encrypt(key, counter);
      memcpy(stream, &block, sizeof stream);
      counter = next(counter);
    }
    out[i] = data[i] ^ stream[i % sizeof stream];
  }
}

void reference_gcm(const AesKey *key, const AeadMessage *message) {
  AesBlock first = gcm_first_counter(key, message->iv, message->iv_bytes);
  add_keystream(key, message, next_for_gcm(first), next_for_gcm);
  gft_hash_message hashed = {{0}, message->aad, message->aad_bytes, message->out, message->bytes};
  AesBlock tag = add(ghash(key, hashed), aes_encrypt(key, first));
  memcpy((uint8_t *)message->out + message->bytes, &tag, sizeof tag);
}

/* POLYVAL of the message, and then one more step for the block of lengths. */
static AesBlock polyval_with_lengths(const uint8_t *hash_key, const AeadMessage *message) {
  uint64_t last[2];
  gft_hash_message hashed = {{0}, message->aad, message->aad_bytes, message->data, message->bytes};
  memcpy(hashed.key, hash_key, sizeof hashed.key);
  reference_polyval((uint8_t *)last, &hashed);
  last[0] ^= 8 * message->aad_bytes;
  last[1] ^= 8 * message->bytes;
  hashed.aad_bytes = 0;
  hashed.data = last;
  hashed.bytes = sizeof last;
  AesBlock hash;
  reference_polyval((uint8_t *)&hash, &hashed);
  return hash;
}

void reference_gcm_siv(const AesKey *key, const AeadMessage *message) {
  const uint32_t top_bit = UINT32_C(1) << 31;
  AesBlock nonce = {{0}};
  memcpy(&nonce, message->iv, AEAD_NONCE_BYTES);
  uint64_t halves[6];
  for (uint32_t i = 0; i < 6; i++) {
    AesBlock block = aes_encrypt(key, (AesBlock){{i, nonce.word[0], nonce.word[1], nonce.word[2]}});
    memcpy(&halves[i], &block, sizeof *halves);
  }
  AesKey derived;
  aes_expand(&derived, &halves[2], key->rounds == AES_MAX_ROUNDS ? 32 : 16);

  AesBlock tag = add(polyval_with_lengths((const uint8_t *)halves, message), nonce);
  tag.word[3] &= ~top_bit;
  tag = aes_encrypt(&derived, tag);
  memcpy((uint8_t *)message->out + message->bytes, &tag, sizeof tag);
  tag.word[3] |= top_bit;
  add_keystream(&derived, message, tag, next_for_siv);
}
