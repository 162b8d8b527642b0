#include "runtime/ops/shifted/reference.h"

#include <string.h>

/* Shifts a value of `width` bits. */
static uint64_t shift_part(uint64_t value, unsigned width, unsigned motion, unsigned amount) {
  uint64_t mask = UINT64_MAX >> (WORD_BITS - width);
  if (motion == GFT_SHIFT_LEFT || amount == 0) {
    return value << amount & mask;
  }
  uint64_t signs = motion == GFT_SHIFT_SIGNED && value >> (width - 1) != 0 ? mask : 0;
  uint64_t incoming = motion == GFT_SHIFT_ROTATE ? value : signs;
  return (value >> amount | incoming << (width - amount)) & mask;
}

static uint64_t shift(uint64_t word, unsigned kind, unsigned amount) {
  if (kind < GFT_SHIFT_HALVES) {
    return shift_part(word, WORD_BITS, kind, amount);
  }
  kind -= GFT_SHIFT_HALVES;
  return shift_part((uint32_t)word, 32, kind, amount) | shift_part(word >> 32, 32, kind, amount)
                                                            << 32;
}

gft_status reference_operands(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_shifted_circuit *circuit = request->detail;
  const uint64_t *words = buffers[SHIFTED_VALUES];
  uint64_t *out = buffers[SHIFTED_OUT];
  for (uint64_t row = 0; row < circuit->rows; row++) {
    out[row] = 0;
    for (uint64_t i = circuit->starts[row]; i < circuit->starts[row + 1]; i++) {
      gft_shift_pair pair = circuit->shifts[circuit->terms[i].slot];
      uint64_t inner = shift(words[circuit->terms[i].word], pair.inner_kind, pair.inner_amount);
      out[row] ^= shift(inner, pair.outer_kind, pair.outer_amount);
    }
  }
  return GFT_OK;
}

static void add_to(void *sums, uint64_t index, const Element *value) {
  uint64_t *sum = (uint64_t *)sums + 2 * index;
  sum[0] ^= value->words[0];
  sum[1] ^= value->words[1];
}

gft_status reference_slotsums(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_shifted_circuit *circuit = request->detail;
  const uint64_t *words = buffers[SHIFTED_VALUES];
  memset(buffers[SHIFTED_OUT], 0, circuit->slots * WORD_BITS * request->field.bytes);
  for (uint64_t row = 0; row < circuit->rows; row++) {
    Element weight = field_load(&request->field, buffers[SHIFTED_WEIGHTS], row);
    for (uint64_t i = circuit->starts[row]; i < circuit->starts[row + 1]; i++) {
      uint64_t first = (uint64_t)circuit->terms[i].slot * WORD_BITS;
      for (uint64_t bits = words[circuit->terms[i].word]; bits != 0; bits &= bits - 1) {
        add_to(buffers[SHIFTED_OUT], first + (unsigned)__builtin_ctzll(bits), &weight);
      }
    }
  }
  return GFT_OK;
}

gft_status reference_wordsums(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const gft_shifted_circuit *circuit = request->detail;
  const Field *field = &request->field;
  memset(buffers[SHIFTED_OUT], 0, circuit->words * field->bytes);
  for (uint64_t row = 0; row < circuit->rows; row++) {
    Element weight = field_load(field, buffers[SHIFTED_WEIGHTS], row);
    for (uint64_t i = circuit->starts[row]; i < circuit->starts[row + 1]; i++) {
      Element factor = field_load(field, buffers[SHIFTED_VALUES], circuit->terms[i].slot);
      Element product = field_mul(field, weight, factor);
      add_to(buffers[SHIFTED_OUT], circuit->terms[i].word, &product);
    }
  }
  return GFT_OK;
}
