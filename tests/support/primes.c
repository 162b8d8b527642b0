#include "tests/support/primes.h"

Field test_field(const char *name) {
  Field field;
  ASSERT_OK(field_parse(&field, name, &test_error));
  return field;
}

uint64_t extreme_word(const Field *field, uint64_t index) {
  uint64_t p = field->prime;
  const uint64_t words[EXTREME_COUNT] = {0,          1,
                                         2,          p - 1,
                                         p - 2,      p / 2,
                                         p / 2 + 1,  p,
                                         UINT64_MAX, UINT64_MAX - 1,
                                         UINT32_MAX, 1ULL << 32,
                                         1ULL << 63, 1ULL << 48,
                                         INT32_MAX,  0xfffffffeffffffff};
  return p == GOLDILOCKS ? words[index % EXTREME_COUNT] : words[index % EXTREME_COUNT] % p;
}

static Text packed(const Field *field, const uint64_t *words, size_t count) {
  Text bytes = {0};
  for (size_t i = 0; i < count; i++) {
    text_append(&bytes, (const char *)&words[i], field->bytes);
  }
  return bytes;
}

void *upload_words(const Field *field, const uint64_t *words, size_t count) {
  Text bytes = packed(field, words, count);
  void *memory = test_upload(bytes.data, bytes.length);
  text_free(&bytes);
  return memory;
}

void assert_words_equal(const Field *field, const void *memory, const uint64_t *words,
                        size_t count) {
  Text bytes = packed(field, words, count);
  assert_device_equal(memory, bytes.data, bytes.length);
  text_free(&bytes);
}
