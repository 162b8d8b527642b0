#include "runtime/core/options.h"

#include <assert.h>
#include <string.h>

#define OPTION(name, kind)                                                                         \
  { #name, kind, MEMBER(name) }

/* In the order of the members. */
const Option OPTIONS[] = {
    // clang-format off
    OPTION(field, OPTION_TEXT),
    OPTION(variant, OPTION_TEXT),
    OPTION(size, OPTION_NUMBER),
    OPTION(batch, OPTION_NUMBER),
    OPTION(expr, OPTION_TEXT),
    OPTION(bind, OPTION_TEXT),
    OPTION(eq_weighted, OPTION_SWITCH),
    OPTION(keep_tables, OPTION_SWITCH),
    OPTION(basis, OPTION_TEXT),
    OPTION(basis_elements, OPTION_BYTES),
    OPTION(log_domain, OPTION_NUMBER),
    OPTION(skip, OPTION_NUMBER),
    OPTION(inverse, OPTION_SWITCH),
    OPTION(lanes, OPTION_NUMBER),
    OPTION(second_buffer, OPTION_SWITCH),
    OPTION(preset, OPTION_TEXT),
    OPTION(log_inv_rate, OPTION_NUMBER),
    OPTION(suite, OPTION_TEXT),
    OPTION(leaf_bytes, OPTION_NUMBER),
    OPTION(gates, OPTION_BYTES),
    OPTION(log_wires, OPTION_NUMBER),
    OPTION(layout, OPTION_TEXT),
    OPTION(starts, OPTION_BYTES),
    OPTION(terms, OPTION_BYTES),
    OPTION(outputs, OPTION_NUMBER),
    OPTION(row_bits, OPTION_NUMBER),
    OPTION(eq_rows, OPTION_SWITCH),
    OPTION(matrices, OPTION_NUMBER),
    OPTION(slots, OPTION_NUMBER),
    OPTION(scalars, OPTION_TEXT),
    OPTION(transposed, OPTION_SWITCH),
    OPTION(known_sums, OPTION_SWITCH),
    OPTION(order, OPTION_TEXT),
    OPTION(coset, OPTION_NUMBER),
    OPTION(shifts, OPTION_BYTES),
    OPTION(inputs, OPTION_NUMBER),
    OPTION(matrix, OPTION_BYTES),
    OPTION(code, OPTION_TEXT),
    OPTION(shards, OPTION_TEXT),
    OPTION(symbol_bits, OPTION_NUMBER),
    OPTION(key_bytes, OPTION_NUMBER),
    OPTION(decrypt, OPTION_SWITCH),
    OPTION(kept, OPTION_TEXT),
    OPTION(zero_tails, OPTION_SWITCH),
    // clang-format on
};

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);

const Option *option_of(Member member) {
  size_t index = 0;
  while (OPTIONS[index].member != member) {
    index++;
    assert(index < OPTION_COUNT);
  }
  return &OPTIONS[index];
}

void *option_member(const Option *option, const gft_plan_options *options) {
  return (char *)options + option->member;
}

bool option_is_set(const Option *option, const gft_plan_options *options) {
  const void *member = option_member(option, options);
  if (option->kind == OPTION_TEXT || option->kind == OPTION_BYTES) {
    return *(const void *const *)member != NULL;
  }
  return *(const uint64_t *)member != 0;
}

size_t option_pointee_bytes(const Option *option, const gft_plan_options *options) {
  if (option->kind == OPTION_TEXT && option_is_set(option, options)) {
    return strlen(option_text(options, option->member)) + 1;
  }
  bool has_bytes = option->kind == OPTION_BYTES && option_is_set(option, options);
  return has_bytes ? option_number(options, option->member + sizeof(void *)) : 0;
}

gft_status options_adopt(void *ours, size_t size, const void *theirs, gft_error *error) {
  const size_t largest_plausible = 4096;
  memset(ours, 0, size);
  size_t their_size = theirs != NULL ? *(const size_t *)theirs : 0;
  if (theirs != NULL && (their_size < sizeof their_size || their_size > largest_plausible)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the options have a struct_size of %zu: start them from their macro, such as "
                "GFT_PLAN_OPTIONS",
                their_size);
  }
  for (size_t i = 0; i < their_size; i++) {
    char byte = ((const char *)theirs)[i];
    if (i < size) {
      ((char *)ours)[i] = byte;
    } else if (byte != 0) {
      return FAIL(error, GFT_ERROR_UNSUPPORTED,
                  "an option is set that gftune " GFT_VERSION " does not know: use the library "
                  "that the program was built with, or a later one");
    }
  }
  *(size_t *)ours = size;
  return GFT_OK;
}
