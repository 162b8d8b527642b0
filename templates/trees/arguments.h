/* The arguments of the trees' kernel, shared with the runtime. */
#ifndef TEMPLATES_TREES_ARGUMENTS_H
#define TEMPLATES_TREES_ARGUMENTS_H

/* A tree of products has one table, and one of fractions has its numerators and denominators. */
typedef struct TreeArguments {
  void *above[2]; /* where the next layers go, end to end */
  const void *below[2];
  uint64_t count;  /* of the layer below */
  uint32_t layers; /* only a lone block may take more than a thread's items make */
} TreeArguments;

#endif
