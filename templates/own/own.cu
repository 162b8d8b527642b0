/* What users' own kernels have beside the prelude and the field's functions. */
#include "templates/common/streaming.cu"
#include "templates/common/sum.cu"

/* Runs the statement after it for each of this thread's indices below `size`. A block takes tiles
 * of BLOCK * ITEMS indices, and neighbouring threads have neighbouring ones. */
#define FOR_EACH_ITEM(index, size)                                                                 \
  for (u64 tile_start = (u64)block_index() * (BLOCK * ITEMS); tile_start < (size);                 \
       tile_start += (u64)block_count() * (BLOCK * ITEMS))                                         \
    UNROLL                                                                                         \
  for (u64 tile_item = 0, index = tile_start + thread_index(); tile_item < ITEMS;                  \
       tile_item++, index += BLOCK)                                                                \
    if (index < (size))
