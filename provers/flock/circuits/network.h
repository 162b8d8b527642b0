/* Building networks of sums, and turning them round. */
#ifndef PROVERS_FLOCK_CIRCUITS_NETWORK_H
#define PROVERS_FLOCK_CIRCUITS_NETWORK_H

#include "provers/flock/circuit.h"
#include "provers/flock/circuits/list.h"

/* A network that grows a node at a time. Start from {inputs}. */
typedef struct Rows {
  uint64_t inputs;
  LIST_OF(uint64_t) starts; /* of the nodes that are done, and of the next */
  LIST_OF(uint32_t) terms;
} Rows;

static inline uint64_t rows_done(const Rows *rows) {
  return rows->starts.count > 0 ? rows->starts.count - 1 : 0;
}

static inline bool rows_failed(const Rows *rows) {
  return rows->starts.failed || rows->terms.failed;
}

/* Adds a term to the next node, or cancels it against an equal one just before. So terms that
 * arrive in order leave a row without repeats. */
static inline void rows_flip(Rows *rows, uint32_t term) {
  uint64_t start = rows->starts.count > 0 ? rows->starts.items[rows->starts.count - 1] : 0;
  if (rows->terms.count > start && rows->terms.items[rows->terms.count - 1] == term) {
    rows->terms.count--;
  } else {
    LIST_ADD(rows->terms, term);
  }
}

/* Ends a node, and returns the term that stands for it. */
uint32_t rows_end(Rows *rows);

/* Hands the memory over to `network`, even if this fails. */
gft_status rows_finish(Rows *rows, uint64_t outputs, gft_network *network, gft_error *error);

/* Runs a network backward: each node passes the sum of what it has received to its terms. No output
 * may be a term. As above, `transposed` is to be freed even if this fails. */
gft_status network_transpose(gft_network *transposed, const gft_network *network, gft_error *error);

void network_free(gft_network *network);

#endif
