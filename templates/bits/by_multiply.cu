/* Maps a vector by multiplying each weight by its bit. */
#include "templates/bits/tile.cu"

DEVICE Element *weight_slot(Element *map, u32 bit) {
  return &map[bit];
}

DEVICE void complete_map(Element *map) {
  (void)map;
  block_barrier();
}

DEVICE Element apply_map(const Element *map, u32 *vector) {
  Element sum = gf_zero();
  NO_UNROLL
  for (u32 i = 0; i < VECTOR_WORDS; i++) {
    u32 word = vector[i * PITCH];
    UNROLL
    for (u32 bit = 0; bit < 32; bit++) {
      Element factor = {{word >> bit & 1, 0}};
      sum = gf_mul_short1_add(map[32 * i + bit], factor, sum);
    }
  }
  return sum;
}
