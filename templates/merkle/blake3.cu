/* The BLAKE3 suites. A block costs 456 instructions on the logic pipe, and 336 additions. */
#include "templates/merkle/words.cu"

#if BLAKE3

enum {
  CHUNK_START = 1,
  CHUNK_END = 2,
  PARENT = 4,
  ROOT = BINIUS64 ? 8 : 0, /* flock's leaves and nodes are all inner chaining values */
  MAX_SUBTREES = MAX_LOG_LEAF_BYTES - 10
};

/* With SCALED_WORDS the word is a third of itself, so that the factor needs no register. With both
 * pipes busy, reading registers is what limits the rate. */
DEVICE u32 add_word(u32 word, u32 sum, const Hashing *hashing) {
  return SCALED_WORDS ? multiply_add32(word, 3, sum) : add_apart(word, sum, hashing);
}

/* Half of the function G, on a column or a diagonal of the state. */
DEVICE void mix(u32 *state, u32 column, u32 slant, u32 word, u32 d_bits, u32 b_bits,
                const Hashing *hashing) {
  u32 *a = &state[column];
  u32 *b = &state[4 + (column + slant) % 4];
  u32 *c = &state[8 + (column + 2 * slant) % 4];
  u32 *d = &state[12 + (column + 3 * slant) % 4];
  *a = add_word(word, *a, hashing) + *b;
  *d = rotate(*d ^ *a, d_bits);
  *c += *d;
  *b = rotate(*b ^ *c, b_bits);
}

DEVICE Block permute(Block block) {
  const u32 *m = block.word;
  Block permuted = {{m[2], m[6], m[3], m[10], m[7], m[0], m[4], m[13], m[1], m[11], m[12], m[5],
                     m[9], m[14], m[15], m[8]}};
  return permuted;
}

DEVICE Hash compress(Hash chain, Block block, u32 chunk, u32 length, u32 flags,
                     const Hashing *hashing) {
  const u32 *h = chain.word;
  Hash initial = initial_state();
  const u32 *iv = initial.word;
  u32 state[16] = {h[0],  h[1],  h[2],  h[3],  h[4],  h[5], h[6],   h[7],
                   iv[0], iv[1], iv[2], iv[3], chunk, 0,    length, flags};
  UNROLL
  for (u32 i = 0; SCALED_WORDS && i < 16; i++) {
    block.word[i] = multiply_add32(block.word[i], hashing->third, 0);
  }
  UNROLL
  for (u32 round = 0; round < 7; round++) {
    UNROLL
    for (u32 i = 0; i < 8; i++) {
      mix(state, i % 4, i / 4, block.word[2 * i], 16, 12, hashing);
      mix(state, i % 4, i / 4, block.word[2 * i + 1], 8, 7, hashing);
    }
    block = permute(block);
  }
  UNROLL
  for (u32 i = 0; i < 8; i++) {
    chain.word[i] = state[i] ^ state[8 + i];
  }
  return chain;
}

/* A word of a leaf's partial block, with zeros for the leaf's own bytes. */
DEVICE u32 leaf_padding(u32 word, const Hashing *hashing) {
  (void)word;
  (void)hashing;
  return 0;
}

/* Takes in the block at `offset` in a leaf. A partial one comes with its padding. */
DEVICE Hash leaf_absorb(Hash state, Block block, u32 offset, const Hashing *hashing) {
  u32 left = hashing->leaf_bytes - offset;
  bool is_last = left <= MESSAGE_BLOCK_BYTES;
  u32 flags = offset % BLAKE3_CHUNK_BYTES == 0 ? CHUNK_START : 0;
  flags |= is_last || (offset + MESSAGE_BLOCK_BYTES) % BLAKE3_CHUNK_BYTES == 0 ? CHUNK_END : 0;
  flags |= is_last && offset < BLAKE3_CHUNK_BYTES ? ROOT : 0;
  u32 length = is_last ? left : (u32)MESSAGE_BLOCK_BYTES;
  return compress(state, block, offset / BLAKE3_CHUNK_BYTES, length, flags, hashing);
}

/* For a leaf of one chunk. */
DEVICE Hash leaf_digest(Hash state, const Hashing *hashing) {
  (void)hashing;
  return state;
}

DEVICE Hash hash_chunk(const u8 *leaf, u32 chunk, bool aligned, const Hashing *hashing) {
  Hash state = initial_state();
  u32 offset = chunk * BLAKE3_CHUNK_BYTES;
  NO_UNROLL
  do {
    Block block = load_block(leaf + offset, hashing->leaf_bytes - offset, aligned);
    state = leaf_absorb(state, block, offset, hashing);
    offset += MESSAGE_BLOCK_BYTES;
  } while (offset < hashing->leaf_bytes && offset % BLAKE3_CHUNK_BYTES != 0);
  return state;
}

DEVICE Hash join_subtrees(Hash left, Hash right, u32 flags, const Hashing *hashing) {
  Block block;
  UNROLL
  for (u32 i = 0; i < 8; i++) {
    block.word[i] = left.word[i];
    block.word[8 + i] = right.word[i];
  }
  return compress(initial_state(), block, 0, MESSAGE_BLOCK_BYTES, PARENT | flags, hashing);
}

/* Whole subtrees of chunks wait on a stack, one for each set bit of the count so far. A chunk joins
 * as many as adding it carries, and the last chunk joins them all. */
DEVICE Hash hash_leaf(const u8 *leaf, bool aligned, const Hashing *hashing) {
  Hash subtrees[MAX_SUBTREES];
  u32 depth = 0;
  u32 last = (hashing->leaf_bytes - 1) / BLAKE3_CHUNK_BYTES;
  for (u32 chunk = 0;; chunk++) {
    Hash state = hash_chunk(leaf, chunk, aligned, hashing);
    NO_UNROLL
    for (u32 joins = chunk == last ? depth : lowest_bit(~chunk); joins > 0; joins--) {
      u32 flags = chunk == last && joins == 1 ? ROOT : 0;
      state = join_subtrees(subtrees[--depth], state, flags, hashing);
    }
    if (chunk == last) {
      return state;
    }
    subtrees[depth++] = state;
  }
}

DEVICE Hash hash_node(Block children, const Hashing *hashing) {
  u32 flags = BINIUS64 ? CHUNK_START | CHUNK_END | ROOT : PARENT;
  return compress(initial_state(), children, 0, MESSAGE_BLOCK_BYTES, flags, hashing);
}

#endif
