/* The transcript: a growing byte string T, of which only a running SHA-256 is kept. Nothing here
 * allocates or can fail, and a copy of a transcript goes on independently. */
#ifndef PROVERS_FLOCK_TRANSCRIPT_H
#define PROVERS_FLOCK_TRANSCRIPT_H

#include "provers/flock/element.h"

#include <openssl/sha.h>

typedef struct Hash {
  uint8_t bytes[32];
} Hash;

typedef struct Transcript {
  SHA256_CTX sha;
} Transcript;

Hash hash_bytes(const void *data, size_t count);

void transcript_start(Transcript *transcript, const void *domain, size_t count);

/* SHA-256(T). */
Hash transcript_state(const Transcript *transcript);

void transcript_label(Transcript *transcript, const char *text);
void transcript_bytes(Transcript *transcript, const void *data, size_t count);
void transcript_put(Transcript *transcript, Gf128 element);
void transcript_putv(Transcript *transcript, const Gf128 *elements, size_t count);
Gf128 transcript_get(Transcript *transcript);
void transcript_getv(Transcript *transcript, Gf128 *elements, size_t count);

/* grind(bits) on the CPU, for up to 32 bits: finds the smallest nonce, appends it and returns it.
 */
uint64_t transcript_grind(Transcript *transcript, unsigned bits);

/* Appends a nonce that was found elsewhere, and says whether it has the bits. At 0 bits only the
 * nonce 0 does. */
bool transcript_nonce(Transcript *transcript, unsigned bits, uint64_t nonce);

/* queries(d, count): draws `count` distinct positions below 2^d, and writes them sorted. */
void transcript_queries(Transcript *transcript, unsigned d, uint32_t *positions, size_t count);

#endif
