/* Sums of one element from each thread. */
#include "field/warp_sum.cu"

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
