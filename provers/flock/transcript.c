/* libcrypto's older SHA-256 calls are the only ones whose state can be copied without allocating.
 */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "provers/flock/transcript.h"

#include <string.h>

static void append(Transcript *transcript, const void *data, size_t count) {
  SHA256_Update(&transcript->sha, data, count);
}

static void append_counted(Transcript *transcript, const char *tag, uint64_t count) {
  append(transcript, tag, strlen(tag));
  append(transcript, &count, sizeof count);
}

/* SHA-256 of T and then `suffix`. T stays as it is. */
static Hash hash_with(Transcript transcript, const void *suffix, size_t count) {
  Hash hash;
  append(&transcript, suffix, count);
  SHA256_Final(hash.bytes, &transcript.sha);
  return hash;
}

Hash hash_bytes(const void *data, size_t count) {
  Transcript empty;
  SHA256_Init(&empty.sha);
  return hash_with(empty, data, count);
}

void transcript_start(Transcript *transcript, const void *domain, size_t count) {
  SHA256_Init(&transcript->sha);
  append_counted(transcript, "\x01", count);
  append(transcript, domain, count);
}

Hash transcript_state(const Transcript *transcript) {
  return hash_with(*transcript, "", 0);
}

void transcript_label(Transcript *transcript, const char *text) {
  append_counted(transcript, "\x02", strlen(text));
  append(transcript, text, strlen(text));
}

void transcript_bytes(Transcript *transcript, const void *data, size_t count) {
  append_counted(transcript, "\x05", count);
  append(transcript, data, count);
}

void transcript_put(Transcript *transcript, Gf128 element) {
  append(transcript, "\x03\x01", 2);
  append(transcript, &element, sizeof element);
}

void transcript_putv(Transcript *transcript, const Gf128 *elements, size_t count) {
  append_counted(transcript, "\x03\x02", count);
  append(transcript, elements, count * sizeof *elements);
}

static void squeeze(Transcript *transcript, Gf128 *elements, size_t count) {
  for (uint64_t counter = 0; 2 * counter < count; counter++) {
    Hash hash = hash_with(*transcript, &counter, sizeof counter);
    size_t taken = 2 * counter + 1 < count ? 2 : 1;
    memcpy(&elements[2 * counter], hash.bytes, taken * sizeof *elements);
  }
  append(transcript, elements, count * sizeof *elements);
}

Gf128 transcript_get(Transcript *transcript) {
  Gf128 element;
  append(transcript, "\x04\x01", 2);
  squeeze(transcript, &element, 1);
  return element;
}

void transcript_getv(Transcript *transcript, Gf128 *elements, size_t count) {
  append_counted(transcript, "\x04\x02", count);
  squeeze(transcript, elements, count);
}

static bool has_zero_bits(const Hash *state, uint64_t nonce, unsigned bits) {
  if (bits == 0) {
    return nonce == 0;
  }
  struct {
    Hash state;
    uint64_t nonce;
  } message = {*state, nonce};
  Hash hash = hash_bytes(&message, sizeof message);
  uint32_t first;
  memcpy(&first, hash.bytes, sizeof first);
  return __builtin_bswap32(first) >> (32 - bits) == 0;
}

uint64_t transcript_grind(Transcript *transcript, unsigned bits) {
  Hash state = transcript_state(transcript);
  uint64_t nonce = 0;
  while (!has_zero_bits(&state, nonce, bits)) {
    nonce++;
  }
  transcript_bytes(transcript, &nonce, sizeof nonce);
  return nonce;
}

bool transcript_nonce(Transcript *transcript, unsigned bits, uint64_t nonce) {
  Hash state = transcript_state(transcript);
  transcript_bytes(transcript, &nonce, sizeof nonce);
  return has_zero_bits(&state, nonce, bits);
}

/* How many of the sorted positions are below `position`. The search has no branch to mispredict. */
static size_t count_below(const uint32_t *positions, size_t count, uint32_t position) {
  size_t below = 0;
  for (; count > 0; count /= 2) {
    below += positions[below + (count - 1) / 2] < position ? (count + 1) / 2 : 0;
  }
  return below;
}

void transcript_queries(Transcript *transcript, unsigned d, uint32_t *positions, size_t count) {
  for (size_t found = 0; found < count;) {
    uint32_t position = (uint32_t)(transcript_get(transcript).low & ((UINT64_C(1) << d) - 1));
    size_t place = count_below(positions, found, position);
    if (place == found || positions[place] != position) {
      memmove(&positions[place + 1], &positions[place], (found - place) * sizeof *positions);
      positions[place] = position;
      found++;
    }
  }
}
