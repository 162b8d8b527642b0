/* The sum over the warp, in every thread. */
DEVICE Element warp_sum(Element value) {
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
#if ELEMENT_BYTES < 8
    value.word[i] = (Word)warp_xor32(value.word[i]);
#else
    u32 low = warp_xor32(low32(value.word[i]));
    u32 high = warp_xor32(high32(value.word[i]));
    value.word[i] = join32(low, high);
#endif
  }
  return value;
}
