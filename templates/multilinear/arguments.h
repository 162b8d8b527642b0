/* The arguments of the kernels of `fold`, `evaluate` and `eq`.
 *
 * A point is one element for each variable, lowest index bit first. Each element takes as many
 * 64-bit words as the field has. */
#ifndef TEMPLATES_MULTILINEAR_ARGUMENTS_H
#define TEMPLATES_MULTILINEAR_ARGUMENTS_H

enum {
  POINT_ELEMENT_WORDS = 16, /* of the widest field */
  FOLD_LAUNCH_VARIABLES = 8,
  EQ_LAUNCH_VARIABLES = 6
};

/* out[j] = the sum over rows c of eq(point, c) table[j output_stride + c row_stride]. */
typedef struct FoldArguments {
  void *out;
  const void *table;
  uint64_t outputs;
  uint64_t output_stride;
  uint64_t row_stride;
  uint32_t variables;
  uint32_t log_team; /* this many threads of a warp share an output, with two rows or more each */
  uint64_t point[FOLD_LAUNCH_VARIABLES * POINT_ELEMENT_WORDS];
} FoldArguments;

/* table[c count + j] = eq(point, c) table[j] for j below `count`. A count of 0 is the start, which
 * writes eq(point) itself. */
typedef struct EqArguments {
  void *table;
  uint64_t count;
  uint64_t variables;
  uint64_t point[EQ_LAUNCH_VARIABLES * POINT_ELEMENT_WORDS];
} EqArguments;

#endif
