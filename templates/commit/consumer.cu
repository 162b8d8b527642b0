/* Hashing a step's tile from its buffer. Its rows are parts of leaves. */
#include "templates/commit/steps.cu"
#include "templates/merkle/merkle.cu"

enum {
  MOST_LEAVES = ((1 << (TILE_BITS - LOG_BLOCK_ELEMENTS)) - 1) / CONSUMERS + 1
};

/* A thread's share of a band's leaves: every CONSUMERS-th. Their chaining values take turns at the
 * front, so that they stay in registers without a copy of the hash for each. */
typedef struct {
  Hash states[MOST_LEAVES];
  u32 column_bits;
  u32 rows; /* of a tile */
  u32 count;
  bool idle; /* a tile has no row for this thread */
} Leaves;

DEVICE void start_consuming(Leaves *leaves, const Pass *pass, u32 thread, u32 form) {
  leaves->column_bits = tile_column_bits(pass, form);
  leaves->rows = 1U << (TILE_BITS - leaves->column_bits);
  leaves->count = (leaves->rows - 1) / CONSUMERS + 1;
  leaves->idle = leaves->rows < CONSUMERS && thread >= leaves->rows;
  UNROLL
  for (u32 i = 0; i < MOST_LEAVES; i++) {
    leaves->states[i] = initial_state();
  }
}

/* Drops the state at the front, and puts this one at the back. */
DEVICE void requeue(Leaves *leaves, Hash state) {
  UNROLL
  for (u32 i = 0; i + 1 < MOST_LEAVES; i++) {
    leaves->states[i] = i + 1 < leaves->count ? leaves->states[i + 1] : state;
  }
  leaves->states[MOST_LEAVES - 1] = state;
}

DEVICE Block read_block(const Tile *tile, u32 first) {
  Block block;
  UNROLL
  for (u32 i = 0; i < 1 << LOG_BLOCK_ELEMENTS; i++) {
    block_set16(&block, i, *(const Bytes16 *)tile_element(tile, first, i));
  }
  return block;
}

/* Two leaves side by side give the scheduler more to choose from. */
DEVICE u32 leaves_per_turn(u32 form) {
  bool has_pairs = form != FORM_ANY && 1U << (TILE_BITS - form / FORM_COLUMN_BIT) > CONSUMERS;
  return has_pairs ? 2 : 1;
}

/* Takes a tile's message blocks into the thread's leaves, a column of blocks after another. */
DEVICE void absorb_tile(const Hashing *hashing, Step step, u32 thread, Leaves *leaves, u32 form) {
  Tile tile = tile_of(step, thread, form);
  u32 row_bytes = (u32)ELEMENT_BYTES << leaves->column_bits;
  u32 start = step.across * row_bytes;
  u32 per_leaf = (at_most(hashing->leaf_bytes - start, row_bytes) - 1) / MESSAGE_BLOCK_BYTES + 1;
  u32 total = per_leaf * leaves->count;
  u32 done = 0;
  await_full(step);
  NO_UNROLL
  do {
    u32 column = done >> lowest_bit(leaves->count) << LOG_BLOCK_ELEMENTS;
    Block blocks[2];
    UNROLL
    for (u32 i = 0; i < leaves_per_turn(form); i++, done++) {
      u32 row = (done * CONSUMERS + thread) & (leaves->rows - 1);
      blocks[i] = read_block(&tile, row << leaves->column_bits | column);
    }
    if (done == total) {
      announce_empty(step, form);
    }
    UNROLL
    for (u32 i = 0; i < leaves_per_turn(form) && !leaves->idle; i++) {
      u32 offset = start + column * ELEMENT_BYTES;
      requeue(leaves, leaf_absorb(leaves->states[0], blocks[i], offset, hashing));
    }
  } while (done < total);
}

/* Writes a band's digests, and the first levels above them. */
DEVICE void finish_band(const CommitArguments *arguments, u32 band, u32 thread, Leaves *leaves) {
  const Tree *tree = &arguments->tree;
  Hash *digests = (Hash *)tree->nodes + (u64)band * leaves->rows;
  NO_UNROLL
  for (u32 i = 0; i < leaves->count && !leaves->idle; i++) {
    digests[i * CONSUMERS + thread] = leaf_digest(leaves->states[0], &tree->hashing);
    requeue(leaves, initial_state());
  }
  NO_UNROLL
  for (u32 level = 0; level < arguments->levels; level++) {
    u32 count = leaves->rows >> level;
    CONSUMER_BARRIER();
    hash_level(tree, level, (u64)band * count, count, thread, CONSUMERS);
  }
}

DEVICE void consume(const CommitArguments *arguments, Step step, u32 thread, Leaves *leaves,
                    u32 form) {
  absorb_tile(&arguments->tree.hashing, step, thread, leaves, form);
  if (ends_band(&arguments->pass, step)) {
    finish_band(arguments, step.band, thread, leaves);
  }
}
