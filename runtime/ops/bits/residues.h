/* The constants of templates/bits/residues.cu, which explains them. */
#ifndef RUNTIME_OPS_BITS_RESIDUES_H
#define RUNTIME_OPS_BITS_RESIDUES_H

#include "runtime/field.h"
#include "templates/bits/arguments.h"

enum {
  GROUP_VARIABLES = 3 /* they number the rows of a group */
};

/* For points whose eq weights the rows of a group by a constant times the powers of a byte h. */
typedef struct Ratio {
  uint64_t start[2 * GROUP_VARIABLES]; /* such a point's first coordinates */
  Element first_weight;
  Element inverse;            /* 1 / h */
  ResiduesArguments residues; /* with the constants filled in */
  ExtendArguments extend;     /* likewise */
} Ratio;

/* `h` generates the AES field, and `field` is gf128. */
void ratio_init(Ratio *ratio, const Field *field, uint8_t h);

#endif
