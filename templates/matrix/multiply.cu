/* A matrix of elements, which arrives as an argument, times rows, by the field's own products. A
 * thread takes one column, and reduces each sum once. */
#include "templates/matrix/arguments.h"

enum {
  COEFFICIENT_WORDS = (ELEMENT_BYTES + 7) / 8
};

DEVICE Element coefficient(const ProductArguments *arguments, u32 input, u32 output) {
  Element value;
  UNROLL
  for (u32 w = 0; w < COEFFICIENT_WORDS; w++) {
    u32 index = (input * TILE_OUTPUTS + output) * COEFFICIENT_WORDS + w;
    value.word[w] = (Word)arguments->matrix.words[index];
  }
  return value;
}

DEVICE void multiply(const ProductArguments *arguments) {
  u64 column = (u64)block_index() * BLOCK + thread_index();
  if (column >= arguments->bytes / ELEMENT_BYTES) {
    return;
  }
  Unreduced sums[TILE_OUTPUTS];
  UNROLL
  for (u32 i = 0; i < TILE_OUTPUTS; i++) {
    sums[i] = gf_unreduced_zero();
  }
  Element coming = ((const Element *)arguments->inputs[0])[column];
  NO_UNROLL
  for (u32 j = 0; j < arguments->input_count; j++) {
    Element input = coming;
    if (j + 1 < arguments->input_count) {
      coming = ((const Element *)arguments->inputs[j + 1])[column];
    }
    UNROLL
    for (u32 i = 0; i < TILE_OUTPUTS && i < OUTPUTS; i++) {
      sums[i] = gf_accumulate(sums[i], input, coefficient(arguments, j, i));
    }
  }
  UNROLL
  for (u32 i = 0; i < TILE_OUTPUTS && i < OUTPUTS; i++) {
    if (i < arguments->output_count) {
      Element *output = (Element *)arguments->outputs[i] + column;
      *output = gf_reduce_add(sums[i], arguments->accumulates ? *output : gf_zero());
    }
  }
}
