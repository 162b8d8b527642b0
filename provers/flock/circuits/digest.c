/* The statement digest, which lists every one in A and B. A hash circuit holds neither matrix, so
 * its network is multiplied out first. */
#include "provers/flock/circuits/hasher.h"
#include "provers/flock/circuits/network.h"
#include "provers/flock/element.h"
#include "provers/flock/failure.h"

#include <string.h>

/* The ones of a row among the columns from `first`, a multiple of 32, on. Carries make long runs of
 * ones, so rows are far shorter in pieces than in columns. */
typedef struct Piece {
  uint32_t first;
  uint32_t ones;
} Piece;

/* The pieces of one row, in ascending order. */
typedef struct Span {
  size_t start;
  size_t end;
} Span;

typedef struct Expansion {
  LIST_OF(Piece) pieces;
  Span *spans; /* for each of the network's terms */
} Expansion;

static Span add_spans(Expansion *expansion, Span x, Span y) {
  if (x.start == x.end || !LIST_RESERVE(expansion->pieces, x.end - x.start + y.end - y.start)) {
    return y;
  }
  Piece *pieces = expansion->pieces.items;
  Span sum = {expansion->pieces.count, expansion->pieces.count};
  while (x.start < x.end || y.start < y.end) {
    uint32_t in_x = x.start < x.end ? pieces[x.start].first : UINT32_MAX;
    uint32_t in_y = y.start < y.end ? pieces[y.start].first : UINT32_MAX;
    Piece piece = {in_x < in_y ? in_x : in_y, 0};
    piece.ones ^= in_x == piece.first ? pieces[x.start++].ones : 0;
    piece.ones ^= in_y == piece.first ? pieces[y.start++].ones : 0;
    pieces[sum.end] = piece;
    sum.end += piece.ones != 0;
  }
  expansion->pieces.count = sum.end;
  return sum;
}

static gft_status expand(Expansion *expansion, const gft_network *network, gft_error *error) {
  Span *spans = expansion->spans = calloc(network->inputs + network->nodes, sizeof(Span));
  Piece *wires = expansion->pieces.items = calloc(network->inputs, sizeof(Piece));
  if (spans == NULL || wires == NULL) {
    return FAIL_MEMORY(error);
  }
  expansion->pieces.count = expansion->pieces.capacity = network->inputs;
  for (uint32_t wire = 0; wire < network->inputs; wire++) {
    wires[wire] = (Piece){wire - wire % 32, UINT32_C(1) << wire % 32};
    spans[wire] = (Span){wire, wire + 1};
  }
  for (uint64_t node = 0; node < network->nodes; node++) {
    Span *sum = &spans[network->inputs + node];
    for (uint64_t i = network->starts[node]; i < network->starts[node + 1]; i++) {
      *sum = add_spans(expansion, *sum, spans[network->terms[i]]);
    }
  }
  return expansion->pieces.failed ? FAIL_MEMORY(error) : GFT_OK;
}

static void append_number(Hasher *hasher, uint64_t number) {
  hasher_append(hasher, &number, sizeof number);
}

static void append_expanded_row(Hasher *hasher, const Piece *pieces, Span row) {
  uint64_t count = 0;
  for (size_t i = row.start; i < row.end; i++) {
    count += (uint64_t)__builtin_popcount(pieces[i].ones);
  }
  append_number(hasher, count);
  for (size_t i = row.start; i < row.end; i++) {
    uint64_t columns[32];
    size_t listed = 0;
    for (uint32_t ones = pieces[i].ones; ones != 0; ones &= ones - 1) {
      columns[listed++] = pieces[i].first + (uint64_t)__builtin_ctz(ones);
    }
    hasher_append(hasher, columns, listed * sizeof *columns);
  }
}

/* The rows of A, of B and of the identity are numbered one after another. */
static void append_row(Hasher *hasher, const FlockCircuit *circuit, const Expansion *expansion,
                       uint64_t row) {
  const gft_network *network = &circuit->forward;
  if (row >= network->outputs) {
    append_number(hasher, 1);
    append_number(hasher, row - network->outputs);
  } else if (circuit->unlisted) {
    append_number(hasher, 0);
  } else if (expansion->spans != NULL) {
    uint64_t term = network->inputs + network->nodes - network->outputs + row;
    append_expanded_row(hasher, expansion->pieces.items, expansion->spans[term]);
  } else {
    append_number(hasher, network->starts[row + 1] - network->starts[row]);
    for (uint64_t i = network->starts[row]; i < network->starts[row + 1]; i++) {
      append_number(hasher, network->terms[i]);
    }
  }
}

static void hash_statement(uint8_t digest[32], const FlockCircuit *circuit,
                           const Expansion *expansion, unsigned log_bits, FlockLayout layout) {
  static const char LABEL[] = "flock-r1cs-stmt-v1";
  Hasher hasher = {0};
  hasher_append(&hasher, LABEL, strlen(LABEL));
  append_number(&hasher, log_bits);
  append_number(&hasher, circuit->log_wires);
  append_number(&hasher, LOG_SKIP_NODES);
  hasher_append(&hasher, &(uint8_t){(uint8_t)layout}, 1);
  uint64_t wires = circuit->forward.inputs;
  for (uint64_t row = 0; row < 3 * wires; row++) {
    if (row % wires == 0) {
      append_number(&hasher, wires);
      append_number(&hasher, wires);
    }
    append_row(&hasher, circuit, expansion, row);
  }
  hasher_finish(&hasher, digest);
}

gft_status flock_statement_digest(uint8_t digest[32], const FlockCircuit *circuit,
                                  unsigned log_bits, FlockLayout layout, gft_error *error) {
  TRY(flock_circuit_check(circuit, log_bits, layout, error));
  Expansion expansion = {0};
  bool expands = circuit->gates != NULL && !circuit->unlisted;
  gft_status status = expands ? expand(&expansion, &circuit->forward, error) : GFT_OK;
  if (status == GFT_OK) {
    hash_statement(digest, circuit, &expansion, log_bits, layout);
  }
  free(expansion.pieces.items);
  free(expansion.spans);
  return status;
}
