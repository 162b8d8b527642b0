/* The mathematics of an erasure code, on the CPU: its counts, its symbols and its matrix. */
#ifndef RUNTIME_OPS_ERASURE_CODE_H
#define RUNTIME_OPS_ERASURE_CODE_H

#include "runtime/ops/matrix/product.h"

enum {
  MAX_SHARDS = 1 << 16,
  MAX_BYTE_SHARDS = 256, /* with symbols of 8 bits */
  LEOPARD_BLOCK_BYTES = 64
};

typedef struct Counts {
  uint32_t data;
  uint32_t parity;
} Counts;

/* It is a request's `detail`. */
typedef struct Code {
  uint32_t data;
  uint32_t parity;
  uint32_t shards;
  unsigned bits; /* of a symbol */
  bool is_leopard;

  /* Leopard's parity i is at position i, and data j at first_data + j, a power of two. */
  uint32_t first_data;
  uint32_t positions; /* a power of two as well */

  /* With symbols of 8 bits: for each parity shard, a coefficient for each data shard. */
  uint8_t matrix[MAX_BYTE_SHARDS * MAX_BYTE_SHARDS / 4];

  uint32_t order; /* how many symbols are not zero */
  uint16_t logarithm[MAX_SHARDS];
  uint16_t exponential[MAX_SHARDS];
} Code;

/* Reads "K+R". Both are zero if the text is anything else, or NULL. */
Counts counts_parse(const char *text);

/* Fills a zeroed code from the options `code`, `shards` and `symbol_bits`. */
gft_status code_make(Code *code, const gft_plan_options *options, gft_error *error);

uint32_t code_multiply(const Code *code, uint32_t a, uint32_t b);
uint32_t code_inverse(const Code *code, uint32_t a);

/* The ImagesOf a code with symbols of 8 bits. */
BitImages code_images(const void *code, uint8_t coefficient);

static inline uint32_t code_position(const Code *code, uint32_t shard) {
  return shard < code->data ? code->first_data + shard : shard - code->data;
}

/* Refuses a length that the code cannot take. */
gft_status code_check_length(const Code *code, uint64_t shard_bytes, gft_error *error);

/* Refuses addresses and strides in device memory that it cannot take, given all of them ORed. */
gft_status code_check_alignment(const Code *code, uint64_t addresses, gft_error *error);

#endif
