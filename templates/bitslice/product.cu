/* mul and mulchain by bit-slicing. A thread's chunks hold 32 elements, which it transposes so that
 * each word has one coefficient of them all. */
#include "templates/common/runs.cu"
#include "templates/elementwise/tile.cu"

/* The chunks' words are transposed in LIMBS square blocks of ROWS rows. Elements narrower than a
 * word make several such blocks side by side. */
#define LIMBS (ELEMENT_BYTES < 4 ? 1 : ELEMENT_BYTES / 4)
#define ROWS (8 * ELEMENT_BYTES / LIMBS)

/* This is its own inverse. */
DEVICE void transpose(Sliced *value) {
  UNROLL
  for (u32 span = 1; span < ROWS; span *= 2) {
    UNROLL
    for (u32 i = 0; i < LIMBS * ROWS; i++) {
      if ((i & span) == 0) {
        exchange_runs(&value->word[i], &value->word[i + span], span);
      }
    }
  }
}

/* Where a quarter of a chunk stands in the blocks. */
DEVICE u32 place_of(u32 item, u32 quarter) {
  u32 index = 4 * item + quarter;
  return index % LIMBS * ROWS + index / LIMBS;
}

DEVICE Sliced slice(Chunk chunks[ITEMS][INPUTS], u32 input) {
  Sliced value;
  UNROLL
  for (u32 item = 0; item < ITEMS; item++) {
#if PER_CHUNK == 1
    Bytes16 bytes = {chunks[item][input].word[0], chunks[item][input].word[1]};
#else
    Bytes16 bytes = chunks[item][input];
#endif
    value.word[place_of(item, 0)] = low32(bytes.low);
    value.word[place_of(item, 1)] = high32(bytes.low);
    value.word[place_of(item, 2)] = low32(bytes.high);
    value.word[place_of(item, 3)] = high32(bytes.high);
  }
  transpose(&value);
  return value;
}

DEVICE void unslice(Sliced value, Chunk chunks[ITEMS]) {
  transpose(&value);
  UNROLL
  for (u32 item = 0; item < ITEMS; item++) {
    u64 low = join32(value.word[place_of(item, 0)], value.word[place_of(item, 1)]);
    u64 high = join32(value.word[place_of(item, 2)], value.word[place_of(item, 3)]);
#if PER_CHUNK == 1
    Chunk chunk = {{low, high}};
#else
    Chunk chunk = {low, high};
#endif
    chunks[item] = chunk;
  }
}

/* Each step replaces (x, y) by (y, x y), and mul is a chain of one step. */
DEVICE void elementwise(const ElementwiseArguments *arguments) {
  for (Tile tile = first_tile(arguments); tile.first < tile.count; tile = next_tile(tile)) {
    Chunk pairs[ITEMS][INPUTS];
    Chunk results[ITEMS];
    load_tile(arguments, tile, pairs);
    Sliced x = slice(pairs, 0);
    Sliced y = slice(pairs, 1);
    NO_UNROLL
    for (u32 left = CHAINED ? arguments->chain : STEPS; left > 0; left -= STEPS) {
      UNROLL
      for (u32 step = 0; step < STEPS; step++) {
        Sliced product = gf_mul_sliced(x, y);
        x = y;
        y = product;
      }
    }
    unslice(y, results);
    store_tile(arguments, tile, results);
  }
}
