/* A matrix times rows, cut into the tiles that the kernels take. */
#ifndef RUNTIME_OPS_MATRIX_PRODUCT_H
#define RUNTIME_OPS_MATRIX_PRODUCT_H

#include "runtime/core/plan.h"
#include "templates/matrix/arguments.h"

enum {
  MAX_MATRIX_ROWS = 256, /* of inputs, and of outputs */
  BYTE_VALUES = 256
};

/* What a linear map of bytes makes of each bit. */
typedef struct BitImages {
  uint8_t of_bit[8];
} BitImages;

/* The images under the product by `coefficient`, in whatever arithmetic `user` stands for. */
typedef BitImages ImagesOf(const void *user, uint8_t coefficient);

ByteMap byte_map_of(BitImages images);

/* The kernels that a plan's variant has. The others are NULL. */
typedef struct Multiplier {
  const Kernel *network;
  const Kernel *tables;
  const Kernel *ragged;
  const Kernel *multiply;
  ByteMap maps[BYTE_VALUES]; /* for each coefficient */
} Multiplier;

typedef struct Product {
  const void *inputs[MAX_MATRIX_ROWS];
  void *outputs[MAX_MATRIX_ROWS];
  size_t input_count;
  size_t output_count;
  const uint8_t *matrix; /* in host memory: for each output, a coefficient for each input */
  bool is_fixed;         /* it is the matrix of the plan's network, if that has one */
  bool accumulates;
  uint64_t bytes; /* of a row */
  uint64_t stripes;
  uint64_t input_stride;
  uint64_t output_stride;
} Product;

/* Writes the facts of templates/matrix/bytes.lua. `matrix` is NULL unless it is fixed bytes. */
void product_describe(Request *request, size_t inputs, size_t outputs, const uint8_t *matrix,
                      ImagesOf *images_of, const void *user);

void multiplier_prepare(Multiplier *multiplier, const gft_plan *plan, ImagesOf *images_of,
                        const void *user);

gft_status product_queue(const gft_plan *plan, const Multiplier *multiplier, const Product *product,
                         void *stream, gft_error *error);

#endif
