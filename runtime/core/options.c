#include "runtime/core/options.h"

#include <string.h>

#define OPTION(member, kind, about)                                                                \
  { #member, kind, offsetof(gft_plan_options, member), about }

const Option OPTIONS[] = {
    OPTION(field, OPTION_TEXT, "a field's name or modulus; the default is gf128"),
    OPTION(variant, OPTION_TEXT, "axis=value,...; other axes take the best known value"),
    OPTION(size, OPTION_NUMBER, "one input's elements, such as 2^24 or 16M"),
    OPTION(batch, OPTION_NUMBER, "messages in a launch, or challenges for fold"),
    OPTION(expr, OPTION_TEXT, "an expression of +, *, ^, variables and hexadecimal constants"),
    OPTION(bind, OPTION_TEXT, "the index bit bound first: top (default) or low"),
    OPTION(eq_weighted, OPTION_SWITCH, "weight each round by eq"),
    OPTION(keep_tables, OPTION_SWITCH, "leave the tables as they were"),
    OPTION(basis, OPTION_TEXT, "standard (default), gao-mateer, or a file of elements"),
    OPTION(basis_elements, OPTION_BYTES, "the elements of the caller's own basis"),
    OPTION(log_domain, OPTION_NUMBER, "the log of the domain; the default is the data's own"),
    OPTION(skip, OPTION_NUMBER, "how many of the first layers to leave out"),
    OPTION(inverse, OPTION_SWITCH, "the inverse transform"),
    OPTION(lanes, OPTION_NUMBER, "interleaved transforms; the default is 1"),
    OPTION(second_buffer, OPTION_SWITCH, "allow scratch memory of the output's size"),
    OPTION(preset, OPTION_TEXT, "whose encoding to match: binius64 or flock"),
    OPTION(log_inv_rate, OPTION_NUMBER, "R, for the rate 2^-R"),
    OPTION(suite, OPTION_TEXT, "flock-sha256, flock-blake3, b64-sha256 or b64-blake3"),
    OPTION(leaf_bytes, OPTION_NUMBER, "the length of a leaf"),
};

const size_t OPTION_COUNT = COUNT_OF(OPTIONS);

void *option_member(const Option *option, const gft_plan_options *options) {
  return (char *)options + option->offset;
}

bool option_is_set(const Option *option, const gft_plan_options *options) {
  const void *member = option_member(option, options);
  if (option->kind == OPTION_TEXT || option->kind == OPTION_BYTES) {
    return *(const void *const *)member != NULL;
  }
  return *(const uint64_t *)member != 0;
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
