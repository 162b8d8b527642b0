/* What the bulk copy engine is told of a matrix in global memory. The runtime includes this too. */
#ifndef TEMPLATES_PRELUDE_MATRIX_H
#define TEMPLATES_PRELUDE_MATRIX_H

/* The engine moves boxes of this shape. */
enum {
  BOX_ROWS = 128,
  BOX_ROW_BYTES = 128
};

typedef struct Matrix {
  void *base;         /* aligned to 16 bytes */
  uint64_t rows;      /* below 2^31 */
  uint64_t row_bytes; /* a multiple of 16 */
} Matrix;

/* A kernel takes it in its arguments, and must not copy it from there. */
typedef union __attribute__((aligned(128))) MatrixMap {
  uint64_t opaque[16]; /* the driver's, for a GPU */
  Matrix matrix;       /* for `host` */
} MatrixMap;

/* Boxes, one below the other. Columns past the matrix's edge load as zeros, and are not stored. */
typedef struct Strip {
  const MatrixMap *map;
  uint32_t first_row;
  uint32_t rows;       /* a multiple of BOX_ROWS */
  uint32_t first_byte; /* in each row; a multiple of BOX_ROW_BYTES */
  void *shared;        /* aligned to 1024 bytes; piece p of row r, of 16 bytes, is at p XOR r % 8 */
} Strip;

#endif
