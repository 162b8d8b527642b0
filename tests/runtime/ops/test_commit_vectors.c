#include "base/random.h"
#include "runtime/ops/merkle/reference.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <openssl/sha.h>
#include <stdlib.h>

typedef struct Commitment {
  Text codeword;
  Text tree;
} Commitment;

static Text download_and_release(void *memory, uint64_t bytes) {
  Text text = {.data = malloc(bytes), .length = bytes};
  assert_non_null(text.data);
  ASSERT_OK(gft_download(test_context(), text.data, memory, bytes, NULL, &test_error));
  test_release(memory);
  return text;
}

static Commitment commit(gft_plan_options options, const void *elements) {
  gft_plan *plan = test_plan("commit", options);
  uint64_t codeword_bytes = 16 * options.size << options.log_inv_rate;
  uint64_t tree_bytes = gft_merkle_tree_bytes(options.size / options.lanes << options.log_inv_rate);
  void *message = test_upload(elements, 16 * options.size);
  void *codeword = test_upload(NULL, codeword_bytes);
  void *tree = test_upload(NULL, tree_bytes);
  ASSERT_OK(gft_commit(plan, codeword, tree, message, NULL, &test_error));
  Commitment commitment = {download_and_release(codeword, codeword_bytes),
                           download_and_release(tree, tree_bytes)};
  test_release(message);
  gft_plan_free(plan);
  return commitment;
}

static void assert_root_and_free(Commitment commitment, const char *hex) {
  Text root = test_unhex(hex);
  assert_memory_equal(commitment.tree.data + commitment.tree.length - GFT_DIGEST_BYTES, root.data,
                      GFT_DIGEST_BYTES);
  text_free(&root);
  text_free(&commitment.codeword);
  text_free(&commitment.tree);
}

/* Both files start with: prover, suite, log_dim, log_batch, log_inv_rate. */
static gft_plan_options options_of_row(const Vectors *vectors) {
  uint64_t lanes = 1ULL << strtoul(vectors->columns[3], NULL, 10);
  return (gft_plan_options){.preset = vectors->columns[0],
                            .suite = vectors->columns[1],
                            .size = lanes << strtoul(vectors->columns[2], NULL, 10),
                            .lanes = lanes,
                            .log_inv_rate = strtoul(vectors->columns[4], NULL, 10),
                            .variant = "strategy=specialised"};
}

static void small_commitments_match_the_provers(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("rs_commit_small.txt"); vectors_next(&vectors);) {
    Text message = test_unhex(vectors.columns[5]);
    Text codeword = test_unhex(vectors.columns[6]);
    Commitment commitment = commit(options_of_row(&vectors), message.data);
    assert_memory_equal(commitment.codeword.data, codeword.data, codeword.length);
    assert_root_and_free(commitment, vectors.columns[7]);
    text_free(&codeword);
    text_free(&message);
  }
}

static void assert_sha256(Text bytes, const char *hex) {
  uint8_t digest[SHA256_DIGEST_LENGTH];
  SHA256((const uint8_t *)bytes.data, bytes.length, digest);
  Text expected = test_unhex(hex);
  assert_memory_equal(digest, expected.data, sizeof digest);
  text_free(&expected);
}

/* No row has the suite flock-blake3. Its codeword is flock's, and its tree is the reference's,
 * which test_merkle.c holds to the provers' trees. */
static void assert_right_with_flock_blake3(gft_plan_options options, const void *message,
                                           const char *codeword_sha256) {
  options.suite = "flock-blake3";
  Commitment commitment = commit(options, message);
  assert_sha256(commitment.codeword, codeword_sha256);
  uint64_t leaf_bytes = 16 * options.lanes;
  uint8_t *tree = malloc(commitment.tree.length);
  assert_non_null(tree);
  reference_merkle(suite_find(options.suite), tree, (const uint8_t *)commitment.codeword.data,
                   commitment.codeword.length / leaf_bytes, leaf_bytes);
  assert_true(memcmp(commitment.tree.data, tree, commitment.tree.length) == 0);
  free(tree);
  text_free(&commitment.codeword);
  text_free(&commitment.tree);
}

static void seeded_commitments_match_the_provers(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("rs_commit_seeded.txt"); vectors_next(&vectors);) {
    gft_plan_options options = options_of_row(&vectors);
    if (!test_on_gpu() && options.size > 1 << 14) {
      continue;
    }
    void *message = malloc(16 * options.size);
    assert_non_null(message);
    random_fill(&(Random){strtoul(vectors.columns[5], NULL, 10)}, message, 16 * options.size);
    Commitment commitment = commit(options, message);
    assert_sha256(commitment.codeword, vectors.columns[6]);
    assert_sha256(commitment.tree, vectors.columns[7]);
    assert_root_and_free(commitment, vectors.columns[8]);
    if (strcmp(options.preset, "flock") == 0) {
      assert_right_with_flock_blake3(options, message, vectors.columns[6]);
    }
    free(message);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_commitments_match_the_provers),
      cmocka_unit_test(seeded_commitments_match_the_provers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
