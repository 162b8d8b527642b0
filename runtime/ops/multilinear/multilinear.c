#include "runtime/ops/multilinear/multilinear.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <string.h>

gft_status multilinear_check_count(const char *name, uint64_t count, gft_error *error) {
  if (!is_power_of_two(count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " elements, which is not a power of two: pad it to the next",
                name, count);
  }
  return GFT_OK;
}

gft_status multilinear_check_point(const gft_plan *plan, const char *name, const void *point,
                                   uint64_t count, gft_error *error) {
  if (count > LOG_MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s has %" PRIu64 " elements, past the limit of %d",
                name, count, LOG_MAX_SIZE);
  }
  if (count > 0 && point == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must not be NULL", name);
  }
  return count > 0 ? field_check_elements(&plan->request->field, name, point, 0, count, error)
                   : GFT_OK;
}

gft_status multilinear_check_variables(uint64_t count, uint64_t variables, gft_error *error) {
  if (variables != floor_log2(count)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the point's length is %" PRIu64 ", but a table of %" PRIu64
                " needs %u: give one element for each variable",
                variables, count, floor_log2(count));
  }
  return GFT_OK;
}

bool multilinear_overlap(const gft_plan *plan, const void *a, uint64_t a_count, const void *b,
                         uint64_t b_count) {
  uint64_t bytes = plan->request->field.bytes;
  return ranges_overlap(a, a_count * bytes, b, b_count * bytes);
}

void multilinear_pack_point(const Field *field, uint64_t *words, const void *elements,
                            unsigned count, bool reversed) {
  for (size_t i = 0; i < count; i++) {
    Element element = field_load(field, elements, reversed ? count - 1 - i : i);
    memcpy(words + i * field->words, element.words, field->words * sizeof *words);
  }
}

bool multilinear_binds_low(const Request *request) {
  return strcmp(request->options.bind, "low") == 0;
}

unsigned multilinear_variables(const Request *request) {
  return floor_log2(request->options.size);
}

bool multilinear_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  (void)plan;
  static const unsigned VARIABLES[] = {10, 0, 1, 2, 6, 9, 14};
  if (index >= COUNT_OF(VARIABLES)) {
    return false;
  }
  options->size = UINT64_C(1) << VARIABLES[index];
  return true;
}
