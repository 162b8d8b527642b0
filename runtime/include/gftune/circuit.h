/* Circuits over GF(2): gates on words, and networks of sums. */
#ifndef GFTUNE_CIRCUIT_H
#define GFTUNE_CIRCUIT_H

#include "status.h"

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

#endif
