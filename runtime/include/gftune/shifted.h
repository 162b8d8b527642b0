/* Circuits whose constraints are on sums of shifted 64-bit words, as binius64's are. */
#ifndef GFTUNE_SHIFTED_H
#define GFTUNE_SHIFTED_H

#include "plan.h"

typedef enum gft_shift_kind {
  GFT_SHIFT_LEFT = 0,
  GFT_SHIFT_RIGHT = 1,
  GFT_SHIFT_SIGNED = 2, /* to the right, with copies of the top bit */
  GFT_SHIFT_ROTATE = 3, /* to the right */
  GFT_SHIFT_HALVES = 4  /* added to one of those, it works on each 32-bit half apart */
} gft_shift_kind;

/* The inner shift comes first. An amount is below 64, or below 32 for halves. */
typedef struct gft_shift_pair {
  uint8_t inner_kind;
  uint8_t inner_amount;
  uint8_t outer_kind;
  uint8_t outer_amount;
} gft_shift_pair;

/* A word, shifted by the pair that is in one slot of the circuit's `shifts`. */
typedef struct gft_shifted_term {
  uint32_t word;
  uint32_t slot;
} gft_shifted_term;

/* A row is one operand of one constraint. Row i has terms[starts[i]] up to, but not including,
 * terms[starts[i + 1]], which may be none and may repeat. The rows' order is the caller's. */
typedef struct gft_shifted_circuit {
  uint64_t words;
  uint64_t rows;
  uint64_t slots;
  const uint64_t *starts; /* rows + 1 of them, from 0 up */
  const gft_shifted_term *terms;
  const gft_shift_pair *shifts; /* one for each slot */
} gft_shifted_circuit;

/* Sets the options of any of the three plans below. The arrays must last until it is made. */
static inline void gft_shifted_options(gft_plan_options *options,
                                       const gft_shifted_circuit *circuit) {
  options->size = circuit->words;
  options->starts = circuit->starts;
  options->starts_bytes = (circuit->rows + 1) * sizeof(uint64_t);
  options->terms = circuit->terms;
  options->terms_bytes = circuit->starts[circuit->rows] * sizeof(gft_shifted_term);
  options->shifts = circuit->shifts;
  options->shifts_bytes = circuit->slots * sizeof(gft_shift_pair);
}

/* Words are aligned to 8 bytes, and elements are of gf128. `weights` has one for each row. Each
 * `out` must be device memory, since it is added to atomically, and must not overlap an input. */

/* Plan "operands": `out` gets a word for each row, the XOR of its terms. */
GFT_API gft_status gft_operands(const gft_plan *plan, void *out, const void *words,
                                const gft_launch *launch, gft_error *error);

/* Plan "slotsums": `out` gets 64 elements for each slot. Element t adds up the row's weight for
 * each of the slot's terms whose word, before any shift, has bit t set. This is binius64's G. */
GFT_API gft_status gft_slotsums(const gft_plan *plan, void *out, const void *words,
                                const void *weights, const gft_launch *launch, gft_error *error);

/* Plan "wordsums": `out` gets an element for each word. It adds up, for each of the word's terms,
 * the row's weight times the slot's element of `factors`. This is binius64's M. */
GFT_API gft_status gft_wordsums(const gft_plan *plan, void *out, const void *factors,
                                const void *weights, const gft_launch *launch, gft_error *error);

#endif
