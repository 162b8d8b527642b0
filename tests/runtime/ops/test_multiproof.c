#include "base/random.h"
#include "base/sha256.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  MOST_POSITIONS = 1024
};

typedef struct Opened {
  uint64_t leaf_count;
  uint64_t leaf_bytes;
  uint64_t positions[MOST_POSITIONS];
  uint64_t count;
  uint8_t *leaves;
  uint8_t *tree;
  uint8_t *proof;
  uint64_t proof_bytes;
} Opened;

static uint8_t *pinned(uint64_t bytes) {
  void *memory = NULL;
  ASSERT_OK(gft_alloc_pinned(test_context(), &memory, bytes, &test_error));
  return memory;
}

/* Draws distinct positions and then the leaves, and opens them on a stream, into pinned memory. */
static void draw_and_open(Opened *opened, uint64_t seed) {
  Random random = {seed};
  bool *drawn = calloc(opened->leaf_count, sizeof *drawn);
  assert_non_null(drawn);
  for (uint64_t count = 0; count < opened->count;) {
    uint64_t position = random_next(&random) % opened->leaf_count;
    count += !drawn[position];
    drawn[position] = true;
  }
  for (uint64_t position = 0, count = 0; count < opened->count; position++) {
    opened->positions[count] = position;
    count += drawn[position];
  }
  free(drawn);
  uint64_t bytes = opened->leaf_count * opened->leaf_bytes;
  opened->leaves = pinned(bytes);
  random_fill(&random, opened->leaves, bytes);

  gft_plan *plan = test_plan(
      "merkle", (gft_plan_options){.suite = "flock-sha256", .leaf_bytes = opened->leaf_bytes});
  opened->tree = pinned(gft_merkle_tree_bytes(opened->leaf_count));
  opened->proof_bytes =
      gft_merkle_multiproof_bytes(plan, opened->leaf_count, opened->positions, opened->count);
  opened->proof = pinned(opened->proof_bytes + 1);
  opened->proof[opened->proof_bytes] = 0x5a;
  gft_launch launch = {0};
  ASSERT_OK(gft_stream_create(test_context(), &launch.stream, &test_error));
  ASSERT_OK(
      gft_merkle(plan, opened->tree, opened->leaves, opened->leaf_count, &launch, &test_error));
  ASSERT_OK(gft_merkle_multiproof(plan, opened->proof, opened->tree, opened->leaves,
                                  opened->leaf_count, opened->positions, opened->count, &launch,
                                  &test_error));
  ASSERT_OK(gft_synchronize(test_context(), launch.stream, &test_error));
  gft_stream_free(test_context(), launch.stream);
  gft_plan_free(plan);

  assert_int_equal(opened->proof[opened->proof_bytes], 0x5a);
  for (uint64_t i = 0; i < opened->count; i++) {
    assert_memory_equal(opened->proof + i * opened->leaf_bytes,
                        opened->leaves + opened->positions[i] * opened->leaf_bytes,
                        opened->leaf_bytes);
  }
}

static void release(const Opened *opened) {
  gft_free_pinned(test_context(), opened->proof);
  gft_free_pinned(test_context(), opened->tree);
  gft_free_pinned(test_context(), opened->leaves);
}

static void multiproofs_match_flock(void **state) {
  (void)state;
  for (Vectors rows = vectors_open("../flock/vectors/flock_multiproof.txt"); vectors_next(&rows);) {
    Opened opened = {.leaf_count = 1ULL << strtoul(rows.columns[0], NULL, 10),
                     .leaf_bytes = 16ULL << strtoul(rows.columns[1], NULL, 10),
                     .count = strtoul(rows.columns[2], NULL, 10)};
    if (!test_on_gpu() && opened.leaf_count > 1 << 14) {
      continue;
    }
    draw_and_open(&opened, strtoul(rows.columns[3], NULL, 10));
    uint64_t start = opened.count * opened.leaf_bytes;
    uint64_t bytes = strtoul(rows.columns[6], NULL, 10) * GFT_DIGEST_BYTES;
    assert_int_equal(opened.proof_bytes, start + bytes);
    assert_string_equal(sha256_digest(opened.proof + start, bytes).hex, rows.columns[7]);
    release(&opened);
  }
}

/* Marks the paths in the flat tree, where node i's parent is leaf_count + i / 2. */
static void assert_digests_by_marking(uint64_t leaf_count, uint64_t leaf_bytes, uint64_t count) {
  Opened opened = {.leaf_count = leaf_count, .leaf_bytes = leaf_bytes, .count = count};
  draw_and_open(&opened, count);
  bool *known = calloc(2 * leaf_count, sizeof *known);
  assert_non_null(known);
  for (uint64_t i = 0; i < count; i++) {
    known[opened.positions[i]] = true;
  }
  uint64_t offset = count * leaf_bytes;
  for (uint64_t node = 0; node < 2 * leaf_count - 2; node++) {
    known[leaf_count + node / 2] |= known[node];
    if (known[node] && !known[node ^ 1]) {
      assert_memory_equal(opened.proof + offset, opened.tree + (node ^ 1) * GFT_DIGEST_BYTES,
                          GFT_DIGEST_BYTES);
      offset += GFT_DIGEST_BYTES;
    }
  }
  assert_int_equal(opened.proof_bytes, offset);
  free(known);
  release(&opened);
}

static void any_number_of_positions_and_length_of_leaf_works(void **state) {
  (void)state;
  assert_digests_by_marking(1, 16, 1);
  assert_digests_by_marking(8, 16, 0);
  assert_digests_by_marking(64, 37, 9);
  assert_digests_by_marking(1024, 16, 257);
  assert_digests_by_marking(2048, 5, 700);
}

static void bad_positions_and_overlaps_are_refused(void **state) {
  (void)state;
  gft_plan *plan =
      test_plan("merkle", (gft_plan_options){.suite = "flock-sha256", .leaf_bytes = 16});
  char *memory = test_upload(NULL, 1024);
  static const uint64_t POSITIONS[][2] = {{2, 1}, {1, 1}, {1, 4}, {0, 1}};
  static const char *const CAUSES[] = {"sort them", "drop any repeats", "out of range", "overlap"};
  for (size_t i = 0; i < COUNT_OF(CAUSES); i++) {
    ASSERT_REFUSED(gft_merkle_multiproof(plan, memory + 287, memory + 64, memory, 4, POSITIONS[i],
                                         2, NULL, &test_error),
                   GFT_ERROR_ARGUMENT, CAUSES[i]);
    assert_int_equal(gft_merkle_multiproof_bytes(plan, 4, POSITIONS[i], 2), i < 3 ? 0 : 64);
  }
  test_release(memory);
  gft_plan_free(plan);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(multiproofs_match_flock),
      cmocka_unit_test(any_number_of_positions_and_length_of_leaf_works),
      cmocka_unit_test(bad_positions_and_overlaps_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
