/* Each row's XOR of shifted words. */
#include "prelude/streaming.h"
#include "templates/shifted/arguments.h"

/* As gft_shift_kind. */
enum {
  LEFT,
  RIGHT,
  SIGNED,
  ROTATE,
  HALVES
};

typedef struct Term {
  u64 word;
  u32 shifts;
} Term;

typedef u64 Sum;

/* Each half of the result is a window on two halves, which come from the word or from its fill:
 * what lies beyond its end. So lanes with different kinds do not diverge. */
DEVICE u64 shift(u64 word, u32 kind, u32 amount) {
  u32 low = low32(word);
  u32 high = high32(word);
  u32 motion = kind % HALVES;
  u32 low_fill = motion == ROTATE ? low : motion == SIGNED ? -(low >> 31) : 0;
  u32 high_fill = motion == ROTATE ? high : motion == SIGNED ? -(high >> 31) : 0;
  u32 fill = motion == ROTATE ? low : high_fill;
  u64 whole = amount < 32 ? join32(funnel_right(low, high, amount % 32),
                                   funnel_right(high, fill, amount % 32))
                          : join32(funnel_right(high, fill, amount % 32),
                                   funnel_right(fill, high_fill, amount % 32));
  u64 halves =
      join32(funnel_right(low, low_fill, amount % 32), funnel_right(high, high_fill, amount % 32));
  u64 left = kind >= HALVES ? join32(low << amount % 32, high << amount % 32) : word << amount;
  return motion == LEFT ? left : kind >= HALVES ? halves : whole;
}

DEVICE Term load_term(const ShiftedArguments *arguments, u32 entry) {
  const u64 *words = (const u64 *)arguments->values;
  Term term = {words[load_streaming32(arguments->slices.indices + entry)],
               load_streaming32(arguments->slices.tags + entry)};
  return term;
}

DEVICE Sum add_term(Sum sum, Term term) {
  u64 word = shift(term.word, term.shifts & 0xff, term.shifts >> 8 & 0xff);
  if (term.shifts >> 24 != 0) {
    word = shift(word, term.shifts >> 16 & 0xff, term.shifts >> 24);
  }
  return sum ^ word;
}

#include "templates/shifted/walk.cu"

DEVICE void sum_runs(const ShiftedArguments *arguments) {
  Walk walk = start_walk(arguments);
  while (walk.run.slices > 0) {
    u64 sum = add_piece(arguments, &walk, 0);
    if (walk.owner != NO_OWNER) {
      atomic_xor64((u64 *)arguments->out + walk.owner, sum);
    }
  }
}
