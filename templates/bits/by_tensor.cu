/* Maps a vector on the tensor cores. Plane u is the vector that holds bit u of every weight, and
 * bit u of the result is the parity of the bits that this plane has in common with the vector.
 *
 * The map holds the weights, and after them the planes as count_common_bits takes its B. Its
 * product number n takes the planes 32 q + 2 n and the next, for q below 4, so that lane 4 g + q
 * gathers word q of the results. */
#include "prelude/tensor.h"
#include "templates/bits/square.cu"
#include "templates/bits/tile.cu"

enum {
  STEPS = DEPTH / 256, /* a product covers 256 bits of a vector */
  PRODUCTS = 16        /* and 8 of the 128 planes */
};

DEVICE Element *weight_slot(Element *map, u32 bit) {
  return &map[bit];
}

DEVICE void complete_map(Element *map) {
  block_barrier();
  u32 *planes = (u32 *)&map[DEPTH];
  NO_UNROLL
  for (u32 i = thread_index(); i < 4 * VECTOR_WORDS; i += BLOCK) {
    u32 quarter = i % 4;
    u32 word = i / 4;
    Square square;
    UNROLL
    for (u32 bit = 0; bit < 32; bit++) {
      u64 half = map[32 * word + bit].word[quarter / 2];
      square.word[bit] = quarter % 2 == 0 ? low32(half) : high32(half);
    }
    square = transposed(square);
    UNROLL
    for (u32 plane = 0; plane < 32; plane++) {
      u32 lane = 4 * (2 * quarter + plane % 2) + word % 4;
      u32 operand = (plane / 2 * STEPS + word / 8) * WARP + lane;
      planes[2 * operand + word / 4 % 2] = square.word[plane];
    }
  }
  block_barrier();
}

DEVICE Element apply_map(const Element *map, u32 *vector) {
  u32 lane = thread_index() % WARP;
  /* Word q of the warp's vector g. Its other vectors are 8, 16 and 24 further on. */
  u32 *corner = vector - lane + lane % 4 * PITCH + lane / 4;
  u32 vectors[STEPS][2][4];
  warp_barrier();
  UNROLL
  for (u32 i = 0; i < 8 * STEPS; i++) {
    u32 step = i / 8;
    u32 half = i / 4 % 2;
    vectors[step][half][i % 4] = corner[(8 * step + i / 2 % 2 * 4) * PITCH + 16 * half + i % 2 * 8];
  }

  const u64 *planes = (const u64 *)&map[DEPTH] + lane;
  u32 results[4] = {0};
  UNROLL
  for (u32 product = 0; product < PRODUCTS; product++) {
    u32 counts[8] = {0};
    UNROLL
    for (u32 step = 0; step < STEPS; step++) {
      u64 b = planes[(product * STEPS + step) * WARP];
      count_common_bits(counts, vectors[step][0], b);
      count_common_bits(counts + 4, vectors[step][1], b);
    }
    UNROLL
    for (u32 i = 0; i < 8; i++) {
      results[i / 2] = funnel_right(results[i / 2], counts[i], 1);
    }
  }

  /* Each result goes where its vector's first words were, and so to that vector's thread. */
  UNROLL
  for (u32 i = 0; i < 4; i++) {
    corner[8 * i] = results[i];
  }
  warp_barrier();
  Element sum = {{join32(vector[0], vector[PITCH]), join32(vector[2 * PITCH], vector[3 * PITCH])}};
  return sum;
}
