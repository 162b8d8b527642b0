/* SHA-256 (FIPS 180-4): it names sources, checks stored cubins, and is the Merkle reference. */
#ifndef BASE_SHA256_H
#define BASE_SHA256_H

#include <stddef.h>
#include <stdint.h>

/* A digest as lower-case hexadecimal text. */
typedef struct Digest {
  char hex[65];
} Digest;

/* What each round adds for a block: its word of the message schedule plus its constant. */
void sha256_schedule(const uint8_t block[64], uint32_t schedule[64]);

extern const uint32_t SHA256_INITIAL_STATE[8];

/* The rounds for `count` words of a schedule, with no feed-forward. */
void sha256_rounds(uint32_t state[8], const uint32_t *schedule, size_t count);

/* One compression of a 64-byte block into `state`, feed-forward included. */
void sha256_compress(uint32_t state[8], const uint8_t block[64]);

void sha256(const void *message, size_t bytes, uint8_t out[32]);

Digest sha256_digest(const void *message, size_t bytes);

#endif
