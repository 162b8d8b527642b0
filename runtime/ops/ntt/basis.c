#include "runtime/ops/ntt/basis.h"

#include <inttypes.h>
#include <string.h>

enum {
  GAO_MATEER_LAST_POWER = 121
};

static Element single_bit(unsigned bit) {
  Element element = {0};
  element.words[bit / 64] = (uint64_t)1 << bit % 64;
  return element;
}

gft_status basis_by_name(Transform *transform, const Field *field, const char *name,
                         gft_error *error) {
  Element *basis = transform->basis;
  if (strcmp(name, "standard") == 0) {
    for (unsigned i = 0; i < transform->log_domain; i++) {
      basis[i] = single_bit(i);
    }
    return GFT_OK;
  }
  if (strcmp(name, "gao-mateer") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "there is no basis '%.100s': choose standard or gao-mateer, or give its elements",
                name);
  }
  if (strcmp(field->name, "gf128") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the gao-mateer basis, which the binius64 preset uses, is for gf128 and not %s: "
                "use the standard basis or one of your own",
                field->name);
  }
  basis[field->degree - 1] = single_bit(GAO_MATEER_LAST_POWER);
  for (unsigned i = field->degree - 1; i > 0; i--) {
    basis[i - 1] = field_add(field, field_mul(field, basis[i], basis[i]), basis[i]);
  }
  return GFT_OK;
}

/* The index of the first element that is a sum of earlier ones, or `count`. Each element is kept
 * reduced by those before it, whose leading bits therefore differ. */
static uint64_t first_dependent(const Field *field, const void *elements, uint64_t count) {
  unsigned __int128 reduced[TRANSFORM_MAX_DEGREE];
  for (uint64_t i = 0; i < count; i++) {
    Element element = field_load(field, elements, i);
    unsigned __int128 rest = (unsigned __int128)element.words[1] << 64 | element.words[0];
    for (uint64_t j = 0; j < i; j++) {
      rest = (rest ^ reduced[j]) < rest ? rest ^ reduced[j] : rest;
    }
    if (rest == 0) {
      return i;
    }
    reduced[i] = rest;
  }
  return count;
}

gft_status basis_adopt(Transform *transform, const Field *field, const void *elements,
                       uint64_t bytes, gft_error *error) {
  uint64_t count = bytes / field->bytes;
  if (bytes % field->bytes != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the basis has %" PRIu64 " bytes, which is not a whole number of %u-byte elements",
                bytes, field->bytes);
  }
  if (count < transform->log_domain) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the basis has %" PRIu64 " elements, and a domain of 2^%u points needs %u", count,
                transform->log_domain, transform->log_domain);
  }
  TRY(field_check_elements(field, "the basis", elements, 0, count, error));
  uint64_t dependent = first_dependent(field, elements, count);
  if (dependent < count) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the basis is dependent: element %" PRIu64 " is zero or a sum of earlier ones; "
                "give elements that are linearly independent over GF(2)",
                dependent);
  }
  for (unsigned i = 0; i < transform->log_domain; i++) {
    transform->basis[i] = field_load(field, elements, i);
  }
  return GFT_OK;
}
