/* Sums of one element from each thread. */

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

/* The sum over a block of `warps` warps, in every thread. `shared` has room for an element from
 * each warp, and is free again when this returns. */
DEVICE Element block_sum(Element value, Element *shared, u32 warps) {
  u32 lane = thread_index() % WARP;
  value = warp_sum(value);
  if (lane == 0) {
    shared[thread_index() / WARP] = value;
  }
  block_barrier();
  value = gf_zero();
  if (lane < warps) {
    value = shared[lane];
  }
  block_barrier();
  return warp_sum(value);
}
