/* What commands ask of a parsed command line. */
#include "tuner/flags.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *invocation_flag(const Invocation *invocation, const char *name) {
  const FlagList *flags = invocation->flags;
  size_t index = flags_find(flags, name, strlen(name));
  return index < flags->count ? flags->items[index].given : NULL;
}

bool invocation_concerns(const Invocation *invocation, const Operation *operation) {
  bool named = invocation->operand_count == 0;
  for (size_t i = 0; i < invocation->operand_count; i++) {
    named = named || strcmp(invocation->operands[i], operation->name) == 0;
  }
  return named;
}

/* Reads decimal digits, or hexadecimal ones after "0x", and moves past them. */
static bool take_number(const char **text, uint64_t *number) {
  if (!isdigit((unsigned char)**text)) {
    return false;
  }
  char *end = NULL;
  errno = 0;
  *number = strtoull(*text, &end, strncasecmp(*text, "0x", 2) == 0 ? 16 : 10);
  *text = end;
  return errno == 0;
}

static bool exponentiate(uint64_t *value, uint64_t exponent) {
  uint64_t base = *value;
  *value = 1;
  for (uint64_t i = 0; i < exponent; i++) {
    if (i == 64 || __builtin_mul_overflow(*value, base, value)) {
      return false;
    }
  }
  return true;
}

bool parse_count(const char *text, uint64_t *count) {
  static const char SUFFIXES[] = "KMGT";
  if (!take_number(&text, count)) {
    return false;
  }
  if (*text == '\0') {
    return true;
  }
  if (*text == '^') {
    text++;
    uint64_t exponent = 0;
    return take_number(&text, &exponent) && *text == '\0' && exponentiate(count, exponent);
  }
  const char *suffix = strchr(SUFFIXES, toupper((unsigned char)*text));
  if (suffix == NULL || (text[1] != '\0' && strcmp(text + 1, "i") != 0)) {
    return false;
  }
  return !__builtin_mul_overflow(*count, 1ULL << (10 * (suffix - SUFFIXES + 1)), count);
}

bool parse_counts(const char *text, uint64_t *items, uint64_t *count) {
  *count = 0;
  do {
    text += strspn(text, " ");
    size_t length = strcspn(text, ", ");
    char word[32] = {0};
    if (length >= sizeof word || !parse_count(memcpy(word, text, length), &items[(*count)++])) {
      return false;
    }
    text += length + strspn(text + length, " ");
  } while (*text++ == ',');
  return text[-1] == '\0';
}

gft_status invocation_number(const Invocation *invocation, const char *name, uint64_t *number,
                             gft_error *error) {
  const char *text = invocation_flag(invocation, name);
  if (text != NULL && !parse_count(text, number)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "--%s takes a whole number below 2^64, such as 32, 2^24 or 16M, not '%s'", name,
                text);
  }
  return GFT_OK;
}

gft_status invocation_seconds(const Invocation *invocation, const char *name, double *seconds,
                              gft_error *error) {
  const char *text = invocation_flag(invocation, name);
  if (text == NULL) {
    return GFT_OK;
  }
  char *end = NULL;
  double value = strtod(text, &end);
  if ((*end != '\0' && strcmp(end, "s") != 0) || !(value > 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "--%s takes a positive number of seconds, not '%s'",
                name, text);
  }
  *seconds = value;
  return GFT_OK;
}

gft_status invocation_open(const Invocation *invocation, gft_context **context, gft_error *error) {
  gft_context_options options = GFT_CONTEXT_OPTIONS;
  options.device = invocation->device;
  options.database = invocation->database;
  int gpus = 0;
  gft_error absence;
  if (options.device == NULL && device_count(&gpus, &absence) != GFT_OK) {
    fprintf(stderr, "gftune: no GPU found, so using `host` (the CPU); `gftune doctor` says why\n");
    options.device = "host";
  }
  return gft_context_open(context, &options, error);
}
