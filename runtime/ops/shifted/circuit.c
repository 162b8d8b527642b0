#include "runtime/ops/shifted/circuit.h"

#include "base/numbers.h"
#include "runtime/core/operation.h"
#include "runtime/ops/circuit/network.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The sample has the shape of binius64's circuit for Keccak-256 of 128 KiB, in proportion to its
 * words: three rows to a constraint, 35 terms to a word, and 12 of the 40 slots among those. Word 0
 * is in every constraint. Unlike Keccak's, a row's words lie anywhere. */
enum {
  SAMPLE_WORDS = 595,
  SAMPLE_CONSTRAINTS = 578,
  SAMPLE_SLOTS = 40,
  SAMPLE_WORD_SLOTS = 12,
  SAMPLE_ROW_TERMS = 25,
  MAX_LOG_SAMPLE_WORDS = 24
};

static unsigned shift_width(unsigned kind) {
  return kind >= GFT_SHIFT_HALVES ? WORD_BITS / 2 : WORD_BITS;
}

/* Every kind occurs, and one slot in eight has an outer shift. */
static gft_shift_pair draw_shifts(Random *random, unsigned slot) {
  unsigned outer = random_below(random, 8);
  return (gft_shift_pair){slot % 8, (uint8_t)random_below(random, shift_width(slot % 8)),
                          (uint8_t)outer,
                          slot >= 35 ? (uint8_t)random_below(random, shift_width(outer)) : 0};
}

static gft_shifted_term *draw_row(gft_shifted_term *next, uint64_t words, uint64_t row,
                                  Random *random) {
  if (row % 3 == 1) {
    *next++ = (gft_shifted_term){0, 0};
  }
  for (uint32_t left = random_below(random, 3 * SAMPLE_ROW_TERMS - 2) / 3; left > 0; left--) {
    uint32_t word = random_below(random, words);
    *next++ =
        (gft_shifted_term){word, (word + random_below(random, SAMPLE_WORD_SLOTS)) % SAMPLE_SLOTS};
  }
  return next;
}

static gft_status draw_sample(Request *request, gft_error *error) {
  uint64_t words = request->options.size;
  if (words > 1 << MAX_LOG_SAMPLE_WORDS) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the preset has at most 2^%d words: lower the size",
                MAX_LOG_SAMPLE_WORDS);
  }
  if (strcmp(request->options.preset, "keccak") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "there is no preset '%.100s': choose keccak",
                request->options.preset);
  }
  uint64_t rows = 3 * divide_up(words * SAMPLE_CONSTRAINTS, SAMPLE_WORDS);
  gft_shifted_circuit *circuit = request->detail = malloc(
      sizeof *circuit + (rows + 1) * sizeof(uint64_t) + SAMPLE_SLOTS * sizeof(gft_shift_pair) +
      rows * SAMPLE_ROW_TERMS * sizeof(gft_shifted_term));
  if (circuit == NULL) {
    return FAIL_MEMORY(error);
  }
  uint64_t *starts = (uint64_t *)(circuit + 1);
  gft_shift_pair *shifts = (gft_shift_pair *)(starts + rows + 1);
  gft_shifted_term *terms = (gft_shifted_term *)(shifts + SAMPLE_SLOTS);
  *circuit = (gft_shifted_circuit){words, rows, SAMPLE_SLOTS, starts, terms, shifts};
  Random random = {words};
  for (unsigned slot = 0; slot < SAMPLE_SLOTS; slot++) {
    shifts[slot] = draw_shifts(&random, slot);
  }
  starts[0] = 0;
  for (uint64_t row = 0; row < rows; row++) {
    starts[row + 1] = (uint64_t)(draw_row(terms + starts[row], words, row, &random) - terms);
  }
  return GFT_OK;
}

static bool is_shift(unsigned kind, unsigned amount) {
  return kind <= GFT_SHIFT_HALVES + GFT_SHIFT_ROTATE && amount < shift_width(kind);
}

static gft_status check_shifts(const gft_plan_options *options, gft_error *error) {
  uint64_t slots = options->shifts_bytes / sizeof(gft_shift_pair);
  if (options->shifts_bytes % sizeof(gft_shift_pair) != 0 || slots == 0 || slots > MAX_SLOTS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the shifts have %" PRIu64
                " bytes, but must be 4 raw bytes for each of 1 to %d slots",
                options->shifts_bytes, MAX_SLOTS);
  }
  for (uint64_t slot = 0; slot < slots; slot++) {
    gft_shift_pair pair = ((const gft_shift_pair *)options->shifts)[slot];
    if (!is_shift(pair.inner_kind, pair.inner_amount) ||
        !is_shift(pair.outer_kind, pair.outer_amount)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "slot %" PRIu64
                  " shifts by kind %d and amount %d, and then by kind %d and amount "
                  "%d: kinds 0 to 3 take amounts below 64, and kinds 4 to 7 below 32",
                  slot, pair.inner_kind, pair.inner_amount, pair.outer_kind, pair.outer_amount);
    }
  }
  return GFT_OK;
}

static gft_status check_terms(const gft_shifted_circuit *circuit, gft_error *error) {
  for (uint64_t row = 0; row < circuit->rows; row++) {
    for (uint64_t i = circuit->starts[row]; i < circuit->starts[row + 1]; i++) {
      gft_shifted_term term = circuit->terms[i];
      if (term.word >= circuit->words || term.slot >= circuit->slots) {
        return FAIL(error, GFT_ERROR_ARGUMENT,
                    "row %" PRIu64 " has a term with word %" PRIu32 " and slot %" PRIu32
                    ", but the words are numbered 0 to %" PRIu64 " and the slots 0 to %" PRIu64,
                    row, term.word, term.slot, circuit->words - 1, circuit->slots - 1);
      }
    }
  }
  return GFT_OK;
}

static gft_status adopt(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  if (options->starts == NULL || options->shifts == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s needs the options starts, terms and shifts, which hold a circuit",
                request->operation->name);
  }
  uint64_t rows = 0;
  TRY(network_check_lists(options, "rows", sizeof(gft_shifted_term), &rows, error));
  TRY(check_shifts(options, error));
  gft_shifted_circuit *circuit = request->detail = malloc(sizeof *circuit);
  if (circuit == NULL) {
    return FAIL_MEMORY(error);
  }
  uint64_t slots = options->shifts_bytes / sizeof(gft_shift_pair);
  *circuit = (gft_shifted_circuit){options->size,   rows,           slots,
                                   options->starts, options->terms, options->shifts};
  return check_terms(circuit, error);
}

gft_status shifted_read(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  if (options->size == 0 || options->size > 1 << MAX_LOG_ROWS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the size is the circuit's number of words, from 1 to 2^%d, and cannot be %" PRIu64,
                MAX_LOG_ROWS, options->size);
  }
  bool has_own = options->starts != NULL || options->terms != NULL || options->shifts != NULL;
  return (has_own || options->preset == NULL ? adopt : draw_sample)(request, error);
}
