/* Circuits over GF(2): gates on words, and networks of sums. */
#ifndef GFTUNE_CIRCUIT_H
#define GFTUNE_CIRCUIT_H

#include "plan.h"

/* A circuit is a list of gates that fills one block of wires. Each gate gives a word of 32 bits,
 * and `x` and `y` are the positions of earlier gates in the list. A wire has one bit in each of
 * three tables, with z = a AND b. A gate that makes wires puts them from wire `at` on.
 *
 *   kind       its word                        wires   a          b
 *   INPUT      the block's next input word     32      the word   ones
 *   CONSTANT   the number x
 *   XOR        x ^ y
 *   SHIFT      (y << 32 | x) >> at, at < 32
 *   AND        x & y                           32      x          y
 *   ADD        x + y                           31      x ^ carry  y ^ carry
 *   PIN        all ones                        1       1          1
 *
 * Bit i of `carry` is the carry into bit i of the sum. A wire that no gate makes is 0. */
typedef enum gft_gate_kind {
  GFT_GATE_INPUT = 0,
  GFT_GATE_CONSTANT = 1,
  GFT_GATE_XOR = 2,
  GFT_GATE_SHIFT = 3,
  GFT_GATE_AND = 4,
  GFT_GATE_ADD = 5,
  GFT_GATE_PIN = 6
} gft_gate_kind;

/* Members that a kind does not use are zero. */
typedef struct gft_gate {
  uint32_t kind; /* a gft_gate_kind */
  uint32_t x;
  uint32_t y;
  uint32_t at;
} gft_gate;

/* Plan "witness", which needs the options `gates` and `log_wires`: fills the three tables of
 * `blocks` blocks. Each has 2^log_wires bits for a block, lowest bit first, and is aligned to 16
 * bytes. Wire i of block j is bit
 *
 *   i + 2^log_wires j                          in the layout "row", and
 *   i % 128 + 128 (j + blocks (i / 128))       in "batch".
 *
 * `inputs` has a word for each INPUT gate of each block in turn. It may end early, after
 * `input_words`, and the rest then read as zero. */
GFT_API gft_status gft_witness(const gft_plan *plan, void *z, void *a, void *b, const void *inputs,
                               uint64_t input_words, uint64_t blocks, const gft_launch *launch,
                               gft_error *error);

/* A network of sums, in compressed rows. Node i is the sum of its terms, which are
 * terms[starts[i]] up to, but not including, terms[starts[i + 1]]. A term t below `inputs` stands
 * for input t, and any other for node t - inputs, which must come before node i. A node without
 * terms is zero, and repeats cancel. The last `outputs` nodes are the result.
 *
 * So a 0/1 matrix is a network with a node for each row, all of them outputs. */
typedef struct gft_network {
  uint64_t inputs;
  uint64_t nodes;
  uint64_t outputs;
  const uint64_t *starts; /* nodes + 1 of them, from 0 up */
  const uint32_t *terms;
} gft_network;

/* Sets the options of a plan "sparse" for a network whose inputs and nodes are rows of `lanes`
 * elements. The arrays must last until the plan is made. */
static inline void gft_sparse_options(gft_plan_options *options, const gft_network *network,
                                      uint64_t lanes) {
  options->size = network->inputs * lanes;
  options->lanes = lanes;
  options->starts = network->starts;
  options->starts_bytes = (network->nodes + 1) * sizeof(uint64_t);
  options->terms = network->terms;
  options->terms_bytes = network->starts[network->nodes] * sizeof(uint32_t);
  options->outputs = network->outputs;
}

/* Plan "sparse": `out` gets a row for each of the network's outputs, from one of `rows` for each of
 * its inputs. Both are aligned to 16 bytes, and they must not overlap. Needs scratch. */
GFT_API gft_status gft_sparse(const gft_plan *plan, void *out, const void *rows,
                              const gft_launch *launch, gft_error *error);

#endif
