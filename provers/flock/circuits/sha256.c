/* The circuit of one SHA-256 compression. The letters are those of FIPS 180-4. */
#include "provers/flock/circuits/gates.h"

#include <string.h>

/* Where the wires lie. */
enum {
  STATE = 0,
  OUTPUT = 256,
  MESSAGE = 512,
  CHOICES = 1024,
  MAJORITIES = 3072,
  ROUND_CARRIES = 5120,
  SCHEDULE = 19008,
  SCHEDULE_CARRIES = 20544,
  T1_WORDS = 25008,
  E_WORDS = 27056,
  A_WORDS = 29104,
  OUTPUT_CARRIES = 31152,
  PIN = 31400
};

enum {
  A,
  B,
  C,
  D,
  E,
  F,
  G,
  H
};

static const uint32_t K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static Word two_rotations(Gates *g, Word x, uint32_t first, uint32_t second) {
  Word rotated = gate_rotate_right(g, x, first);
  return gate_xor(g, rotated, gate_rotate_right(g, x, second));
}

static Word big_sigma(Gates *g, Word x, uint32_t first, uint32_t second, uint32_t third) {
  Word rotated = two_rotations(g, x, first, second);
  return gate_xor(g, rotated, gate_rotate_right(g, x, third));
}

static Word small_sigma(Gates *g, Word x, uint32_t first, uint32_t second, uint32_t shift) {
  Word rotated = two_rotations(g, x, first, second);
  return gate_xor(g, rotated, gate_shift(g, x, gate_constant(g, 0), shift));
}

/* W[t], for t from 16 on. */
static Word expand(Gates *g, const Word w[64], uint32_t t) {
  uint32_t p = SCHEDULE_CARRIES + 93 * (t - 16);
  Word sum = gate_add(g, p, small_sigma(g, w[t - 2], 17, 19, 10), w[t - 7]);
  sum = gate_add(g, p + 31, sum, small_sigma(g, w[t - 15], 7, 18, 3));
  return gate_keep(g, SCHEDULE + 32 * (t - 16), gate_add(g, p + 62, sum, w[t - 16]));
}

static void run_round(Gates *g, Word v[8], uint32_t t, Word w) {
  uint32_t p = ROUND_CARRIES + 217 * t;
  Word ch = gate_xor(g, gate_and(g, CHOICES + 32 * t, v[E], gate_xor(g, v[F], v[G])), v[G]);
  Word ab = gate_xor(g, v[A], v[B]);
  Word maj = gate_xor(g, gate_and(g, MAJORITIES + 32 * t, ab, gate_xor(g, v[A], v[C])), v[A]);

  Word t1 = gate_add(g, p, v[H], big_sigma(g, v[E], 6, 11, 25));
  t1 = gate_add(g, p + 31, t1, ch);
  t1 = gate_add(g, p + 62, t1, gate_constant(g, K[t]));
  t1 = gate_keep(g, T1_WORDS + 32 * t, gate_add(g, p + 93, t1, w));
  Word t2 = gate_add(g, p + 124, big_sigma(g, v[A], 2, 13, 22), maj);
  Word e = gate_keep(g, E_WORDS + 32 * t, gate_add(g, p + 155, v[D], t1));
  Word a = gate_keep(g, A_WORDS + 32 * t, gate_add(g, p + 186, t1, t2));

  memmove(v + 1, v, 7 * sizeof *v);
  v[A] = a;
  v[E] = e;
}

void sha256_gates(Gates *g) {
  gate_pin(g, PIN);
  Word start[8];
  Word v[8];
  Word w[64];
  for (uint32_t i = 0; i < 8; i++) {
    v[i] = start[i] = gate_input(g, STATE + 32 * i);
  }
  for (uint32_t t = 0; t < 16; t++) {
    w[t] = gate_input(g, MESSAGE + 32 * t);
  }
  for (uint32_t t = 0; t < 64; t++) {
    if (t >= 16) {
      w[t] = expand(g, w, t);
    }
    run_round(g, v, t, w[t]);
  }
  for (uint32_t i = 0; i < 8; i++) {
    gate_keep(g, OUTPUT + 32 * i, gate_add(g, OUTPUT_CARRIES + 31 * i, v[i], start[i]));
  }
}
