/* out[i] = compute(the inputs' elements i). */
#include "templates/elementwise/compute.cu"
#include "templates/elementwise/tile.cu"

DEVICE void map_tiles(const ElementwiseArguments *arguments, const u64 *scalars) {
  for (Tile tile = first_tile(arguments); tile.first < tile.count; tile = next_tile(tile)) {
    Chunk operands[ITEMS][INPUTS];
    Chunk results[ITEMS];
    load_tile(arguments, tile, operands);
    UNROLL
    for (u32 item = 0; item < ITEMS; item++) {
      results[item] = compute_chunk(operands[item], scalars);
    }
    store_tile(arguments, tile, results);
  }
}

#if SCALARS
DEVICE void elementwise(const ScalarArguments *arguments) {
  map_tiles(&arguments->arrays, arguments->scalars);
}
#else
DEVICE void elementwise(const ElementwiseArguments *arguments) {
  map_tiles(arguments, 0);
}
#endif
