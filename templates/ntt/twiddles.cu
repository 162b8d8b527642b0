/* Twiddles, prepared for multiplying. Preparing is linear, so prepared twiddles add as words. */
#include "templates/common/basis.cu"
#include "templates/ntt/arguments.h"

enum {
  PART_WORDS = ELEMENT_WORDS == 1 ? NARROW_PART_WORDS : WIDE_PART_WORDS,
  PART_PIECES = PART_WORDS / 2 /* of 16 bytes */
};

typedef struct ALIGNED(16) {
  u64 word[PART_WORDS];
} Part;

typedef union {
  Part part;
  Factor factor;   /* in a full layer */
  Element element; /* in a short one */
} Twiddle;

static_assert(sizeof(Twiddle) == sizeof(Part),
              "a Factor must fit the room that the runtime gives it");

DEVICE Twiddle twiddle_add(Twiddle twiddle, const u64 *words) {
  UNROLL
  for (u32 i = 0; i < PART_WORDS; i++) {
    twiddle.part.word[i] ^= words[i];
  }
  return twiddle;
}

/* The entry point that fills a plan's tables: a thread for each part. */
DEVICE void tabulate(const Tabulation *tabulation) {
  u64 index = (u64)block_index() * TABULATE_BLOCK + thread_index();
  if (index >= tabulation->count) {
    return;
  }
  Element sum = gf_zero();
  u32 term = 0;
  for (u64 picks = (tabulation->first + index) >> tabulation->idle_bits; picks != 0;
       picks /= 2, term++) {
    UNROLL
    for (u32 i = 0; i < ELEMENT_WORDS; i++) {
      sum.word[i] ^= (Word)(picks % 2 * tabulation->terms[term][i]);
    }
  }
  Twiddle twiddle = {{{0}}};
  if (tabulation->kind == LAYER_SHORT) {
    twiddle.element = sum;
  } else {
    twiddle.factor = gf_prepare(gf_enter(sum));
  }
  ((Part *)tabulation->table)[index * tabulation->stride] = twiddle.part;
}
