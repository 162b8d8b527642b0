/* Dependent products in registers: x = x y, y = y x, and so on, from x = a[i] and y = b[i]. Both
 * operands change at every step, so the compiler can lift no part of a product out of the loop. */
#include "templates/elementwise/compute.cu"
#include "templates/elementwise/tile.cu"

DEVICE void elementwise(const ElementwiseArguments *arguments) {
  for (Tile tile = first_tile(arguments); tile.first < tile.count; tile = next_tile(tile)) {
    Chunk pairs[ITEMS][INPUTS];
    Chunk results[ITEMS];
    load_tile(arguments, tile, pairs);
    NO_UNROLL
    for (u32 left = arguments->chain; left > 0; left -= STEPS) {
      UNROLL
      for (u32 i = 0; i < STEPS * ITEMS; i++) {
        pairs[i % ITEMS][i / ITEMS % 2] = compute_chunk(pairs[i % ITEMS], 0);
      }
    }
    UNROLL
    for (u32 item = 0; item < ITEMS; item++) {
      results[item] = pairs[item][1];
    }
    store_tile(arguments, tile, results);
  }
}
