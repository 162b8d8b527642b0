/* The twiddles' parts, on their way from a plan's tables to shared memory. */
#include "templates/ntt/transfers.cu"

enum {
  /* Where the lanes' parts start among a tile's, after TILE_BITS for each warp. */
  LANE_PARTS = (1 << THREAD_BITS) / WARP * TILE_BITS
};

/* For each layer, the sum of the band's part and the warp's. */
DEVICE Part *warp_parts(const Tile *tile) {
  return tile->parts + tile->thread / WARP * TILE_BITS;
}

/* Starts to copy the lanes' parts, which all tiles share. A block calls it once, first. */
DEVICE void start_pass(const Pass *pass, const Tile *tile) {
  u32 pieces = pass->lane_part_count * PART_PIECES;
  NO_UNROLL
  for (u32 i = tile->thread; i < pieces; i += 1 << THREAD_BITS) {
    async_copy16((Bytes16 *)(tile->parts + LANE_PARTS) + i, (const Bytes16 *)pass->table + i);
  }
  async_commit();
}

/* A thread's pieces of the band's parts and of the warp's. */
typedef struct {
  Bytes16 band[2];
  Bytes16 warp[2];
} LoadedParts;

DEVICE u32 most_pieces(u32 form) {
  return (TILE_BITS - form / FORM_COLUMN_BIT) * PART_PIECES;
}

DEVICE LoadedParts read_parts(const Pass *pass, const Tile *tile, u32 form) {
  u32 pieces = pass->layer_count * PART_PIECES;
  const Bytes16 *band = (const Bytes16 *)pass->band_parts + (u64)tile->band * pieces;
  const Bytes16 *warp = (const Bytes16 *)pass->warp_parts + tile->thread / WARP * pieces;
  LoadedParts parts;
  UNROLL
  for (u32 i = 0; i * WARP < most_pieces(form); i++) {
    u32 piece = i * WARP + tile->thread % WARP;
    parts.band[i] = band[piece < pieces ? piece : 0];
    parts.warp[i] = warp[piece < pieces ? piece : 0];
  }
  return parts;
}

/* Replaces the warp's parts. A barrier must come before they are used. */
DEVICE void write_parts(const Pass *pass, const Tile *tile, const LoadedParts *parts, u32 form) {
  warp_barrier();
  UNROLL
  for (u32 i = 0; i * WARP < most_pieces(form); i++) {
    u32 piece = i * WARP + tile->thread % WARP;
    Bytes16 sum = {parts->band[i].low ^ parts->warp[i].low,
                   parts->band[i].high ^ parts->warp[i].high};
    if (piece < pass->layer_count * PART_PIECES) {
      ((Bytes16 *)warp_parts(tile))[piece] = sum;
    }
  }
}
