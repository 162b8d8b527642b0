/* The arguments of a prime field's transform kernels, shared with the runtime. */
#ifndef TEMPLATES_PRIME_NTT_ARGUMENTS_H
#define TEMPLATES_PRIME_NTT_ARGUMENTS_H

enum {
  MAX_RADIX_BITS = 5,
  MAX_STEPS = 7,
  /* A table has an entry for each index and register, and this many indices lie side by side. */
  TABLE_RUN = 32
};

/* Where one thread's first element lies in a step. Each member adds to the tile's part. */
typedef struct ThreadPlace {
  uint32_t shared; /* in bytes */
  uint32_t position;
  uint32_t lane;
  uint32_t twiddle; /* its index in a table */
} ThreadPlace;

/* A thread's index in the table is (twiddle & thread_mask) + the tile's block * block_stride. */
typedef struct TwiddleTable {
  const void *factors; /* NULL if there is none */
  uint32_t thread_mask;
  uint32_t block_stride;
} TwiddleTable;

/* What a thread does while it holds one set of elements. */
typedef struct Step {
  uint32_t layers;
  uint32_t scales;        /* the first register has a factor too, which divides an inverse by n */
  TwiddleTable tables[2]; /* a twiddle is the product of their entries */
  uint32_t shared[MAX_RADIX_BITS]; /* what each bit of a register's index XORs into its place */
} Step;

/* An array in device memory. */
typedef struct ArrayView {
  void *elements;
  uint32_t position_mask;
  uint32_t reversed_bits; /* 0, or how many bits of a position are reversed in its address */
  uint64_t strides[MAX_RADIX_BITS]; /* of each bit of a register's index, in bytes */
} ArrayView;

/* A tile's position is its number, with gaps opened for the bits that vary within the tile. */
typedef struct TileWalk {
  uint32_t first;
  uint32_t flip; /* XORed into the number, to take the tiles from the last to the first */
  uint32_t low_bits;
  uint32_t low_shift;
  uint32_t high_shift;
  uint32_t block_shift; /* of the position, to give the tile's block */
  uint32_t lane_bits;   /* of the lanes in a tile */
  uint32_t lane_chunks; /* tiles with the same positions */
} TileWalk;

typedef struct PrimePassArguments {
  ArrayView source;
  ArrayView target;
  uint64_t lanes;
  const void *places; /* for each step and thread */
  TileWalk walk;
  uint32_t finishes; /* the results must be below p */
  uint32_t step_count;
  Step steps[MAX_STEPS];
} PrimePassArguments;

/* For `prepare`, an array of factors. For `reverse`, one of elements. */
typedef struct PrimeArrayArguments {
  void *items;
  uint64_t count;
  uint64_t lanes;
  uint32_t log_positions;
} PrimeArrayArguments;

#endif
