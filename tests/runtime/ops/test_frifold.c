#include "base/sha256.h"
#include "runtime/ops/multilinear/fold.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  MOST = 1 << 20
};

static uint64_t word[MOST][2];
static uint64_t challenges[12][2];
static uint64_t folded[MOST][2];

/* Folds `word` into `folded`, and returns the result's bytes. */
static size_t frifold(uint64_t count, uint64_t arity) {
  gft_plan *plan = test_plan("frifold", (gft_plan_options){0});
  gft_launch launch = test_launch(plan, count);
  size_t bytes = (count >> arity) * BYTES;
  void *in = test_upload(word, count * BYTES);
  void *out = test_upload(NULL, bytes);
  ASSERT_OK(gft_frifold(plan, out, in, count, challenges, arity, &launch, &test_error));
  ASSERT_OK(gft_download(test_context(), folded, out, bytes, NULL, &test_error));
  test_release(in);
  test_release(out);
  test_release(launch.scratch);
  gft_plan_free(plan);
  return bytes;
}

/* Returns the number of elements. */
static uint64_t read_hex(void *elements, const char *hex) {
  Text bytes = test_unhex(hex);
  uint64_t count = bytes.length / BYTES;
  memcpy(elements, text_string(&bytes), bytes.length);
  text_free(&bytes);
  return count;
}

static void short_words_match_binius64(void **state) {
  (void)state;
  Vectors rows = vectors_open("../binius64/vectors/binius64_fri_fold_small.txt");
  while (vectors_next(&rows)) {
    size_t bytes = frifold(read_hex(word, rows.columns[1]), read_hex(challenges, rows.columns[2]));
    assert_int_equal(read_hex(word, rows.columns[3]) * BYTES, bytes);
    assert_memory_equal(folded, word, bytes);
  }
}

static void seeded_words_match_binius64(void **state) {
  (void)state;
  Vectors rows = vectors_open("../binius64/vectors/binius64_fri_fold_seeded.txt");
  while (vectors_next(&rows)) {
    uint64_t count = 1ULL << strtoul(rows.columns[0], NULL, 10);
    uint64_t arity = strtoul(rows.columns[1], NULL, 10);
    assert_true(count <= MOST);
    Random random = {strtoul(rows.columns[2], NULL, 10)};
    random_fill(&random, word, count * BYTES);
    random_fill(&random, challenges, arity * BYTES);
    assert_string_equal(sha256_digest(folded, frifold(count, arity)).hex, rows.columns[3]);
  }
}

/* The kernel divides by 1 + r, which random challenges never make zero. */
static void challenges_of_zero_and_one_match_the_reference(void **state) {
  (void)state;
  enum {
    ARITY = 9,
    COUNT = 1 << 11
  };
  Request *request = NULL;
  gft_plan_options options = {.size = COUNT, .batch = ARITY};
  ASSERT_OK(request_create(&request, &FRIFOLD_OPERATION, &options, &test_error));
  random_fill(&(Random){1}, word, sizeof word);
  for (unsigned first = 0; first < 3; first++) {
    for (unsigned step = 0; step < ARITY; step++) {
      challenges[step][0] = (first + step) % 3;
      challenges[step][1] = 0;
    }
    uint64_t expected[COUNT >> ARITY][2];
    ASSERT_OK(
        FRIFOLD_OPERATION.reference(request, (void *[]){expected, word, challenges}, &test_error));
    assert_memory_equal(folded, expected, frifold(COUNT, ARITY));
  }
  request_free(request);
}

static void variants_match_the_reference(void **state) {
  (void)state;
  assert_covering_variants_right("frifold", (gft_plan_options){.size = 1},
                                 "clmul=clmad,karatsuba=0,reduce=shift", 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(short_words_match_binius64),
      cmocka_unit_test(seeded_words_match_binius64),
      cmocka_unit_test(challenges_of_zero_and_one_match_the_reference),
      cmocka_unit_test(variants_match_the_reference),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
