/* What the ciphers' kernels and their launches agree on. */
#ifndef TEMPLATES_AEAD_ARGUMENTS_H
#define TEMPLATES_AEAD_ARGUMENTS_H

enum {
  AES_BLOCK_BYTES = 16,
  AES_MAX_ROUNDS = 14,
  AEAD_TAG_BYTES = 16,
  AEAD_NONCE_BYTES = 12 /* GCM's usual IV, and GCM-SIV's only one */
};

/* The standards' limits, in bytes. */
#define GCM_MAX_MESSAGE ((1ULL << 36) - 32)
#define GCM_MAX_AAD_OR_IV ((1ULL << 61) - 1)
#define SIV_MAX_MESSAGE_OR_AAD (1ULL << 36)

/* What becomes of a message, as values of gft_status. */
enum {
  AEAD_DONE = 0,
  AEAD_REFUSED = 1,
  AEAD_FORGED = 9
};

/* A word is a column of the state, with row 0 in its low byte. */
typedef struct AesBlock {
  uint32_t word[4];
} AesBlock;

typedef struct AesKey {
  /* The last round's key is in the last place at every key size, so that no index is a variable. */
  AesBlock round[AES_MAX_ROUNDS + 1];
  uint32_t rounds;
} AesKey;

/* The layout of gft_aead_message. */
typedef struct AeadMessage {
  void *out;
  const void *iv;
  uint64_t iv_bytes;
  const void *aad;
  uint64_t aad_bytes;
  const void *data;
  uint64_t bytes;
} AeadMessage;

typedef struct AeadOneArguments {
  AesKey key;
  AesBlock nonce; /* in place of message.iv: GCM's J0, or GCM-SIV's IV and then zeros */
  uint32_t opens; /* or else it seals */
  AeadMessage message;
  uint64_t *sum; /* two zeroed words, for the hash */
  uint32_t *status;
} AeadOneArguments;

typedef struct AeadBatchArguments {
  AesKey key;
  uint32_t opens;
  uint32_t log_team; /* each message gets 2^log_team threads, a warp at most */
  const AeadMessage *messages;
  uint64_t count;
  uint32_t *statuses;
} AeadBatchArguments;

#endif
