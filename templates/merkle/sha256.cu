/* The SHA-256 suites. A block costs 1,040 instructions on the logic pipe, and one of padding alone
 * 640, since its schedule is known. Loops of 16 rounds beat full unrolling, which is 26 KB of code.
 */
#include "templates/common/bits.cu"
#include "templates/merkle/words.cu"

#if !BLAKE3

/* Adds the XOR of a word's rotations by `first`, `second` and `third` bits. One rotation is left to
 * the end, where a single instruction both rotates and adds. */
DEVICE u32 add_rotations(u32 sum, u32 word, u32 first, u32 second, u32 third) {
  return sum + rotate(word ^ rotate(word, second - first) ^ rotate(word, third - first), first);
}

/* One round. The terms that are ready first are added first. */
DEVICE Hash sha256_round(Hash state, u32 scheduled, const Hashing *hashing) {
  u32 a = state.word[0];
  u32 b = state.word[1];
  u32 c = state.word[2];
  u32 e = state.word[4];
  u32 f = state.word[5];
  u32 g = state.word[6];
  u32 sum = add_apart(state.word[7], scheduled, hashing);
  sum += (e & f) ^ (~e & g);
  sum = add_rotations(sum, e, 6, 11, 25);
  u32 next_e = state.word[3] + sum;
  sum += (a & b) ^ (a & c) ^ (b & c);
  u32 next_a = add_rotations(sum, a, 2, 13, 22);
  Hash next = {{next_a, a, b, c, next_e, e, f, g}};
  return next;
}

/* The word of the message schedule that replaces word i of the last 16. */
DEVICE u32 next_word(const Block *words, u32 i, const Hashing *hashing) {
  u32 older = words->word[(i + 1) % 16];
  u32 newer = words->word[(i + 14) % 16];
  u32 sum = words->word[(i + 9) % 16] + words->word[i];
  sum = add_apart(rotate(older, 7) ^ rotate(older, 18) ^ (older >> 3), sum, hashing);
  return sum + (rotate(newer, 17) ^ rotate(newer, 19) ^ (newer >> 10));
}

DEVICE Hash feed_forward(Hash before, Hash after, const Hashing *hashing) {
  UNROLL
  for (u32 i = 0; i < 8; i++) {
    after.word[i] = add_apart(before.word[i], after.word[i], hashing);
  }
  return after;
}

/* The last 48 rounds, whose words come from the schedule. */
DEVICE Hash scheduled_rounds(Hash state, Block block, const Hashing *hashing) {
  const u32 *constants = hashing->sha256.round_constants;
#if UNROLLED_ROUNDS
  UNROLL
#else
  NO_UNROLL
#endif
  for (u32 pass = 1; pass < 4; pass++) {
    constants += 16;
    UNROLL
    for (u32 i = 0; i < 16; i++) {
      block.word[i] = next_word(&block, i, hashing);
      state = sha256_round(state, block.word[i] + constants[i], hashing);
    }
  }
  return state;
}

DEVICE Hash compress(Hash before, Block block, const Hashing *hashing) {
  Hash state = before;
  UNROLL
  for (u32 i = 0; i < 16; i++) {
    block.word[i] = reverse_bytes(block.word[i]);
    state = sha256_round(state, block.word[i] + hashing->sha256.round_constants[i], hashing);
  }
  return feed_forward(before, scheduled_rounds(state, block, hashing), hashing);
}

DEVICE Hash compress_known(Hash before, const u32 *schedule, const Hashing *hashing) {
  Hash state = before;
  NO_UNROLL
  for (u32 pass = 0; pass < 4; pass++, schedule += 16) {
    UNROLL
    for (u32 i = 0; i < 16; i++) {
      state = sha256_round(state, schedule[i], hashing);
    }
  }
  return feed_forward(before, state, hashing);
}

DEVICE Hash big_endian(Hash state) {
  UNROLL
  for (u32 i = 0; i < 8; i++) {
    state.word[i] = reverse_bytes(state.word[i]);
  }
  return state;
}

/* A word of a leaf's partial block, with zeros for the leaf's own bytes. */
DEVICE u32 leaf_padding(u32 word, const Hashing *hashing) {
  return hashing->sha256.leaf_padding[word];
}

/* Takes in the block at `offset` in a leaf. A partial one comes with its padding. */
DEVICE Hash leaf_absorb(Hash state, Block block, u32 offset, const Hashing *hashing) {
  (void)offset;
  return compress(state, block, hashing);
}

/* The padding takes 9 bytes: a block of its own, unless a partial one has room for them. */
DEVICE Hash leaf_digest(Hash state, const Hashing *hashing) {
  u32 partial = hashing->leaf_bytes % MESSAGE_BLOCK_BYTES;
  if (partial == 0 || partial + 9 > MESSAGE_BLOCK_BYTES) {
    state = compress_known(state, hashing->sha256.leaf_schedule, hashing);
  }
  return big_endian(state);
}

DEVICE Hash hash_leaf(const u8 *leaf, bool aligned, const Hashing *hashing) {
  Hash state = initial_state();
  NO_UNROLL
  for (u32 offset = 0; offset < hashing->leaf_bytes; offset += MESSAGE_BLOCK_BYTES) {
    Block block = load_block(leaf + offset, hashing->leaf_bytes - offset, aligned);
    if (hashing->leaf_bytes - offset < MESSAGE_BLOCK_BYTES) {
      UNROLL
      for (u32 i = 0; i < 16; i++) {
        block.word[i] = add_apart(block.word[i], leaf_padding(i, hashing), hashing);
      }
    }
    state = leaf_absorb(state, block, offset, hashing);
  }
  return leaf_digest(state, hashing);
}

DEVICE Hash hash_node(Block children, const Hashing *hashing) {
#if BINIUS64
  Hash state;
  UNROLL
  for (u32 i = 0; i < 8; i++) {
    state.word[i] = hashing->sha256.node_state[i];
  }
  return compress(state, children, hashing);
#else
  Hash state = compress(initial_state(), children, hashing);
  return big_endian(compress_known(state, hashing->sha256.node_schedule, hashing));
#endif
}

#endif
