/* Maps a vector by a look-up for each of its bytes. */
#include "templates/bits/tile.cu"
#include "templates/common/byte_tables.cu"

DEVICE Element *weight_slot(Element *map, u32 bit) {
  return &map[weight_entry(bit)];
}

DEVICE void complete_map(Element *map) {
  complete_byte_tables(map, DEPTH / 64, BLOCK);
}

DEVICE Element apply_map(const Element *map, u32 *vector) {
  u64 words[DEPTH / 64];
  UNROLL
  for (u32 i = 0; i < DEPTH / 64; i++) {
    words[i] = join32(vector[2 * i * PITCH], vector[(2 * i + 1) * PITCH]);
  }
  return map_row(map, words, DEPTH / 64);
}
