#include "runtime/ops/hash/reference.h"

#include "base/numbers.h"

#include <endian.h>
#include <string.h>

/* A block's first and last eight bytes, each as it lies in memory. */
typedef struct Block {
  uint64_t first;
  uint64_t last;
} Block;

typedef Block Multiply(Block x, Block y);

static uint64_t mask_of(uint64_t bit) {
  return 0 - (bit & 1);
}

/* Algorithm 1 of NIST SP 800-38D, in which a block is a big-endian string of bits. */
static Block ghash_multiply(Block x, Block y) {
  const uint64_t bits[2] = {be64toh(x.first), be64toh(x.last)};
  Block v = {be64toh(y.first), be64toh(y.last)};
  Block z = {0, 0};
  for (unsigned i = 0; i < 128; i++) {
    uint64_t taken = mask_of(bits[i / 64] >> (63 - i % 64));
    z.first ^= v.first & taken;
    z.last ^= v.last & taken;
    uint64_t reduction = mask_of(v.last) & UINT64_C(0xe1) << 56;
    v.last = v.last >> 1 | v.first << 63;
    v.first = v.first >> 1 ^ reduction;
  }
  return (Block){htobe64(z.first), htobe64(z.last)};
}

/* RFC 8452's x y x^-128 modulo x^128+x^127+x^126+x^121+1, by dividing by x after each bit. */
static Block polyval_multiply(Block x, Block y) {
  const uint64_t bits[2] = {x.first, x.last};
  Block z = {0, 0};
  for (unsigned i = 0; i < 128; i++) {
    uint64_t taken = mask_of(bits[i / 64] >> i % 64);
    z.first ^= y.first & taken;
    z.last ^= y.last & taken;
    uint64_t reduction = mask_of(z.first) & UINT64_C(0xe1) << 56;
    z.first = z.first >> 1 | z.last << 63;
    z.last = z.last >> 1 ^ reduction;
  }
  return z;
}

static Block absorb(Multiply *multiply, Block sum, Block key, const void *data, uint64_t bytes) {
  for (uint64_t offset = 0; offset < bytes; offset += sizeof(Block)) {
    Block block = {0, 0};
    memcpy(&block, (const uint8_t *)data + offset, min_u64(sizeof block, bytes - offset));
    sum = multiply((Block){sum.first ^ block.first, sum.last ^ block.last}, key);
  }
  return sum;
}

static void hash(Multiply *multiply, uint8_t *out, const gft_hash_message *message,
                 const Block *trailer) {
  Block key;
  memcpy(&key, message->key, sizeof key);
  Block sum = absorb(multiply, (Block){0, 0}, key, message->aad, message->aad_bytes);
  sum = absorb(multiply, sum, key, message->data, message->bytes);
  sum = absorb(multiply, sum, key, trailer, trailer != NULL ? sizeof *trailer : 0);
  memcpy(out, &sum, sizeof sum);
}

void reference_ghash(uint8_t out[GFT_HASH_BYTES], const gft_hash_message *message) {
  Block lengths = {htobe64(8 * message->aad_bytes), htobe64(8 * message->bytes)};
  hash(ghash_multiply, out, message, &lengths);
}

void reference_polyval(uint8_t out[GFT_HASH_BYTES], const gft_hash_message *message) {
  hash(polyval_multiply, out, message, NULL);
}
