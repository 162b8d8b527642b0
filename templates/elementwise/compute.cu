/* Applies the template's `compute` to chunks, or for a small field its `compute_packed`, which
 * takes a word of elements at a time. */
#include "templates/common/basis.cu"
#include "templates/common/unpack.cu"
#include "templates/elementwise/chunk.cu"

#if PACKED

DEVICE Chunk compute_chunk(const Chunk chunks[INPUTS], const u64 *scalars) {
  u64 low[INPUTS];
  u64 high[INPUTS];
  UNROLL
  for (u32 input = 0; input < INPUTS; input++) {
    low[input] = chunks[input].low;
    high[input] = chunks[input].high;
  }
  Chunk result = {compute_packed(low), compute_packed(high)};
  return result;
}

#else

DEVICE Chunk compute_chunk(const Chunk chunks[INPUTS], const u64 *scalars) {
  Chunk result = chunk_zero();
  UNROLL
  for (u32 place = 0; place < PER_CHUNK; place++) {
    Element variables[INPUTS + SCALARS];
    UNROLL
    for (u32 i = 0; i < INPUTS + SCALARS; i++) {
      variables[i] = i < INPUTS ? gf_warp_enter(chunk_get(chunks[i], place))
                                : gf_enter(unpack_element(scalars, i - INPUTS));
    }
    result = chunk_put(result, place, gf_warp_leave(compute(variables)));
  }
  return result;
}

#endif
