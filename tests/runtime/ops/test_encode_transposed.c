/* The transposed encoder: against flock's induced weights, the encoder itself and the reference. */
#include "base/numbers.h"
#include "runtime/core/plan.h"
#include "runtime/ops/multilinear/reference.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  MOST_QUERIES = 512
};

static gft_plan_options transposed(uint64_t size, uint64_t lanes, uint64_t log_inv_rate) {
  return (gft_plan_options){.preset = "flock",
                            .transposed = 1,
                            .size = size,
                            .lanes = lanes,
                            .log_inv_rate = log_inv_rate};
}

/* Applies an encode plan, of either kind, to host memory. The caller frees the result. */
static void *apply(const gft_plan *plan, const void *input) {
  const gft_plan_options *options = &plan->request->options;
  size_t short_bytes = options->size * BYTES;
  size_t long_bytes = short_bytes << options->log_inv_rate;
  size_t out_bytes = options->transposed ? short_bytes : long_bytes;
  void *in = test_upload(input, options->transposed ? long_bytes : short_bytes);
  void *out = test_upload(NULL, out_bytes);
  void *result = malloc(out_bytes);
  assert_non_null(result);
  gft_launch launch = test_launch(plan, options->size);
  ASSERT_OK((options->transposed ? gft_encode_transposed : gft_encode)(plan, out, in, &launch,
                                                                       &test_error));
  ASSERT_OK(gft_download(test_context(), result, out, out_bytes, NULL, &test_error));
  test_release(launch.scratch);
  test_release(in);
  test_release(out);
  return result;
}

/* Distinct positions, in ascending order, get the first entries of eq at a drawn point. */
static void *draw_queries(const Field *field, size_t length, unsigned count, uint64_t seed) {
  static uint8_t weights[MOST_QUERIES * BYTES];
  uint8_t point[16 * BYTES];
  uint8_t(*word)[BYTES] = calloc(length, BYTES);
  assert_non_null(word);
  Random random = {seed};
  for (unsigned drawn = 0; drawn < count;) {
    uint8_t *mark = word[random_next(&random) % length];
    drawn += *mark == 0;
    *mark = 1;
  }
  field_random(field, &random, point, ceiling_log2(count));
  reference_eq(field, weights, point, ceiling_log2(count));
  for (size_t position = 0, query = 0; position < length; position++) {
    if (word[position][0] != 0) {
      memcpy(word[position], weights + BYTES * query++, BYTES);
    }
  }
  return word;
}

static void gives_flocks_induced_weights(void **state) {
  (void)state;
  Vectors vectors = vectors_open("../flock/vectors/flock_induced.txt");
  size_t checked = 0;
  while (vectors_next(&vectors)) {
    uint64_t size = UINT64_C(1) << strtoul(vectors.columns[0], NULL, 10);
    uint64_t rate = strtoul(vectors.columns[1], NULL, 10);
    if (size << rate > 1 << 16 && !test_on_gpu()) {
      continue;
    }
    gft_plan *plan = test_plan("encode", transposed(size, 1, rate));
    void *word = draw_queries(&plan->request->field, size << rate,
                              (unsigned)strtoul(vectors.columns[3], NULL, 10),
                              strtoul(vectors.columns[4], NULL, 10));
    void *weights = apply(plan, word);
    assert_string_equal(sha256_digest(weights, size * BYTES).hex, vectors.columns[6]);
    free(weights);
    free(word);
    gft_plan_free(plan);
    checked++;
  }
  assert_true(checked > 0);
}

static Element dot(const Field *field, const void *a, const void *b, size_t count) {
  Element sum = field_from_word(0);
  for (size_t i = 0; i < count; i++) {
    sum = field_add(field, sum, field_mul(field, field_load(field, a, i), field_load(field, b, i)));
  }
  return sum;
}

static void moves_across_an_inner_product_with_the_encoder(void **state) {
  (void)state;
  enum {
    SIZE = 3 << 10,
    RATE = 2
  };
  static uint8_t message[SIZE * BYTES];
  static uint8_t word[(SIZE << RATE) * BYTES];
  random_fill(&(Random){1}, message, sizeof message);
  random_fill(&(Random){2}, word, sizeof word);
  gft_plan_options options = transposed(SIZE, 3, RATE);
  gft_plan *transpose = test_plan("encode", options);
  options.transposed = 0;
  gft_plan *encoder = test_plan("encode", options);
  void *codeword = apply(encoder, message);
  void *weights = apply(transpose, word);
  const Field *field = &encoder->request->field;
  assert_true(field_equal(field, dot(field, codeword, word, SIZE << RATE),
                          dot(field, message, weights, SIZE)));
  free(codeword);
  free(weights);
  gft_plan_free(encoder);
  gft_plan_free(transpose);
}

static void variants_are_right(void **state) {
  (void)state;
  assert_variant_right("encode", transposed(64, 1, 1), "tile=1024,layers=4,unroll=yes");
  assert_variant_right("encode", transposed(64, 1, 1),
                       "tile=1024,layers=3,twiddles=stored,load=async,passes=more");
}

static void refuses_what_it_does_not_serve(void **state) {
  (void)state;
  gft_plan_options options = transposed(64, 1, 1);
  gft_plan *transpose = test_plan("encode", options);
  uint8_t *word = test_upload(NULL, (size_t)256 * BYTES);
  uint8_t *out = word + (size_t)128 * BYTES;
  gft_error *error = &test_error;
  gft_status bad = GFT_ERROR_ARGUMENT;
  ASSERT_REFUSED(gft_encode(transpose, word, out, NULL, error), bad, "call gft_encode_transposed");
  ASSERT_REFUSED(gft_encode_transposed(transpose, out - BYTES, word, NULL, error), bad, "overlaps");
  ASSERT_REFUSED(gft_encode_transposed(transpose, word, word, NULL, error), bad, "overlaps");
  options.transposed = 0;
  gft_plan *encoder = test_plan("encode", options);
  ASSERT_REFUSED(gft_encode_transposed(encoder, out, word, NULL, error), bad, "option transposed");
  options = transposed(64, 1, 1);
  options.struct_size = sizeof options;
  options.preset = "binius64";
  gft_plan *plan = NULL;
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "encode", &options, error),
                 GFT_ERROR_UNSUPPORTED, "preset flock");
  test_release(word);
  gft_plan_free(encoder);
  gft_plan_free(transpose);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gives_flocks_induced_weights),
      cmocka_unit_test(moves_across_an_inner_product_with_the_encoder),
      cmocka_unit_test(variants_are_right),
      cmocka_unit_test(refuses_what_it_does_not_serve),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
