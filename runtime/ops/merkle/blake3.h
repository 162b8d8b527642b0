/* Unkeyed BLAKE3, by recursion on its tree. */
#ifndef RUNTIME_OPS_MERKLE_BLAKE3_H
#define RUNTIME_OPS_MERKLE_BLAKE3_H

#include <stddef.h>
#include <stdint.h>

void blake3(const void *message, size_t bytes, uint8_t out[32]);

/* The chaining value of a message as a subtree that starts at chunk 0 and is not the root. */
void blake3_chaining_value(const void *message, size_t bytes, uint8_t out[32]);

/* The chaining value of a parent that is not the root. */
void blake3_parent(const uint8_t children[64], uint8_t out[32]);

#endif
