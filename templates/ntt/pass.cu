/* One pass of the additive NTT: a block for each tile. */
#include "templates/ntt/tile.cu"

typedef struct {
  Element elements[PADDED_ELEMENTS];
  Part parts[SHARED_PARTS];
} PassMemory;

/* Tiles are numbered across each band in turn, except that copies come one after another. */
DEVICE Tile tile_at(const Pass *pass, u32 index) {
  PassMemory *memory = (PassMemory *)shared_memory();
  u32 copy = index & ((1U << pass->copy_bits) - 1);
  u32 rest = index >> pass->copy_bits;
  Tile tile;
  u32 quotient = (u32)((u64)rest * pass->reciprocal >> pass->reciprocal_bits);
  tile.band = quotient << pass->copy_bits | copy;
  tile.across = rest - quotient * pass->column_tiles;
  tile.thread = thread_index();
  tile.elements = memory->elements;
  tile.parts = memory->parts;
  tile.swizzled = false;
  return tile;
}

/* Sends for a later tile's elements. Copies have the same ones, so only the first is sent for. */
DEVICE void prefetch_ahead(const Pass *pass, u32 index) {
  u32 ahead = index + pass->prefetch.distance;
  bool first_copy = (ahead & ((1U << pass->copy_bits) - 1)) == 0;
  if (thread_index() < pass->prefetch.runs && first_copy && ahead < pass->end_tile) {
    prefetch_runs(pass, tile_at(pass, ahead));
  }
}

/* Brings in the twiddles' parts and the elements. Returns whether those are in shared memory rather
 * than in `held`. The parts go first: later, even a hit in L1 would wait behind whole tiles. */
DEVICE bool load_tile(const Pass *pass, const Tile *tile, Element *held, u32 form) {
  LoadedParts parts = read_parts(pass, tile, form);
  if (ASYNC_LOADS) {
    copy_global(pass, tile);
  } else {
    read_global(pass, tile, held);
  }
  write_parts(pass, tile, &parts, form);
  if (!ASYNC_LOADS && is_reversed(&pass->from)) {
    write_reversed(pass, tile, held);
  }
  ASYNC_WAIT(0);
  TILE_BARRIER();
  return ASYNC_LOADS || is_reversed(&pass->from);
}

DEVICE void run_pass(const Pass *pass, u32 form) {
  u32 index = pass->first_tile + block_index();
  Tile tile = tile_at(pass, index);
  Element held[HELD];
  start_pass(pass, &tile);
  prefetch_ahead(pass, index);
  bool staged = load_tile(pass, &tile, held, form);
  transform_tile(pass, &tile, held, staged, form);
  write_global(pass, &tile, held);
}

/* The entry points. An unrolled one is named for the width of its tiles. */
#define PASS_OF_FORM(name, form)                                                                   \
  DEVICE void name(const Pass *pass) {                                                             \
    run_pass(pass, form);                                                                          \
  }

PASS_OF_FORM(pass_any, FORM_ANY)
PASS_OF_FORM(pass_stored, FORM_STORED)
PASS_OF_FORM(pass_4, 2 * FORM_COLUMN_BIT)
PASS_OF_FORM(pass_8, 3 * FORM_COLUMN_BIT)
PASS_OF_FORM(pass_4_short, 2 * FORM_COLUMN_BIT + FORM_SHORT)
PASS_OF_FORM(pass_8_short, 3 * FORM_COLUMN_BIT + FORM_SHORT)
