/* The bytes of binius64 and flock. */
#include "runtime/core/plan.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <openssl/sha.h>
#include <stdlib.h>

enum {
  ELEMENT_BYTES = 16,
  MOST_ON_HOST = 1 << 16 /* output elements */
};

static uint64_t number(const Vectors *rows, size_t column) {
  return strtoull(rows->columns[column], NULL, 10);
}

static gft_plan_options ntt_options(const Vectors *rows) {
  return (gft_plan_options){
      .basis = strcmp(rows->columns[0], "gm") == 0 ? "gao-mateer" : "standard",
      .log_domain = number(rows, 1),
      .size = (uint64_t)1 << number(rows, 2),
      .skip = number(rows, 3),
      .lanes = (uint64_t)1 << number(rows, 4),
  };
}

static gft_plan_options encode_options(const Vectors *rows) {
  return (gft_plan_options){
      .preset = rows->columns[0],
      .size = (uint64_t)1 << (number(rows, 2) + number(rows, 3)),
      .lanes = (uint64_t)1 << number(rows, 3),
      .log_inv_rate = number(rows, 4),
  };
}

static size_t output_bytes(const gft_plan_options *options) {
  return (options->size << options->log_inv_rate) * ELEMENT_BYTES;
}

/* Returns the output, in device memory. */
static void *transform(gft_plan_options options, const void *input) {
  bool encodes = options.preset != NULL;
  options.variant = "tile=4096"; /* so that each problem is compiled once */
  gft_plan *plan = test_plan(encodes ? "encode" : "ntt", options);
  void *in = test_upload(input, options.size * ELEMENT_BYTES);
  void *out = test_upload(NULL, output_bytes(&options));
  ASSERT_OK((encodes ? gft_encode : gft_ntt)(plan, out, in, NULL, &test_error));
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  test_release(in);
  gft_plan_free(plan);
  return out;
}

static void assert_small_row(gft_plan_options options, const Vectors *rows) {
  Text input = test_unhex(rows->columns[5]);
  Text expected = test_unhex(rows->columns[6]);
  assert_int_equal(expected.length, output_bytes(&options));
  void *out = transform(options, input.data);
  assert_device_equal(out, expected.data, expected.length);
  test_release(out);
  text_free(&input);
  text_free(&expected);
}

static void assert_seeded_row(gft_plan_options options, const Vectors *rows) {
  size_t bytes = output_bytes(&options);
  if (!test_on_gpu() && bytes > (size_t)MOST_ON_HOST * ELEMENT_BYTES) {
    return;
  }
  void *data = malloc(bytes);
  assert_non_null(data);
  random_fill(&(Random){number(rows, 5)}, data, options.size * ELEMENT_BYTES);
  void *out = transform(options, data);
  ASSERT_OK(gft_download(test_context(), data, out, bytes, NULL, &test_error));
  uint8_t digest[SHA256_DIGEST_LENGTH];
  Text expected = test_unhex(rows->columns[6]);
  assert_memory_equal(SHA256(data, bytes, digest), expected.data, sizeof digest);
  text_free(&expected);
  test_release(out);
  free(data);
}

static void small_transforms_match(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("ntt_small.txt"); vectors_next(&rows);) {
    assert_small_row(ntt_options(&rows), &rows);
  }
}

static void seeded_transforms_match(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("ntt_seeded.txt"); vectors_next(&rows);) {
    assert_seeded_row(ntt_options(&rows), &rows);
  }
}

static void small_codewords_match(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("rs_commit_small.txt"); vectors_next(&rows);) {
    assert_small_row(encode_options(&rows), &rows);
  }
}

static void seeded_codewords_match(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("rs_commit_seeded.txt"); vectors_next(&rows);) {
    assert_seeded_row(encode_options(&rows), &rows);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_transforms_match),
      cmocka_unit_test(seeded_transforms_match),
      cmocka_unit_test(small_codewords_match),
      cmocka_unit_test(seeded_codewords_match),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
