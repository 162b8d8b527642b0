/* Elements in memory. */
#include "runtime/field.h"

#include "base/numbers.h"
#include "runtime/field/prime.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are copied as words");

Element field_load(const Field *field, const void *array, uint64_t index) {
  Element value = {0};
  memcpy(value.words, (const uint8_t *)array + index * field->bytes, field->bytes);
  if (field->prime == GOLDILOCKS) {
    value.words[0] %= GOLDILOCKS;
  }
  return value;
}

void field_store(const Field *field, void *array, uint64_t index, Element value) {
  memcpy((uint8_t *)array + index * field->bytes, value.words, field->bytes);
}

static bool has_spare_bits(const Field *field) {
  return field->prime == 0 && field->degree != 8 * field->bytes;
}

/* The bits of an element's byte that are at or above the degree. */
static uint8_t spare_bits(const Field *field, unsigned byte) {
  return (uint8_t)(byte == field->degree / 8 ? 0xffU << field->degree % 8 : 0xffU);
}

/* The highest spare bit that an element has set, or zero. */
static unsigned stray_bit(const Field *field, const uint8_t *element) {
  for (unsigned byte = field->bytes; byte-- > field->degree / 8;) {
    unsigned stray = element[byte] & spare_bits(field, byte);
    if (stray != 0) {
      return 8 * byte + floor_log2(stray);
    }
  }
  return 0;
}

void field_random(const Field *field, Random *random, void *array, uint64_t count) {
  random_fill(random, array, count * field->bytes);
  for (uint64_t i = 0; i < count && field->prime != 0; i++) {
    field_store(field, array, i, field_from_word(random_next(random) % field->prime));
  }
  for (uint64_t i = 0; i < count && has_spare_bits(field); i++) {
    uint8_t *element = (uint8_t *)array + i * field->bytes;
    for (unsigned byte = field->degree / 8; byte < field->bytes; byte++) {
      element[byte] &= (uint8_t)~spare_bits(field, byte);
    }
  }
}

uint64_t field_find_invalid(const Field *field, const void *array, uint64_t count) {
  for (uint64_t i = 0; i < count && has_spare_bits(field); i++) {
    if (stray_bit(field, (const uint8_t *)array + i * field->bytes) != 0) {
      return i;
    }
  }
  for (uint64_t i = 0; i < count && field->prime != 0 && field->prime != GOLDILOCKS; i++) {
    if (field_load(field, array, i).words[0] >= field->prime) {
      return i;
    }
  }
  return count;
}

gft_status field_check_elements(const Field *field, const char *name, const void *array,
                                uint64_t first, uint64_t count, gft_error *error) {
  uint64_t index = field_find_invalid(field, array, count);
  if (index == count) {
    return GFT_OK;
  }
  if (field->prime != 0) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "element %" PRIu64 " of %s is %" PRIu64 ", but those of the field %s are below %" PRIu64
        "; reduce it, or choose the field that the data is in",
        first + index, name, field_load(field, array, index).words[0], field->name, field->prime);
  }
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "element %" PRIu64 " of %s has bit %u set, but the field %s has degree %u; clear the "
              "bits from %u up, or choose the field that the data is in",
              first + index, name, stray_bit(field, (const uint8_t *)array + index * field->bytes),
              field->name, field->degree, field->degree);
}
