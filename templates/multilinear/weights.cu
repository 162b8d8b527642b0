/* The weights that fold a table: the values of eq at a point of a few variables. */
#include "templates/common/basis.cu"
#include "templates/common/unpack.cu"

/* The factor of one variable: z if its bit of `index` is set, else 1 + z. */
DEVICE Element eq_factor(const u64 *point, u32 variable, u64 index) {
  Element factor = unpack_element(point, variable);
  factor.word[0] ^= (Word)(~index >> variable & 1);
  return gf_enter(factor);
}

DEVICE Element eq_weight(const u64 *point, u32 variables, u64 index) {
  if (variables == 0) {
    return gf_one();
  }
  Element weight = eq_factor(point, 0, index);
  NO_UNROLL
  for (u32 variable = 1; variable < variables; variable++) {
    weight = gf_mul(weight, eq_factor(point, variable, index));
  }
  return weight;
}

/* The whole block writes the point's table to shared memory, and waits for it. */
DEVICE void share_weights(Element *weights, const u64 *point, u32 variables, u32 threads) {
  NO_UNROLL
  for (u32 index = thread_index(); index < 1U << variables; index += threads) {
    weights[index] = eq_weight(point, variables, index);
  }
  block_barrier();
}
