/* A circuit, reordered for a kernel as templates/shifted/arguments.h describes. */
#ifndef RUNTIME_OPS_SHIFTED_SLICES_H
#define RUNTIME_OPS_SHIFTED_SLICES_H

#include "runtime/ops/shifted/circuit.h"
#include "templates/shifted/arguments.h"

typedef enum Order {
  BY_ROW,
  BY_WORD,
  BY_SLOT_AND_WORD
} Order;

typedef struct Slicing {
  Order order;
  uint32_t piece; /* the most entries in one */
  uint32_t run;   /* about how many entries each lane has in one */

  /* The result, in host memory. */
  Slices slices;
  uint64_t piece_count;
  uint64_t entry_count;
} Slicing;

/* For a valid circuit. Whether or not this fails, release the result with slicing_free. */
gft_status slicing_make(Slicing *slicing, const gft_shifted_circuit *circuit, gft_error *error);
void slicing_free(Slicing *slicing);

#endif
