/* The arguments of the kernels on packed bits. Elements have 16 bytes, and so two words. */
#ifndef TEMPLATES_BITS_ARGUMENTS_H
#define TEMPLATES_BITS_ARGUMENTS_H

enum {
  BITS_POINT_WORDS = 2 * 64, /* a point, and zeros after it: their eq is 1 at index 0, else 0 */
  MAX_BLOCK_TILES = 128,     /* the most tiles that one block takes */

  SKIP_NODES = 64,     /* the bits of a row of `skipround` */
  SKIP_GROUP_ROWS = 8, /* the rows that are added up in the AES field */
  SKIP_TABLES = 4,     /* see residues.cu */
  SKIP_RESIDUE_BITS = 8 * SKIP_NODES
};

/* Rows that lie end to end. Bits past `bytes` count as zero. */
typedef struct BitRows {
  const void *bits;
  uint64_t bytes;
  uint64_t row_bytes;
} BitRows;

typedef struct RowmapArguments {
  void *out;
  const void *weights;
  BitRows rows; /* without `bits`, the rows are the entries of eq(point) */
  uint64_t row_bits;
  uint64_t row_count;
  uint64_t variables;
  uint64_t point[BITS_POINT_WORDS];
} RowmapArguments;

/* The sums are added to `out`. With eq, 2^log_joined of the caller's rows make one of `rows`. */
typedef struct ColsumsArguments {
  void *out;
  const void *weights; /* without them, the weights are `scale` times eq(point) */
  BitRows rows;
  const void *mask; /* optional: bits like those of `rows`, which are ANDed with them */
  uint64_t row_count;
  uint64_t width; /* the bits of one of the caller's rows, padding included */
  uint64_t outputs;
  uint32_t matrix_blocks; /* after so many blocks, the next `rows.bytes` and `outputs` are another
                             matrix's */
  uint32_t log_joined;
  uint32_t variables;
  uint64_t scale[2];
  uint64_t point[BITS_POINT_WORDS];
} ColsumsArguments;

/* `matrices` of `row_count` rows each lie end to end. */
typedef struct TransposeArguments {
  void *out;
  BitRows rows;
  uint64_t row_count;
  uint64_t matrices;
} TransposeArguments;

typedef struct ResiduesArguments {
  void *out; /* SKIP_RESIDUE_BITS for each group of rows */
  const void *a;
  const void *b;
  uint64_t row_count;
  uint32_t taken;                       /* bit i is set if row i of each group counts */
  uint32_t feedback[2];                 /* byte k is 0xff if h^8 has the term h^k */
  uint32_t aligned;                     /* whether `a` and `b` are aligned to 16 bytes */
  uint64_t images[SKIP_TABLES * 8 * 2]; /* each table's entry for each single bit */
} ResiduesArguments;

typedef struct ExtendArguments {
  void *out;
  const void *residue_sums;          /* SKIP_RESIDUE_BITS elements */
  const void *product_sums;          /* SKIP_NODES elements: the column sums of a AND b */
  const void *c_sums;                /* likewise, of c */
  uint64_t planes[8 * 2];            /* what bit k of a residue stands for, times kappa */
  uint64_t lagrange[SKIP_NODES * 2]; /* kappa / (64 + d) */
} ExtendArguments;

#endif
