#include "base/numbers.h"
#include "runtime/core/verify.h"
#include "runtime/ops/merkle/blake3.h"
#include "runtime/ops/merkle/hasher.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <openssl/sha.h>
#include <stdlib.h>

static const char *const SUITES[] = {"flock-sha256", "b64-sha256", "b64-blake3", "flock-blake3"};

static gft_plan *merkle_plan(const char *suite, uint64_t leaf_bytes) {
  return test_plan("merkle", (gft_plan_options){.suite = suite, .leaf_bytes = leaf_bytes});
}

static uint8_t *random_bytes(size_t count) {
  uint8_t *bytes = malloc(count);
  assert_non_null(bytes);
  random_fill(&(Random){count}, bytes, count);
  return bytes;
}

/* Hashes leaves that start `offset` bytes into device memory. */
static void assert_tree(const char *suite, const void *bytes, uint64_t offset, uint64_t leaf_count,
                        uint64_t leaf_bytes, const void *expected) {
  gft_plan *plan = merkle_plan(suite, leaf_bytes);
  char *leaves = test_upload(bytes, offset + leaf_count * leaf_bytes);
  void *tree = test_upload(NULL, gft_merkle_tree_bytes(leaf_count));
  ASSERT_OK(gft_merkle(plan, tree, leaves + offset, leaf_count, NULL, &test_error));
  assert_device_equal(tree, expected, gft_merkle_tree_bytes(leaf_count));
  test_release(tree);
  test_release(leaves);
  gft_plan_free(plan);
}

static void sha256_matches_openssl_at_every_padding_boundary(void **state) {
  (void)state;
  for (size_t length = 1; length <= 193; length++) {
    uint8_t *leaves = random_bytes(2 * length);
    uint8_t tree[3][SHA256_DIGEST_LENGTH];
    SHA256(leaves, length, tree[0]);
    SHA256(leaves + length, length, tree[1]);
    SHA256((const uint8_t *)tree, 2 * sizeof tree[0], tree[2]);
    assert_tree("flock-sha256", leaves, 0, 2, length, tree);
    free(leaves);
  }
}

static void blake3_matches_the_reference_at_every_block_and_chunk_boundary(void **state) {
  (void)state;
  static const size_t BOUNDARIES[] = {2, 64, 128, 960, 1024, 1088, 2048, 3072, 4096, 5120, 8192};
  for (size_t i = 0; i < 3 * COUNT_OF(BOUNDARIES); i++) {
    size_t length = BOUNDARIES[i / 3] + i % 3 - 1;
    uint8_t *leaf = random_bytes(length);
    uint8_t digest[GFT_DIGEST_BYTES];
    blake3(leaf, length, digest);
    assert_tree("b64-blake3", leaf, 0, 1, length, digest);
    blake3_chaining_value(leaf, length, digest);
    assert_tree("flock-blake3", leaf, 0, 1, length, digest);
    free(leaf);
  }
}

static void blake3_of_abc_is_the_known_digest(void **state) {
  (void)state;
  Text digest = test_unhex("6437b3ac38465133ffb63b75273a8db548c558465d79db03fd359c6cd5bd9d85");
  assert_tree("b64-blake3", "abc", 0, 1, 3, digest.data);
  text_free(&digest);
}

static void sha256_matches_the_published_vectors(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("sha256_cavp.txt"); vectors_next(&vectors);) {
    Text message = test_unhex(vectors.columns[1]);
    Text digest = test_unhex(vectors.columns[2]);
    if (message.length > 0) {
      assert_tree("b64-sha256", message.data, 0, 1, message.length, digest.data);
    }
    text_free(&message);
    text_free(&digest);
  }
}

static void blake3_matches_the_published_vectors(void **state) {
  (void)state;
  static uint8_t message[1 << 17];
  for (size_t i = 0; i < sizeof message; i++) {
    message[i] = (uint8_t)(i % 251);
  }
  for (Vectors vectors = vectors_open("blake3_official.txt"); vectors_next(&vectors);) {
    size_t length = strtoul(vectors.columns[0], NULL, 10);
    assert_true(length <= sizeof message);
    Text expected = test_unhex(vectors.columns[1]);
    uint8_t digest[GFT_DIGEST_BYTES];
    blake3(message, length, digest);
    assert_memory_equal(digest, expected.data, sizeof digest);
    if (length > 0) {
      assert_tree("b64-blake3", message, 0, 1, length, expected.data);
    }
    text_free(&expected);
  }
}

static void trees_match_the_provers(void **state) {
  (void)state;
  for (Vectors vectors = vectors_open("merkle.txt"); vectors_next(&vectors);) {
    uint64_t leaf_count = 1ULL << strtoul(vectors.columns[1], NULL, 10);
    Text leaves = test_unhex(vectors.columns[3]);
    Text tree = test_unhex(vectors.columns[4]);
    assert_int_equal(tree.length, gft_merkle_tree_bytes(leaf_count));
    assert_tree(vectors.columns[0], leaves.data, 0, leaf_count, leaves.length / leaf_count,
                tree.data);
    text_free(&leaves);
    text_free(&tree);
  }
}

static void leaves_may_have_any_alignment(void **state) {
  (void)state;
  uint8_t *bytes = random_bytes(16 + 4 * 80);
  uint8_t tree[7 * GFT_DIGEST_BYTES];
  for (uint64_t offset = 1; offset < 16; offset++) {
    const char *suite = SUITES[offset % COUNT_OF(SUITES)];
    reference_merkle(suite_find(suite), tree, bytes + offset, 4, 80);
    assert_tree(suite, bytes, offset, 4, 80, tree);
  }
  free(bytes);
}

static void every_axis_value_gives_the_same_tree(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(SUITES); i++) {
    gft_plan_options options = {.suite = SUITES[i], .leaf_bytes = 64, .size = 1024};
    if (test_on_gpu() || strncmp(SUITES[i], "flock", strlen("flock")) == 0) {
      assert_covering_variants_right("merkle", options, NULL, 1);
    } else {
      assert_variant_right("merkle", options, NULL);
    }
  }
}

static void a_tall_tree_takes_several_launches(void **state) {
  (void)state;
  gft_plan_options options = {
      .suite = "flock-blake3", .leaf_bytes = 16, .size = test_on_gpu() ? 1 << 22 : 1 << 15};
  gft_plan *plan = test_plan("merkle", options);
  ASSERT_OK(verify_plan(plan, 1, &test_error));
  gft_plan_free(plan);
}

/* Opens more positions than one launch takes, so some of them repeatedly. */
static void assert_openings(const char *suite, uint64_t leaf_count, uint64_t leaf_bytes) {
  uint64_t positions[OPENINGS_PER_LAUNCH + 3];
  for (size_t i = 0; i < COUNT_OF(positions); i++) {
    positions[i] = (7 * i + i / OPENINGS_PER_LAUNCH) % leaf_count;
  }
  gft_plan *plan = merkle_plan(suite, leaf_bytes);
  uint64_t opening_bytes = gft_merkle_opening_bytes(plan, leaf_count);
  uint64_t all_bytes = COUNT_OF(positions) * opening_bytes;
  assert_int_equal(opening_bytes, leaf_bytes + 32ULL * floor_log2(leaf_count));
  uint8_t *data = random_bytes(leaf_count * leaf_bytes);
  uint8_t *flat = random_bytes(gft_merkle_tree_bytes(leaf_count));
  uint8_t *opened = random_bytes(all_bytes);
  reference_merkle(suite_find(suite), flat, data, leaf_count, leaf_bytes);
  const uint8_t *root = flat + gft_merkle_tree_bytes(leaf_count) - GFT_DIGEST_BYTES;
  void *leaves = test_upload(data, leaf_count * leaf_bytes);
  void *tree = test_upload(flat, gft_merkle_tree_bytes(leaf_count));
  void *openings = test_upload(NULL, all_bytes);
  ASSERT_OK(gft_merkle_open(plan, openings, tree, leaves, leaf_count, positions,
                            COUNT_OF(positions), NULL, &test_error));
  ASSERT_OK(gft_download(test_context(), opened, openings, all_bytes, NULL, &test_error));
  for (size_t i = 0; i < COUNT_OF(positions); i++) {
    uint8_t *opening = opened + i * opening_bytes;
    assert_memory_equal(opening, data + positions[i] * leaf_bytes, leaf_bytes);
    ASSERT_OK(gft_merkle_verify(plan, root, opening, leaf_count, positions[i], &test_error));
    opening[i % opening_bytes] ^= 1;
    ASSERT_REFUSED(gft_merkle_verify(plan, root, opening, leaf_count, positions[i], &test_error),
                   GFT_ERROR_VERIFICATION, "does not lead to this root");
  }
  test_release(openings);
  test_release(tree);
  test_release(leaves);
  free(opened);
  free(flat);
  free(data);
  gft_plan_free(plan);
}

static void openings_verify_until_a_bit_changes(void **state) {
  (void)state;
  assert_openings("flock-sha256", 64, 37);
  assert_openings("b64-blake3", 32, 160);
  assert_openings("b64-sha256", 1, 16);
}

static void assert_plan_refused(const char *suite, uint64_t leaf_bytes, const char *part) {
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.suite = suite;
  options.leaf_bytes = leaf_bytes;
  gft_plan *plan = NULL;
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "merkle", &options, &test_error),
                 GFT_ERROR_ARGUMENT, part);
}

static void bad_input_is_refused(void **state) {
  (void)state;
  assert_plan_refused("sha3", 16, "no suite 'sha3': choose flock-sha256, b64-sha256");
  assert_plan_refused(NULL, 16, "needs the option suite");
  assert_plan_refused("b64-blake3", 0, "leaf_bytes (the length of a leaf: from 1");
  gft_plan *plan = merkle_plan("b64-blake3", 16);
  char *memory = test_upload(NULL, 1024);
  ASSERT_REFUSED(gft_merkle(plan, memory, memory, 3, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "a power of two of leaves, not 3");
  ASSERT_REFUSED(gft_merkle(plan, memory, memory, 0, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "a power of two of leaves, not 0");
  ASSERT_REFUSED(gft_merkle(plan, memory + 8, memory, 4, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "aligned to 16");
  ASSERT_REFUSED(gft_merkle(plan, memory + 48, memory, 4, NULL, &test_error), GFT_ERROR_ARGUMENT,
                 "tree overlaps leaves");
  ASSERT_OK(gft_merkle(plan, memory + 64, memory, 4, NULL, &test_error));
  const uint64_t positions[] = {3, 4};
  ASSERT_REFUSED(
      gft_merkle_open(plan, memory + 287, memory + 64, memory, 4, positions, 1, NULL, &test_error),
      GFT_ERROR_ARGUMENT, "the openings overlap");
  ASSERT_REFUSED(
      gft_merkle_open(plan, memory + 63, memory + 512, memory, 4, positions, 1, NULL, &test_error),
      GFT_ERROR_ARGUMENT, "the openings overlap");
  ASSERT_OK(
      gft_merkle_open(plan, memory + 288, memory + 64, memory, 4, positions, 1, NULL, &test_error));
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  ASSERT_REFUSED(gft_merkle_open(plan, memory, memory, memory, 4, positions, 2, NULL, &test_error),
                 GFT_ERROR_ARGUMENT, "position 4 is out of range: the leaves are numbered 0 to 3");
  test_release(memory);
  gft_plan_free(plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sha256_matches_openssl_at_every_padding_boundary),
      cmocka_unit_test(blake3_matches_the_reference_at_every_block_and_chunk_boundary),
      cmocka_unit_test(blake3_of_abc_is_the_known_digest),
      cmocka_unit_test(sha256_matches_the_published_vectors),
      cmocka_unit_test(blake3_matches_the_published_vectors),
      cmocka_unit_test(trees_match_the_provers),
      cmocka_unit_test(leaves_may_have_any_alignment),
      cmocka_unit_test(every_axis_value_gives_the_same_tree),
      cmocka_unit_test(a_tall_tree_takes_several_launches),
      cmocka_unit_test(openings_verify_until_a_bit_changes),
      cmocka_unit_test(bad_input_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
