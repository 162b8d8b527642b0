/* Where GCM (SP 800-38D) and GCM-SIV (RFC 8452) differ: in a message's keys, its counters and its
 * tag. POLYVAL tells which this is. */

#include "templates/aead/aes.cu"
#include "templates/aead/bytes.cu"
#include "templates/hash/horner.cu"

/* One message, and what follows from the key and its IV. */
typedef struct Session {
  const AeadMessage *message; /* a copy would take too many registers */
  bool opens;
  const AesKey *given_key;
  AesKey derived_key; /* GCM-SIV's, in registers */
  Element hash_key;
  AesBlock nonce; /* GCM's J0, or GCM-SIV's IV */
} Session;

/* The length of the plaintext. For a message too short to have a tag, it wraps round. */
DEVICE u64 text_bytes(const AeadMessage *message, bool opens) {
  return message->bytes - (opens ? AEAD_TAG_BYTES : 0);
}

DEVICE u64 session_bytes(const Session *session) {
  return text_bytes(session->message, session->opens);
}

DEVICE const AesKey *cipher_key(const Session *session) {
  return POLYVAL ? &session->derived_key : session->given_key;
}

/* The first halves of six blocks are the hash key and then up to 32 bytes of the cipher's. */
DEVICE void derive_siv_keys(Session *session) {
  const u32 *iv = session->nonce.word;
  u32 words[12] = {0};
  NO_UNROLL
  for (u32 index = 0; index < 6; index++) {
    AesBlock numbered = {{index, iv[0], iv[1], iv[2]}};
    AesBlock block = aes_encrypt_once(session->given_key, numbered);
    UNROLL
    for (u32 i = 0; i < 12; i++) {
      words[i] = i < 10 ? words[i + 2] : block.word[i - 10];
    }
  }
  AesBlock hash_key = {{words[0], words[1], words[2], words[3]}};
  session->hash_key = times_x(from_wire(bytes_of(hash_key)));
  if (session->given_key->rounds == AES_MAX_ROUNDS) {
    aes_expand(&session->derived_key, words + 4, 8);
  } else {
    aes_expand(&session->derived_key, words + 4, 4);
  }
}

DEVICE Session session_of(const AesKey *key, AesBlock nonce, const AeadMessage *message,
                          bool opens) {
  Session session = {message, opens, key};
  session.nonce = nonce;
  if (POLYVAL) {
    derive_siv_keys(&session);
  } else {
    AesBlock zero = {{0}};
    session.hash_key = from_wire(bytes_of(aes_encrypt_once(key, zero)));
  }
  return session;
}

/* GCM's J0, from a session whose nonce is as yet the start of its IV. */
DEVICE AesBlock gcm_first_counter(const Session *session) {
  if (session->message->iv_bytes == AEAD_NONCE_BYTES) {
    AesBlock one = {{0, 0, 0, reverse_bytes(1)}};
    return aes_add(session->nonce, one);
  }
  Span iv = span_of(session->message->iv, session->message->iv_bytes, 0);
  u64 lengths[2] = {0, iv.bytes};
  Element sum = gf_zero();
  NO_UNROLL
  for (u64 index = 0; index <= iv.blocks; index++) {
    Element block = index < iv.blocks ? from_wire(load_outer(&iv, index)) : lengths_block(lengths);
    sum = gf_mul(gf_add(sum, block), session->hash_key);
  }
  return block_of(to_wire(sum));
}

/* Whether a message's lengths are within the standard. */
DEVICE bool is_allowed(const AeadMessage *message, bool opens) {
  u64 bytes = text_bytes(message, opens);
  if (POLYVAL) {
    return message->iv_bytes == AEAD_NONCE_BYTES && bytes <= SIV_MAX_MESSAGE_OR_AAD &&
           message->aad_bytes <= SIV_MAX_MESSAGE_OR_AAD;
  }
  return message->iv_bytes > 0 && message->iv_bytes <= GCM_MAX_AAD_OR_IV &&
         bytes <= GCM_MAX_MESSAGE && message->aad_bytes <= GCM_MAX_AAD_OR_IV;
}

/* From a count to its column of a counter block, and back. */
DEVICE u32 counter_order(u32 word) {
  return POLYVAL ? word : reverse_bytes(word);
}

/* The counter block of the message's first block. */
DEVICE AesBlock first_counter(const Session *session, AesBlock tag) {
  if (POLYVAL) {
    tag.word[3] |= 1U << 31;
    return tag;
  }
  AesBlock counter = session->nonce;
  counter.word[COUNTER_COLUMN] = counter_order(counter_order(counter.word[COUNTER_COLUMN]) + 1);
  return counter;
}

/* GCM hashes an IV of an unusual length, so its counters would tell of the hash key. */
DEVICE bool counters_are_secret(const Session *session) {
  return !POLYVAL && session->message->iv_bytes != AEAD_NONCE_BYTES;
}

/* The tag, from the hash of all but the block of lengths. */
DEVICE AesBlock tag_of(const Session *session, Element sum) {
  u64 lengths[2] = {session->message->aad_bytes, session_bytes(session)};
  Bytes16 bits = {8 * lengths[0], 8 * lengths[1]};
  Element last = POLYVAL ? from_wire(bits) : lengths_block(lengths);
  AesBlock hash = block_of(to_wire(gf_mul(gf_add(sum, last), session->hash_key)));
  if (!POLYVAL) {
    return aes_add(hash, aes_encrypt_once(session->given_key, session->nonce));
  }
  hash = aes_add(hash, session->nonce);
  hash.word[3] &= ~(1U << 31);
  return aes_encrypt(cipher_key(session), hash);
}
