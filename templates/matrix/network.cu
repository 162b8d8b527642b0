/* A fixed matrix times rows of bytes, as a network of XORs.
 *
 * A thread transposes its 32 bytes of an input into eight planes, each with one bit of every byte.
 * An output's plane is then the sum of the planes that a byte of NETWORK names. With the sums of
 * the four low planes and of the four high ones at hand, that is one instruction. NETWORK is
 * constant and the loops are unrolled, so the compiler keeps only the sums that are used. */
#include "templates/common/runs.cu"
#include "templates/matrix/share.cu"

enum {
  PLANES = 8
};

DEVICE u32 *plane(Share *share, u32 index) {
  return &share->pair[index / 2].word[index % 2];
}

/* Exchanges the number of a word with the number of a bit in its byte. It is its own inverse. */
DEVICE Share transpose_planes(Share share) {
  UNROLL
  for (u32 step = 0; step < 3 * PLANES; step++) {
    u32 distance = 1U << step / PLANES;
    u32 index = step % PLANES;
    if ((index & distance) == 0) {
      exchange_runs(plane(&share, index), plane(&share, index + distance), distance);
    }
  }
  return share;
}

/* The sum of those of four planes, from `first` on, that the low bits of `named` name. */
DEVICE u32 sum_of_planes(Share *planes, u32 first, u32 named) {
  u32 sum = 0;
  UNROLL
  for (u32 bit = 0; bit < 4; bit++) {
    sum ^= named >> bit & 1 ? *plane(planes, first + bit) : 0;
  }
  return sum;
}

DEVICE void network(const ProductArguments *arguments) {
  Place place = find_place(arguments);
  Share sums[OUTPUTS] = {0};
  Share inputs[INPUTS];
  UNROLL
  for (u32 j = 0; j < INPUTS + AHEAD; j++) {
    if (j < INPUTS) {
      inputs[j] = load_input(arguments, &place, j, false);
    }
    if (j >= AHEAD) {
      Share planes = transpose_planes(inputs[j - AHEAD]);
      UNROLL
      for (u32 i = 0; i < OUTPUTS * PLANES; i++) {
        u32 named = NETWORK[j - AHEAD][i];
        u32 *sum = plane(&sums[i / PLANES], i % PLANES);
        *sum = xor3(*sum, sum_of_planes(&planes, 0, named), sum_of_planes(&planes, 4, named >> 4));
      }
    }
  }
  UNROLL
  for (u32 i = 0; i < OUTPUTS; i++) {
    store_output(arguments, &place, i, transpose_planes(sums[i]), false);
  }
}
