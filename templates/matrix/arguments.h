/* What the kernels of a matrix times rows and their launches agree on. */
#ifndef TEMPLATES_MATRIX_ARGUMENTS_H
#define TEMPLATES_MATRIX_ARGUMENTS_H

enum {
  PIECE_BYTES = 16, /* of a row, which a thread moves at once */
  THREAD_PIECES = 2,
  TILE_INPUTS = 32, /* the part of a matrix that one launch takes */
  TILE_OUTPUTS = 4,
  NETWORK_OUTPUTS = 8, /* a network may have more, since its matrix is not an argument */
  TILE_WORDS = 320
};

/* A map of bytes that is linear over GF(2), such as the product by a constant. It is three tables
 * of bytes: the images of bits 0 to 2, of bits 4 to 6, and of bits 3 and 7. */
typedef struct ByteMap {
  uint32_t low[2];
  uint32_t high[2];
  uint32_t rest;
} ByteMap;

/* outputs[i] is the sum over j of coefficient (j, i) times inputs[j], in each stripe. */
typedef struct ProductArguments {
  const void *inputs[TILE_INPUTS];
  void *outputs[NETWORK_OUTPUTS];
  uint64_t input_stride; /* from a row to the same row of the next stripe */
  uint64_t output_stride;
  uint64_t bytes;  /* of a row */
  uint64_t pieces; /* of a row in all the stripes together */
  uint32_t input_count;
  uint32_t output_count;
  uint32_t accumulates; /* the sums are added to what the outputs hold */
  union {
    ByteMap maps[TILE_INPUTS][TILE_OUTPUTS];
    uint64_t words[TILE_WORDS]; /* elements in the same order, each padded to whole words */
  } matrix;
} ProductArguments;

#endif
