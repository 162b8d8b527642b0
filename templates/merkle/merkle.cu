/* Merkle trees: a thread hashes a leaf or a node, and a block climbs as far as its nodes reach. */
#include "templates/merkle/blake3.cu"
#include "templates/merkle/sha256.cu"

DEVICE u64 level_start(u64 leaf_count, u32 level) {
  return 2 * leaf_count - (2 * leaf_count >> level);
}

/* Hashes the parents of the `count` nodes from `first` at `level`, among `threads` threads. They go
 * to the lowest threads, so that every warp that works is full for as long as it can be. */
DEVICE void hash_level(const Tree *tree, u32 level, u64 first, u32 count, u32 thread, u32 threads) {
  Hash *nodes = (Hash *)tree->nodes;
  const u8 *children = (const u8 *)(nodes + level_start(tree->leaf_count, level) + first);
  Hash *parents = nodes + level_start(tree->leaf_count, level + 1) + first / 2;
  NO_UNROLL
  for (u32 done = 0; done < count / 2; done += threads) {
    u32 i = done + thread;
    if (i < count / 2) {
      Block pair = load_block(children + i * MESSAGE_BLOCK_BYTES, MESSAGE_BLOCK_BYTES, true);
      parents[i] = hash_node(pair, &tree->hashing);
    }
  }
}

/* The whole block hashes `levels` levels above a run of nodes, which it may just have written. */
DEVICE void climb(const Tree *tree, u32 level, u32 levels, u64 first, u32 count, u32 threads) {
  NO_UNROLL
  for (u32 i = 0; i < levels; i++) {
    block_barrier();
    hash_level(tree, level + i, first >> i, count >> i, thread_index(), threads);
  }
}

DEVICE u32 at_most(u64 count, u32 limit) {
  return count < limit ? (u32)count : limit;
}

DEVICE void merkle_leaves(const LeafArguments *arguments) {
  const Tree *tree = &arguments->tree;
  u32 leaf_bytes = tree->hashing.leaf_bytes;
  u64 first = arguments->first_leaf + (u64)block_index() * LEAF_BLOCK;
  u64 index = first + thread_index();
  if (index < tree->leaf_count) {
    bool aligned = ((u64)arguments->leaves | leaf_bytes) % 16 == 0;
    const u8 *leaf = (const u8 *)arguments->leaves + index * leaf_bytes;
    ((Hash *)tree->nodes)[index] = hash_leaf(leaf, aligned, &tree->hashing);
  }
  climb(tree, 0, arguments->levels, first, at_most(tree->leaf_count, LEAF_BLOCK), LEAF_BLOCK);
}

DEVICE void merkle_nodes(const NodeArguments *arguments) {
  const Tree *tree = &arguments->tree;
  u32 count = 1U << arguments->levels;
  climb(tree, arguments->level, arguments->levels, (u64)block_index() * count, count, NODE_BLOCK);
}

/* Copies among `threads` threads. Leaves, and so openings, may have any length and alignment. */
DEVICE void copy_bytes(u8 *to, const u8 *from, u64 bytes, u32 thread, u32 threads) {
  if (((u64)to | (u64)from | bytes) % 16 == 0) {
    NO_UNROLL
    for (u64 i = thread; i < bytes / 16; i += threads) {
      ((Bytes16 *)to)[i] = ((const Bytes16 *)from)[i];
    }
  } else {
    NO_UNROLL
    for (u64 i = thread; i < bytes; i += threads) {
      to[i] = from[i];
    }
  }
}

/* Copies the block's leaf, and returns the offset of its end in `out`. */
DEVICE u64 open_leaf(const OpenArguments *arguments) {
  u64 bytes = arguments->leaf_bytes;
  u64 offset = block_index() * arguments->opening_bytes;
  const u8 *leaf = (const u8 *)arguments->leaves + arguments->positions[block_index()] * bytes;
  copy_bytes((u8 *)arguments->out + offset, leaf, bytes, thread_index(), OPEN_BLOCK);
  return offset + bytes;
}

/* Each pair of threads has a level, and copies the sibling there. */
DEVICE void open_sibling(const OpenArguments *arguments, u32 level, u64 offset) {
  u64 position = arguments->positions[block_index()];
  u64 sibling = level_start(arguments->leaf_count, level) + ((position >> level) ^ 1);
  const u8 *digest = (const u8 *)arguments->nodes + sibling * NODE_BYTES;
  copy_bytes((u8 *)arguments->out + offset, digest, NODE_BYTES, thread_index() % 2, 2);
}

DEVICE void merkle_open(const OpenArguments *arguments) {
  u64 path = open_leaf(arguments);
  u64 level = thread_index() / 2;
  if (arguments->leaf_bytes + level * NODE_BYTES < arguments->opening_bytes) {
    open_sibling(arguments, (u32)level, path + level * NODE_BYTES);
  }
}

/* How many bits are set below this one. */
DEVICE u64 rank_of(const u64 *words, u32 bit) {
  u64 rank = 0;
  for (u32 i = 0; 64 * i < bit; i++) {
    u64 word = i < bit / 64 ? words[i] : words[i] << (64 - bit % 64);
    for (; word != 0; word &= word - 1) {
      rank++;
    }
  }
  return rank;
}

DEVICE void merkle_multiproof(const MultiproofArguments *arguments) {
  open_leaf(&arguments->open);
  u32 level = thread_index() / 2;
  u32 index = block_index();
  if (level < MAX_TREE_HEIGHT && (arguments->levels[level].wanted[index / 64] >> index % 64 & 1)) {
    const Siblings *siblings = &arguments->levels[level];
    u64 offset = siblings->offset + rank_of(siblings->wanted, index) * NODE_BYTES;
    open_sibling(&arguments->open, level, offset);
  }
}
