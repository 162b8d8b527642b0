/* The arguments of the circuits' kernels, shared with the runtime. */
#ifndef TEMPLATES_CIRCUIT_ARGUMENTS_H
#define TEMPLATES_CIRCUIT_ARGUMENTS_H

typedef struct WitnessArguments {
  void *z;
  void *a;
  void *b;
  const uint32_t *inputs;
  uint64_t input_words; /* the words past these read as zero */
  uint64_t blocks;
} WitnessArguments;

/* A record is a row to write, and then a fixed number of rows to add up. Each names a row of the
 * caller's, or has IN_SCRATCH set and names one of the scratch. NO_ROW fills a record up. */
#define IN_SCRATCH 0x80000000U
#define NO_ROW 0xffffffffU

/* Rows are cut into columns, and a launch takes the same few columns of each. */
typedef struct SparseArguments {
  void *out; /* both point at the first of those columns */
  const void *in;
  void *scratch; /* its rows have those columns alone */
  const uint32_t *records;
  const uint32_t *steps; /* where each step's records start, and the last one's end */
  uint32_t first;        /* the first record of a level, or the first of the steps */
  uint32_t count;        /* and how many */
  uint32_t columns;
  uint32_t row_columns; /* in a whole row */
} SparseArguments;

#endif
