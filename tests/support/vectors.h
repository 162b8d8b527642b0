/* Reads the published vectors, from $GFTUNE_VECTORS or else ../shared/vectors. */
#ifndef TESTS_SUPPORT_VECTORS_H
#define TESTS_SUPPORT_VECTORS_H

#include "tests/support/support.h"

enum {
  MAX_COLUMNS = 20
};

typedef struct Vectors {
  Text text;
  char *rest;
  size_t rows;
  const char *columns[MAX_COLUMNS];
} Vectors;

/* Opens a file by name, or skips the test if it is not there. */
Vectors vectors_open(const char *name);

/* Splits the next row into `columns`. At the end it releases the file, which must have had rows. */
bool vectors_next(Vectors *vectors);

#endif
