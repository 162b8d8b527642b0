/* From gates to the network that gives a and b from z. Each bit of a gate's word is a form: a sum
 * of wires, which is held as the network's term for that sum. */
#include "provers/flock/circuits/gates.h"
#include "provers/flock/circuits/network.h"
#include "provers/flock/failure.h"

#include <string.h>

#define ZERO UINT32_MAX /* the empty form */

typedef uint32_t Form;

typedef struct Lowering {
  FlockCircuit *circuit;
  Rows rows;
  Form (*words)[32]; /* for each gate */
  Form *factors;     /* the rows of A, then of B */
} Lowering;

static Form sum(Lowering *lowering, Form x, Form y) {
  if (x == ZERO || y == ZERO) {
    return x == ZERO ? y : x;
  }
  rows_flip(&lowering->rows, x);
  rows_flip(&lowering->rows, y);
  return rows_end(&lowering->rows);
}

/* Makes a wire the product of two forms, and returns it as a form. */
static Form product(Lowering *lowering, uint32_t wire, Form a, Form b) {
  FlockCircuit *circuit = lowering->circuit;
  lowering->factors[wire] = a;
  lowering->factors[lowering->rows.inputs + wire] = b;
  circuit->used_wires = wire < circuit->used_wires ? circuit->used_wires : wire + 1;
  return wire;
}

/* The next carry is carry + (x + carry) (y + carry). */
static void lower_addition(Lowering *lowering, const gft_gate *gate, Form word[32]) {
  const Form *x = lowering->words[gate->x];
  const Form *y = lowering->words[gate->y];
  Form carry = ZERO;
  for (uint32_t i = 0; i < 32; i++) {
    Form a = sum(lowering, x[i], carry);
    word[i] = sum(lowering, a, y[i]);
    if (i < 31) {
      Form wire = product(lowering, gate->at + i, a, sum(lowering, y[i], carry));
      carry = sum(lowering, carry, wire);
    }
  }
}

/* Bit i of any other gate. */
static Form lower_bit(Lowering *lowering, const gft_gate *gate, uint32_t i) {
  Form(*words)[32] = lowering->words;
  Form one = lowering->circuit->pin;
  switch (gate->kind) {
  case GFT_GATE_INPUT:
    return product(lowering, gate->at + i, gate->at + i, one);
  case GFT_GATE_CONSTANT:
    return (gate->x >> i & 1) != 0 ? one : ZERO;
  case GFT_GATE_XOR:
    return sum(lowering, words[gate->x][i], words[gate->y][i]);
  case GFT_GATE_SHIFT:
    return words[i + gate->at < 32 ? gate->x : gate->y][(i + gate->at) % 32];
  case GFT_GATE_AND:
    return product(lowering, gate->at + i, words[gate->x][i], words[gate->y][i]);
  default:
    return product(lowering, one, one, one);
  }
}

static void lower(Lowering *lowering) {
  const FlockCircuit *circuit = lowering->circuit;
  uint64_t outputs = 2 * lowering->rows.inputs;
  memset(lowering->factors, 0xff, outputs * sizeof(Form));
  for (size_t index = 0; index < circuit->gate_count; index++) {
    const gft_gate *gate = &circuit->gates[index];
    if (gate->kind == GFT_GATE_ADD) {
      lower_addition(lowering, gate, lowering->words[index]);
      continue;
    }
    for (uint32_t i = 0; i < 32; i++) {
      lowering->words[index][i] = lower_bit(lowering, gate, i);
    }
  }
  for (uint64_t row = 0; row < outputs; row++) {
    if (lowering->factors[row] != ZERO) {
      rows_flip(&lowering->rows, lowering->factors[row]);
    }
    rows_end(&lowering->rows);
  }
}

gft_status circuit_lower(FlockCircuit *circuit, gft_error *error) {
  uint64_t wires = UINT64_C(1) << circuit->log_wires;
  circuit->pin = circuit->gates[0].at;
  Lowering lowering = {
      .circuit = circuit,
      .rows = {.inputs = wires},
      .words = calloc(circuit->gate_count, sizeof *lowering.words),
      .factors = calloc(2 * wires, sizeof(Form)),
  };
  bool allocated = lowering.words != NULL && lowering.factors != NULL;
  if (allocated) {
    lower(&lowering);
  }
  free(lowering.words);
  free(lowering.factors);
  TRY(allocated ? GFT_OK : FAIL_MEMORY(error));
  return rows_finish(&lowering.rows, 2 * wires, &circuit->forward, error);
}
