/* Unkeyed BLAKE3 of a message that arrives in pieces, for the statement digest. */
#ifndef PROVERS_FLOCK_CIRCUITS_HASHER_H
#define PROVERS_FLOCK_CIRCUITS_HASHER_H

#include <stddef.h>
#include <stdint.h>

enum {
  BLAKE3_ROUNDS = 7,
  BLAKE3_CHUNK_BYTES = 1024,
  HASHER_CHUNKS = 4 /* are hashed side by side */
};

static const uint32_t BLAKE3_IV[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                      0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

/* The words that a round's calls of G mix: the state's columns, then its diagonals. */
static const uint8_t BLAKE3_QUARTERS[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14},
                                              {3, 7, 11, 15}, {0, 5, 10, 15}, {1, 6, 11, 12},
                                              {2, 7, 8, 13},  {3, 4, 9, 14}};

/* The order in which each round takes the message's words. */
static const uint8_t BLAKE3_SCHEDULE[BLAKE3_ROUNDS][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8},
    {3, 4, 10, 12, 13, 2, 7, 14, 6, 5, 9, 0, 11, 15, 8, 1},
    {10, 7, 12, 9, 14, 3, 13, 15, 4, 0, 11, 2, 5, 8, 1, 6},
    {12, 13, 9, 11, 15, 10, 14, 8, 7, 2, 5, 3, 0, 1, 6, 4},
    {9, 14, 11, 5, 8, 12, 15, 1, 13, 3, 0, 10, 2, 6, 4, 7},
    {11, 15, 5, 0, 1, 9, 8, 6, 14, 10, 2, 12, 3, 4, 7, 13},
};

/* Start from zeros. */
typedef struct Hasher {
  uint8_t pending[HASHER_CHUNKS * BLAKE3_CHUNK_BYTES];
  size_t pending_bytes;
  uint64_t chunks;          /* that are done */
  uint32_t subtrees[64][8]; /* one for each set bit of `chunks`, largest first */
} Hasher;

void hasher_append(Hasher *hasher, const void *data, size_t bytes);
void hasher_finish(Hasher *hasher, uint8_t digest[32]);

#endif
