/* The circuit of one BLAKE3 compression. */
#include "provers/flock/circuits/gates.h"
#include "provers/flock/circuits/hasher.h"

/* Where the wires lie. */
enum {
  CHAINING_VALUE = 0,
  LOW_OUTPUT = 256,
  PIN = 512,
  MESSAGE = 513,
  COUNTER = 1025, /* its two words, the block's length and the flags */
  CALLS = 1153,
  CALL_WIRES = 250,
  HIGH_OUTPUT = 15153
};

/* One call of G, with its wires from p on. */
static void mix(Gates *g, uint32_t p, Word v[16], const uint8_t at[4], Word mx, Word my) {
  Word a = v[at[0]];
  Word b = v[at[1]];
  Word c = v[at[2]];
  Word d = v[at[3]];
  a = gate_add(g, p + 31, gate_add(g, p, a, b), mx);
  d = gate_rotate_right(g, gate_xor(g, d, a), 16);
  c = gate_add(g, p + 62, c, d);
  b = gate_rotate_right(g, gate_xor(g, b, c), 12);
  a = gate_add(g, p + 124, gate_add(g, p + 93, a, b), my);
  d = gate_rotate_right(g, gate_xor(g, d, a), 8);
  c = gate_add(g, p + 155, c, d);
  b = gate_rotate_right(g, gate_xor(g, b, c), 7);
  v[at[0]] = a;
  v[at[1]] = gate_keep(g, p + 186, b);
  v[at[2]] = c;
  v[at[3]] = gate_keep(g, p + 218, d);
}

void blake3_gates(Gates *g) {
  gate_pin(g, PIN);
  Word cv[8];
  Word m[16];
  Word v[16];
  for (uint32_t i = 0; i < 8; i++) {
    v[i] = cv[i] = gate_input(g, CHAINING_VALUE + 32 * i);
  }
  for (uint32_t i = 0; i < 16; i++) {
    m[i] = gate_input(g, MESSAGE + 32 * i);
  }
  for (uint32_t i = 0; i < 4; i++) {
    v[8 + i] = gate_constant(g, BLAKE3_IV[i]);
    v[12 + i] = gate_input(g, COUNTER + 32 * i);
  }
  for (uint32_t round = 0; round < BLAKE3_ROUNDS; round++) {
    const uint8_t *order = BLAKE3_SCHEDULE[round];
    for (uint32_t i = 0; i < 8; i++) {
      uint32_t p = CALLS + CALL_WIRES * (8 * round + i);
      mix(g, p, v, BLAKE3_QUARTERS[i], m[order[2 * i]], m[order[2 * i + 1]]);
    }
  }
  for (uint32_t i = 0; i < 8; i++) {
    gate_keep(g, LOW_OUTPUT + 32 * i, gate_xor(g, v[i], v[i + 8]));
    gate_keep(g, HIGH_OUTPUT + 32 * i, gate_xor(g, v[i + 8], cv[i]));
  }
}
