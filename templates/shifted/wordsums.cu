/* Each word's sum of its terms' weights times their slots' factors. */
#include "prelude/streaming.h"
#include "templates/shifted/arguments.h"

typedef struct Term {
  Element weight;
  Element factor;
} Term;

typedef Unreduced Sum;

DEVICE Term load_term(const ShiftedArguments *arguments, u32 entry) {
  const Element *weights = (const Element *)arguments->weights;
  const Element *factors = (const Element *)arguments->values;
  Term term = {weights[load_streaming32(arguments->slices.indices + entry)],
               factors[load_streaming32(arguments->slices.tags + entry)]};
  return term;
}

DEVICE Sum add_term(Sum sum, Term term) {
  return gf_accumulate(sum, term.weight, term.factor);
}

#include "templates/shifted/walk.cu"

DEVICE void sum_runs(const ShiftedArguments *arguments) {
  Walk walk = start_walk(arguments);
  while (walk.run.slices > 0) {
    Element sum = gf_reduce(add_piece(arguments, &walk, gf_unreduced_zero()));
    if (walk.owner != NO_OWNER) {
      u64 *out = (u64 *)arguments->out + 2 * (u64)walk.owner;
      atomic_xor64(out, sum.word[0]);
      atomic_xor64(out + 1, sum.word[1]);
    }
  }
}
