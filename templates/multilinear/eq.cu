/* Extends a table by several variables, in place: each thread alone reads its column's
 * value, and then writes the whole column. */
#include "templates/multilinear/arguments.h"
#include "templates/multilinear/weights.cu"

DEVICE void extend(const EqArguments *arguments) {
  Element *weights = (Element *)shared_memory();
  Element *table = (Element *)arguments->table;
  u32 rows = 1U << arguments->variables;
  share_weights(weights, arguments->point, (u32)arguments->variables, BLOCK);
  if (arguments->count == 0) {
    for (u32 row = thread_index(); row < rows; row += BLOCK) {
      table[row] = weights[row];
    }
    return;
  }
  for (u64 column = (u64)block_index() * BLOCK + thread_index(); column < arguments->count;
       column += (u64)block_count() * BLOCK) {
    Factor factor = gf_prepare(table[column]);
    for (u32 row = 0; row < rows; row++) {
      table[row * arguments->count + column] = gf_mul_prepared(weights[row], factor);
    }
  }
}
