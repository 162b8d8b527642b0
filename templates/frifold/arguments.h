/* The arguments of `frifold`, shared with the runtime. An element is two words. */
#ifndef TEMPLATES_FRIFOLD_ARGUMENTS_H
#define TEMPLATES_FRIFOLD_ARGUMENTS_H

enum {
  FRIFOLD_LAUNCH_STEPS = 7, /* the smallest tile has two to this many elements */
  FRIFOLD_PAIR_BITS = 32    /* a pair's number has this many */
};

/* A step's challenge r gives (1 + r) u + r v, which is (1 + r) (u + offset v) for the offset
 * r / (1 + r). So a pair takes one product, and the factors 1 + r wait until the end. */
typedef struct FrifoldArguments {
  void *out;
  const void *word;
  uint64_t count;
  uint32_t steps;
  uint32_t ones;     /* a bit for each step whose challenge is 1: it gives v, and has no factor */
  uint64_t scale[2]; /* the product of the factors */
  uint64_t offsets[2 * FRIFOLD_LAUNCH_STEPS];
  uint64_t twiddles[2 * FRIFOLD_PAIR_BITS]; /* of the powers of two */
} FrifoldArguments;

#endif
