/* The hash circuits are written once, as gates on words. Their matrices, their networks and the
 * kernels that make their witnesses all derive from the gates. */
#ifndef PROVERS_FLOCK_CIRCUITS_GATES_H
#define PROVERS_FLOCK_CIRCUITS_GATES_H

#include "provers/flock/circuit.h"
#include "provers/flock/circuits/list.h"

/* The position of the gate that gives a word. */
typedef uint32_t Word;

typedef struct Gates {
  LIST_OF(gft_gate) list;
  Word ones; /* the pin */
} Gates;

static inline Word gate(Gates *gates, gft_gate_kind kind, uint32_t x, uint32_t y, uint32_t at) {
  LIST_ADD(gates->list, ((gft_gate){kind, x, y, at}));
  return (Word)gates->list.count - 1;
}

/* Every circuit starts with this. */
static inline void gate_pin(Gates *gates, uint32_t at) {
  gates->ones = gate(gates, GFT_GATE_PIN, 0, 0, at);
}

static inline Word gate_input(Gates *gates, uint32_t at) {
  return gate(gates, GFT_GATE_INPUT, 0, 0, at);
}

static inline Word gate_constant(Gates *gates, uint32_t value) {
  return gate(gates, GFT_GATE_CONSTANT, value, 0, 0);
}

static inline Word gate_xor(Gates *gates, Word x, Word y) {
  return gate(gates, GFT_GATE_XOR, x, y, 0);
}

/* The low word of high:low shifted right. */
static inline Word gate_shift(Gates *gates, Word low, Word high, uint32_t bits) {
  return bits == 0 ? low : gate(gates, GFT_GATE_SHIFT, low, high, bits);
}

static inline Word gate_rotate_right(Gates *gates, Word x, uint32_t bits) {
  return gate_shift(gates, x, x, bits);
}

static inline Word gate_and(Gates *gates, uint32_t at, Word x, Word y) {
  return gate(gates, GFT_GATE_AND, x, y, at);
}

/* Gives a word wires of its own, which keeps the rows that use it short. */
static inline Word gate_keep(Gates *gates, uint32_t at, Word x) {
  return gate_and(gates, at, x, gates->ones);
}

static inline Word gate_add(Gates *gates, uint32_t at, Word x, Word y) {
  return gate(gates, GFT_GATE_ADD, x, y, at);
}

/* One compression of BLAKE3 or SHA-256, and one or three permutations of Keccak. */
void blake3_gates(Gates *gates);
void sha256_gates(Gates *gates);
void keccak_gates(Gates *gates);
void keccak3_gates(Gates *gates);

/* Sets the pin, the used wires and the forward network of a circuit from its gates. */
gft_status circuit_lower(FlockCircuit *circuit, gft_error *error);

#endif
