/* The circuits of one and of three Keccak-f[1600] permutations. Lane x + 5 y is two words. */
#include "provers/flock/circuits/gates.h"

enum {
  ROUNDS = 24,
  LANES = 25,
  STATE_WIRES = 64 * LANES,
  COPY_WIRES = 4096, /* for a permutation's input and output. The pin follows the last copy's. */
  OUTPUT = 2048
};

typedef struct Lane {
  Word low;
  Word high;
} Lane;

static Lane lane_xor(Gates *g, Lane a, Lane b) {
  Word low = gate_xor(g, a.low, b.low);
  return (Lane){low, gate_xor(g, a.high, b.high)};
}

static Lane lane_and(Gates *g, uint32_t at, Lane a, Lane b) {
  Word low = gate_and(g, at, a.low, b.low);
  return (Lane){low, gate_and(g, at + 32, a.high, b.high)};
}

static Lane rotate_left(Gates *g, Lane a, uint32_t bits) {
  uint32_t right = (64 - bits) % 64;
  Lane turned = right < 32 ? a : (Lane){a.high, a.low};
  Word low = gate_shift(g, turned.low, turned.high, right % 32);
  return (Lane){low, gate_shift(g, turned.high, turned.low, right % 32)};
}

static void theta(Gates *g, Lane state[LANES]) {
  Lane parities[5];
  for (uint32_t i = 0; i < LANES; i++) {
    parities[i % 5] = i < 5 ? state[i] : lane_xor(g, parities[i % 5], state[i]);
  }
  for (uint32_t x = 0; x < 5; x++) {
    Lane change = lane_xor(g, parities[(x + 4) % 5], rotate_left(g, parities[(x + 1) % 5], 1));
    for (uint32_t y = 0; y < 5; y++) {
      state[x + 5 * y] = lane_xor(g, state[x + 5 * y], change);
    }
  }
}

/* Pi takes every lane but the first round one cycle, and rho turns each by a triangular number. */
static void rho_and_pi(Gates *g, Lane q[LANES], const Lane state[LANES]) {
  q[0] = state[0];
  uint32_t x = 1;
  uint32_t y = 0;
  for (uint32_t step = 1; step < LANES; step++) {
    Lane rotated = rotate_left(g, state[x + 5 * y], step * (step + 1) / 2 % 64);
    uint32_t next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
    q[x + 5 * y] = rotated;
  }
}

static void chi(Gates *g, uint32_t at, Lane state[LANES], const Lane q[LANES]) {
  for (uint32_t i = 0; i < LANES; i++) {
    const Lane *row = &q[i - i % 5];
    Lane inverted = lane_xor(g, row[(i + 1) % 5], (Lane){g->ones, g->ones});
    state[i] = lane_xor(g, q[i], lane_and(g, at + 64 * i, inverted, row[(i + 2) % 5]));
  }
}

/* The round constants come from a shift register, seven bits at a time. */
static void iota(Gates *g, Lane state[LANES], uint32_t *shift_register) {
  uint64_t constant = 0;
  for (uint32_t j = 0; j < 7; j++) {
    constant |= (uint64_t)(*shift_register & 1) << ((1 << j) - 1);
    *shift_register = *shift_register << 1 ^ (*shift_register >> 7) * 0x171;
  }
  Word low = gate_constant(g, (uint32_t)constant);
  state[0] = lane_xor(g, state[0], (Lane){low, gate_constant(g, (uint32_t)(constant >> 32))});
}

/* The input and output lie from `ends` on, and the rounds' wires from `rounds` on. */
static void permute(Gates *g, uint32_t ends, uint32_t rounds) {
  Lane state[LANES];
  for (uint32_t i = 0; i < LANES; i++) {
    state[i].low = gate_input(g, ends + 64 * i);
    state[i].high = gate_input(g, ends + 64 * i + 32);
  }
  uint32_t shift_register = 1;
  for (uint32_t t = 0; t < ROUNDS; t++) {
    Lane q[LANES];
    theta(g, state);
    rho_and_pi(g, q, state);
    chi(g, rounds + STATE_WIRES * t, state, q);
    iota(g, state, &shift_register);
  }
  for (uint32_t i = 0; i < LANES; i++) {
    lane_and(g, ends + OUTPUT + 64 * i, state[i], (Lane){g->ones, g->ones});
  }
}

static void permute_copies(Gates *g, uint32_t copies) {
  uint32_t pin = COPY_WIRES * copies;
  gate_pin(g, pin);
  for (uint32_t copy = 0; copy < copies; copy++) {
    permute(g, COPY_WIRES * copy, pin + 64 + STATE_WIRES * ROUNDS * copy);
  }
}

void keccak_gates(Gates *gates) {
  permute_copies(gates, 1);
}

void keccak3_gates(Gates *gates) {
  permute_copies(gates, 3);
}
