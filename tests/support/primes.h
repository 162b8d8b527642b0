/* Arrays of a prime field's elements for tests. */
#ifndef TESTS_SUPPORT_PRIMES_H
#define TESTS_SUPPORT_PRIMES_H

#include "runtime/field/prime.h"
#include "tests/support/plans.h"

enum {
  EXTREME_COUNT = 16
};

Field test_field(const char *name);

/* Words that an input may hold, and that strain carries and corrections. */
uint64_t extreme_word(const Field *field, uint64_t index);

/* As test_upload and assert_device_equal, with an element in each word of the host's array. */
void *upload_words(const Field *field, const uint64_t *words, size_t count);
void assert_words_equal(const Field *field, const void *memory, const uint64_t *words,
                        size_t count);

#endif
