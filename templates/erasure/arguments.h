/* What the erasure codes' own kernels and their launches agree on. */
#ifndef TEMPLATES_ERASURE_ARGUMENTS_H
#define TEMPLATES_ERASURE_ARGUMENTS_H

enum {
  CELL_BYTES = 16, /* of a row, which a thread of a transform holds */
  COMPARED_SHARDS = 256,
  DEPOSIT_WORDS = 1000,
  FACTOR_IS_LOST = 1 << 16 /* beside the symbol in a position's factor */
};

/* Sets the flag of each stripe in which a shard differs from what is expected of it. */
typedef struct CompareArguments {
  uint32_t *flags;
  const void *expected; /* the first stripe's shards, `pitch` apart */
  uint64_t pitch;
  uint64_t expected_stride;
  uint64_t stride;
  uint64_t bytes;
  uint64_t pieces; /* of a shard in all the stripes together */
  uint32_t count;
  const void *shards[COMPARED_SHARDS];
} CompareArguments;

/* Carries words to the device. Unlike a copy's, they belong to the launch, and so to a graph. */
typedef struct DepositArguments {
  uint32_t *to;
  uint32_t count;
  uint32_t words[DEPOSIT_WORDS];
} DepositArguments;

/* Shards, or rows of the scratch. Those from `count` on read as zeros, and are not written. */
typedef struct Rows {
  void *base;
  void *const *list; /* if it is not NULL, each row's address */
  uint64_t pitch;
  uint64_t stride;
  uint32_t count;
  uint32_t is_scratch; /* such a row holds just the slice */
} Rows;

/* One pass over a slice: a run of the cells of all the stripes, in every row. */
typedef struct PassArguments {
  Rows from;
  Rows to;
  Rows risen;              /* a decoder's `fall`: what the `rise` of the same layers wrote */
  const void *maps;        /* for each symbol, the ByteMaps of the product by it */
  const uint32_t *factors; /* a decoder's, for each position */
  uint64_t shard_cells;
  uint64_t first_cell;
  uint32_t cells;
  uint32_t teams;    /* sets of rows, of which a thread takes one */
  uint32_t level;    /* the lowest layer */
  uint32_t position; /* that of row 0 */
} PassArguments;

#endif
