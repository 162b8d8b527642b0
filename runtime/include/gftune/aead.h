/* Authenticated encryption, from plans "gcm" (NIST SP 800-38D) and "gcm-siv" (RFC 8452).
 *
 * A plan seals: it turns a message into the ciphertext and then the tag. With the `decrypt` option
 * it opens instead, and turns those back into the message. Data has any length and any alignment,
 * and `out` may be `data`. Never seal two messages under one key and one IV.
 *
 * No plaintext is stored before its tag is known to be right. After a wrong tag `out` holds zeros,
 * or still the ciphertext if it is `data`. */
#ifndef GFTUNE_AEAD_H
#define GFTUNE_AEAD_H

#include "plan.h"

/* What sealing adds to a message's length. */
#define GFT_TAG_BYTES 16

/* Plan "gcm". The key has 16, 24 or 32 bytes, and the IV at least one; 12 is usual. Both are in
 * host memory and are read before the call returns, so a captured graph would repeat its IV.
 * `bytes` is the length of `data`, with the tag if it has one. Needs scratch.
 *
 * Opening waits for the stream, and gives GFT_ERROR_VERIFICATION if the tag is wrong. */
GFT_API gft_status gft_gcm(const gft_plan *plan, void *out, const void *key, uint64_t key_bytes,
                           const void *iv, uint64_t iv_bytes, const void *aad, uint64_t aad_bytes,
                           const void *data, uint64_t bytes, const gft_launch *launch,
                           gft_error *error);

/* Plan "gcm-siv": the same, for a key of 16 or 32 bytes and an IV of 12. */
GFT_API gft_status gft_gcm_siv(const gft_plan *plan, void *out, const void *key, uint64_t key_bytes,
                               const void *iv, uint64_t iv_bytes, const void *aad,
                               uint64_t aad_bytes, const void *data, uint64_t bytes,
                               const gft_launch *launch, gft_error *error);

/* One message of a batch, with the meanings above. All its pointers are to device memory. */
typedef struct gft_aead_message {
  void *out;
  const void *iv;
  uint64_t iv_bytes;
  const void *aad; /* ignored if aad_bytes is zero */
  uint64_t aad_bytes;
  const void *data;
  uint64_t bytes;
} gft_aead_message;

/* Either plan: seals or opens `count` messages under one key. It never waits, and needs no scratch.
 * `messages` and `statuses` are in device memory. Read each message's status before using its
 * `out`: it is GFT_OK, GFT_ERROR_VERIFICATION for a wrong tag, or GFT_ERROR_ARGUMENT for a length
 * that the standard forbids, which leaves `out` as it was. */
GFT_API gft_status gft_aead_batch(const gft_plan *plan, uint32_t *statuses, const void *key,
                                  uint64_t key_bytes, const gft_aead_message *messages,
                                  uint64_t count, const gft_launch *launch, gft_error *error);

#endif
