/* What the Merkle kernels and their launches agree on. */
#ifndef TEMPLATES_MERKLE_ARGUMENTS_H
#define TEMPLATES_MERKLE_ARGUMENTS_H

enum {
  NODE_BYTES = 32,
  MESSAGE_BLOCK_BYTES = 64,
  BLAKE3_CHUNK_BYTES = 1024,
  MAX_LOG_LEAF_BYTES = 31,
  MAX_TREE_HEIGHT = 36, /* so that one grid holds all the leaves */
  GRIND_STATE_WORDS = 8,
  OPENINGS_PER_LAUNCH = 256
};

/* The parts of SHA-256 that are the same for every leaf and node, worked out once for a plan. A
 * schedule is what each round adds: its word of the message schedule plus its constant. */
typedef struct Sha256Tables {
  uint32_t round_constants[64];
  uint32_t leaf_padding[16];  /* for a leaf's partial block, in the order of memory */
  uint32_t leaf_schedule[64]; /* of a leaf's last block, if that is padding alone */
  uint32_t node_schedule[64]; /* of a node's padding */
  uint32_t node_state[8];     /* what a raw compression of two children starts from */
} Sha256Tables;

typedef struct Hashing {
  uint32_t leaf_bytes;
  /* Multiplying by these works on the multiply pipe, as the compiler does not know them. */
  uint32_t one;
  uint32_t third; /* the inverse of 3, modulo 2^32 */
  Sha256Tables sha256;
} Hashing;

typedef struct Tree {
  void *nodes; /* the leaves' digests, then each level upward */
  uint64_t leaf_count;
  Hashing hashing;
} Tree;

/* Each block hashes a run of leaves, and then `levels` levels of the tree above them. */
typedef struct LeafArguments {
  const void *leaves;
  uint64_t first_leaf;
  uint32_t levels;
  Tree tree;
} LeafArguments;

/* Each block takes a run of nodes at `level`, and hashes `levels` levels above them. */
typedef struct NodeArguments {
  uint32_t level;
  uint32_t levels;
  Tree tree;
} NodeArguments;

/* Each block opens one position. */
typedef struct OpenArguments {
  void *out;
  const void *leaves;
  const void *nodes;
  uint64_t leaf_count;
  uint64_t leaf_bytes;
  uint64_t opening_bytes;
  uint64_t positions[OPENINGS_PER_LAUNCH];
} OpenArguments;

/* Which of a launch's positions add their sibling at one level to a multiproof, and where. */
typedef struct Siblings {
  uint64_t offset;                           /* of the first, in bytes from `out` */
  uint64_t wanted[OPENINGS_PER_LAUNCH / 64]; /* a bit for each position */
} Siblings;

/* Each block copies one position's leaf, and its siblings that are wanted. */
typedef struct MultiproofArguments {
  OpenArguments open; /* an opening is the leaf alone */
  Siblings levels[MAX_TREE_HEIGHT];
} MultiproofArguments;

/* What the blocks of a search share. It starts with every bit set. */
typedef struct NonceSearch {
  uint64_t smallest;      /* of the nonces that have succeeded */
  uint32_t last_finished; /* one less than the number of blocks that have finished */
} NonceSearch;

typedef struct GrindArguments {
  uint64_t *nonce;
  NonceSearch *search;    /* a lone block has its own instead */
  uint64_t largest_start; /* of a digest that succeeds: its first 64 bits */
  uint32_t words[GRIND_STATE_WORDS];
  uint32_t after_words[8]; /* SHA-256's working state after their rounds */
  Hashing hashing;
} GrindArguments;

#endif
