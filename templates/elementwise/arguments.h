/* The arguments of the elementwise kernels, shared with the runtime. */
#ifndef TEMPLATES_ELEMENTWISE_ARGUMENTS_H
#define TEMPLATES_ELEMENTWISE_ARGUMENTS_H

enum {
  ELEMENTWISE_MAX_INPUTS = 16,
  STRIDED_MAX_AXES = 8
};

typedef struct ElementwiseArguments {
  void *out;
  uint64_t count;
  uint32_t aligned; /* whether every array starts at a multiple of 16 bytes */
  uint32_t chain;   /* mulchain: the products in each element's chain */
  const void *inputs[ELEMENTWISE_MAX_INPUTS];
} ElementwiseArguments;

typedef struct StridedArguments {
  void *out;
  const void *first; /* the element whose indices are all zero */
  uint64_t count;
  uint64_t axes;
  uint64_t lengths[STRIDED_MAX_AXES];
  uint64_t strides[STRIDED_MAX_AXES]; /* modulo 2^64 */
} StridedArguments;

/* A template lowers this to what its expression needs, so that launches copy no more. */
#ifndef SCALAR_WORDS
#define SCALAR_WORDS (ELEMENTWISE_MAX_INPUTS * 16)
#endif

/* For `map` with scalars. */
typedef struct ScalarArguments {
  ElementwiseArguments arrays;
  uint64_t scalars[SCALAR_WORDS];
} ScalarArguments;

#endif
