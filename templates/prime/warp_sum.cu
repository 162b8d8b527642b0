/* The sum over the warp, in every thread. */
DEVICE Element warp_sum(Element value) {
  UNROLL
  for (u32 mask = WARP / 2; mask > 0; mask /= 2) {
    Element other = {{(Word)shuffle_xor64(value.word[0], mask)}};
    value = gf_add(value, other);
  }
  return value;
}
