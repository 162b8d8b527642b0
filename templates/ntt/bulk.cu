/* Tiles as the bulk copy engine sees them. A warp's own loads and stores cost it address
 * arithmetic, and its stores hold up every warp's use of shared memory while they drain. */
#include "prelude/bulk.h"
#include "templates/ntt/transfers.cu"

/* A tile that is one box wide, and its place in shared memory. */
DEVICE Strip tile_strip(u32 band, u32 across, const MatrixMap *map, const Layout *layout,
                        void *shared) {
  u32 rows = 1U << (TILE_BITS - LOG_BOX_ELEMENTS);
  Strip strip = {map, band * rows & (u32)layout->row_mask, rows, across * BOX_ROW_BYTES, shared};
  return strip;
}
