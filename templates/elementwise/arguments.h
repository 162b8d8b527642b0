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

#endif
