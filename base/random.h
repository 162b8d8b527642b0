/* SplitMix64: seeded test data, never secrets. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Start from {seed}. */
typedef struct Random {
  uint64_t state;
} Random;

uint64_t random_next(Random *random);

/* A number below `end`, which is at most 2^32. */
static inline uint32_t random_below(Random *random, uint64_t end) {
  return (uint32_t)((random_next(random) >> 32) * end >> 32);
}

/* Fills memory with successive outputs, each little-endian. */
void random_fill(Random *random, void *memory, size_t bytes);

#endif
