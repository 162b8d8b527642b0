/* What the scatter kernel and its launch agree on. */
#ifndef TEMPLATES_SCATTER_ARGUMENTS_H
#define TEMPLATES_SCATTER_ARGUMENTS_H

/* Each block adds a run of values into the sums, which start as zeros. */
typedef struct ScatterArguments {
  void *sums; /* whole words of 32 bits, even if elements are narrower */
  const uint32_t *indices;
  const void *values;
  uint64_t count;
  uint32_t run; /* how many values a block takes */
  uint32_t slots;
} ScatterArguments;

#endif
