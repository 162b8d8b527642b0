/* Montgomery's trick: a thread inverts the product of all its elements, and recovers each inverse
 * with three products. A zero takes part as a one, and no branch depends on which are zero. */
#include "templates/elementwise/tile.cu"

#include "field/zeros.cu"

/* `inverse`, or zero if `value` is. */
DEVICE Element unless_zero(Element value, Element inverse) {
  Word mask = (Word)(zero_flag(value) - 1);
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
    inverse.word[i] &= mask;
  }
  return inverse;
}

DEVICE void invert_all(Chunk operands[ITEMS][INPUTS], Chunk results[ITEMS]) {
  Element values[PER_THREAD];
  Element products[PER_THREAD]; /* of the values up to each */
  UNROLL
  for (u32 i = 0; i < PER_THREAD; i++) {
    values[i] = chunk_get(operands[i / PER_CHUNK][0], i % PER_CHUNK);
    products[i] = i == 0 ? one_if_zero(values[i]) : gf_mul(products[i - 1], one_if_zero(values[i]));
    results[i / PER_CHUNK] = chunk_zero();
  }
  Element rest = gf_inverse(products[PER_THREAD - 1]);
  UNROLL
  for (int i = PER_THREAD - 1; i >= 0; i--) {
    Element inverse = unless_zero(values[i], i == 0 ? rest : gf_mul(rest, products[i - 1]));
    results[i / PER_CHUNK] = chunk_put(results[i / PER_CHUNK], i % PER_CHUNK, inverse);
    rest = gf_mul(rest, one_if_zero(values[i]));
  }
}

DEVICE void elementwise(const ElementwiseArguments *arguments) {
  for (Tile tile = first_tile(arguments); tile.first < tile.count; tile = next_tile(tile)) {
    Chunk operands[ITEMS][INPUTS];
    Chunk results[ITEMS];
    load_tile(arguments, tile, operands);
    invert_all(operands, results);
    store_tile(arguments, tile, results);
  }
}
