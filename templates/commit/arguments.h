/* What the kernels that encode and hash at once are told. */
#ifndef TEMPLATES_COMMIT_ARGUMENTS_H
#define TEMPLATES_COMMIT_ARGUMENTS_H

#include "templates/merkle/arguments.h"
#include "templates/ntt/arguments.h"
#include "templates/prelude/matrix.h"

enum {
  LOG_BLOCK_ELEMENTS = 2, /* a message block holds four elements */
  LOG_BOX_ELEMENTS = 3    /* and a row of a bulk copy eight */
};

/* The encoder's last pass, whose rows are leaves and whose columns are lanes. */
typedef struct CommitArguments {
  MatrixMap from; /* the pass's arrays, if tiles move by bulk copies */
  MatrixMap to;
  Pass pass;
  Tree tree;
  uint32_t bands;
  uint32_t levels; /* of the tree, to hash above each band */
} CommitArguments;

#endif
