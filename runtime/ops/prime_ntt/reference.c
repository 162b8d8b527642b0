/* The textbook transform: scale by the coset's powers, and halve by frequency. A transform is
 * linear, so it can work on the words in memory whatever their form. */
#include "runtime/field/prime.h"
#include "runtime/ops/prime_ntt/schedule.h"
#include "runtime/ops/prime_ntt/transform.h"

#include <stdlib.h>

/* Multiplies value i by first ratio^i. */
static void scale(uint64_t *values, unsigned bits, uint64_t first, uint64_t ratio, uint64_t p) {
  for (uint64_t i = 0; i >> bits == 0; i++) {
    values[i] = residue_mul(values[i], first, p);
    first = residue_mul(first, ratio, p);
  }
}

static void reverse(uint64_t *values, unsigned bits) {
  for (uint64_t i = 0; i >> bits == 0; i++) {
    uint64_t partner = reverse_position(i, bits);
    if (i < partner) {
      uint64_t value = values[i];
      values[i] = values[partner];
      values[partner] = value;
    }
  }
}

/* From natural order to bit-reversed. */
static void evaluate(uint64_t *values, unsigned bits, uint64_t root, uint64_t p) {
  if (bits == 0) {
    return;
  }
  uint64_t *upper = values + (UINT64_C(1) << (bits - 1));
  for (uint64_t i = 0; values + i < upper; i++) {
    uint64_t sum = residue_add(values[i], upper[i], p);
    upper[i] = residue_sub(values[i], upper[i], p);
    values[i] = sum;
  }
  scale(upper, bits - 1, 1, root, p);
  evaluate(values, bits - 1, residue_mul(root, root, p), p);
  evaluate(upper, bits - 1, residue_mul(root, root, p), p);
}

/* From values in natural order to coefficients. */
static void interpolate(const Field *field, uint64_t *values, unsigned bits, uint64_t coset) {
  uint64_t p = field->prime;
  evaluate(values, bits, residue_inverse(prime_root_of_unity(field, bits), p), p);
  reverse(values, bits);
  scale(values, bits, residue_inverse(UINT64_C(1) << bits, p), residue_inverse(coset, p), p);
}

static void transform_lane(const Request *request, uint64_t *values) {
  const Transform *transform = request->detail;
  const Field *field = &request->field;
  unsigned bits = transform->log_positions;
  if (transform->inverse) {
    reverse(values, transform->reversed ? bits : 0);
    interpolate(field, values, bits, prime_coset(request));
    return;
  }
  if (transform->log_copies > 0) {
    interpolate(field, values, bits - transform->log_copies, 1);
  }
  scale(values, bits, 1, prime_coset(request), field->prime);
  evaluate(values, bits, prime_root_of_unity(field, bits), field->prime);
  reverse(values, transform->reversed ? 0 : bits);
}

gft_status prime_reference(const Request *request, void *const *buffers, gft_error *error) {
  const Transform *transform = request->detail;
  const Field *field = &request->field;
  uint64_t count = UINT64_C(1) << transform->log_positions;
  uint64_t *values = calloc(count, sizeof *values);
  if (values == NULL) {
    return FAIL_MEMORY(error);
  }
  for (uint64_t lane = 0; lane < transform->lanes; lane++) {
    for (uint64_t i = 0; i < count; i++) {
      bool is_given = i < count >> transform->log_copies;
      values[i] =
          is_given ? field_load(field, buffers[1], i * transform->lanes + lane).words[0] : 0;
    }
    transform_lane(request, values);
    for (uint64_t i = 0; i < count; i++) {
      field_store(field, buffers[0], i * transform->lanes + lane, field_from_word(values[i]));
    }
  }
  free(values);
  return GFT_OK;
}
