#include "base/numbers.h"
#include "base/random.h"
#include "base/sha256.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
  BYTES = 16,
  LEAVES = 16,
  MOST_QUERIES = 300
};

static uint8_t *pinned(uint64_t bytes) {
  void *memory = NULL;
  ASSERT_OK(gft_alloc_pinned(test_context(), &memory, bytes, &test_error));
  return memory;
}

static void each_opening_leads_to_its_digest_of_the_cap(void **state) {
  (void)state;
  gft_plan *plan = test_plan("merkle", (gft_plan_options){.suite = "b64-sha256", .leaf_bytes = 5});
  uint8_t *leaves = pinned(5 * (uint64_t)LEAVES);
  uint8_t *tree = pinned(gft_merkle_tree_bytes(LEAVES));
  uint8_t *proof = pinned(1 << 16);
  uint64_t positions[MOST_QUERIES];
  for (uint64_t i = 0; i < MOST_QUERIES; i++) {
    positions[i] = 7 * i % LEAVES;
  }
  random_fill(&(Random){1}, leaves, 5 * (size_t)LEAVES);
  ASSERT_OK(gft_merkle(plan, tree, leaves, LEAVES, NULL, &test_error));
  for (uint64_t log_cap = 0; log_cap <= 4; log_cap += 2) {
    memset(proof, 0x5a, 1 << 16);
    ASSERT_OK(gft_merkle_open_capped(plan, proof, tree, leaves, LEAVES, log_cap, positions,
                                     MOST_QUERIES, NULL, &test_error));
    ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
    uint64_t under = LEAVES >> log_cap;
    for (uint64_t i = 0; i < MOST_QUERIES; i++) {
      ASSERT_OK(gft_merkle_verify(plan, proof + positions[i] / under * GFT_DIGEST_BYTES,
                                  proof + gft_merkle_capped_bytes(plan, LEAVES, log_cap, i), under,
                                  positions[i] % under, &test_error));
    }
    assert_int_equal(proof[gft_merkle_capped_bytes(plan, LEAVES, log_cap, MOST_QUERIES)], 0x5a);
  }
  assert_int_equal(gft_merkle_capped_bytes(plan, LEAVES, 5, 1), 0);
  ASSERT_REFUSED(
      gft_merkle_open_capped(plan, proof, tree, leaves, LEAVES, 5, positions, 1, NULL, &test_error),
      GFT_ERROR_ARGUMENT, "the cap's log is at most 4");
  ASSERT_REFUSED(
      gft_merkle_open_capped(plan, tree, tree, leaves, LEAVES, 1, NULL, 0, NULL, &test_error),
      GFT_ERROR_ARGUMENT, "overlap");
  gft_free_pinned(test_context(), leaves);
  gft_free_pinned(test_context(), tree);
  gft_free_pinned(test_context(), proof);
  gft_plan_free(plan);
}

/* With one oracle and no arities, a row opens one tree. */
static void check_row(const char *const *columns, uint64_t log_lanes) {
  uint64_t log_dim = strtoul(columns[1], NULL, 10);
  uint64_t log_inv_rate = strtoul(columns[2], NULL, 10);
  uint64_t queries = strtoul(columns[5], NULL, 10);
  uint64_t size = 1ULL << (log_dim + log_lanes);
  uint64_t leaf_count = 1ULL << (log_dim + log_inv_rate);
  gft_plan *plan = test_plan("commit", (gft_plan_options){.suite = columns[0],
                                                          .preset = "binius64",
                                                          .size = size,
                                                          .lanes = 1ULL << log_lanes,
                                                          .log_inv_rate = log_inv_rate});
  Random random = {strtoul(columns[6], NULL, 10)};
  uint8_t *memory[] = {pinned(size * BYTES), pinned(size * BYTES << log_inv_rate),
                       pinned(gft_merkle_tree_bytes(leaf_count)),
                       pinned(strtoul(columns[9], NULL, 10))};
  random_fill(&random, memory[0], size * BYTES);
  for (uint64_t word = 0; word < 2 * (log_dim + log_lanes); word++) { /* the challenges */
    random_next(&random);
  }
  uint32_t drawn[MOST_QUERIES];
  uint64_t positions[MOST_QUERIES];
  random_fill(&random, drawn, sizeof drawn);
  for (uint64_t i = 0; i < MOST_QUERIES; i++) {
    positions[i] = drawn[i] % leaf_count;
  }
  uint64_t log_cap = min_u64(ceiling_log2(queries), log_dim + log_inv_rate);
  ASSERT_OK(gft_commit(plan, memory[1], memory[2], memory[0], NULL, &test_error));
  ASSERT_OK(gft_merkle_open_capped(plan, memory[3], memory[2], memory[1], leaf_count, log_cap,
                                   positions, queries, NULL, &test_error));
  ASSERT_OK(gft_synchronize(test_context(), NULL, &test_error));
  uint64_t bytes = gft_merkle_capped_bytes(plan, leaf_count, log_cap, queries);
  assert_int_equal(bytes, strtoul(columns[9], NULL, 10));
  assert_string_equal(sha256_digest(memory[3], bytes).hex, columns[10]);
  for (size_t i = 0; i < COUNT_OF(memory); i++) {
    gft_free_pinned(test_context(), memory[i]);
  }
  gft_plan_free(plan);
}

static void openings_match_binius64(void **state) {
  (void)state;
  int checked = 0;
  Vectors rows = vectors_open("../binius64/vectors/binius64_fri_commit.txt");
  while (vectors_next(&rows)) {
    const char *oracles = rows.columns[3];
    if (strlen(oracles) == 5 && strncmp(oracles, "0/0/", 4) == 0 && *rows.columns[4] == '-') {
      check_row(rows.columns, strtoul(oracles + 4, NULL, 10));
      checked++;
    }
  }
  assert_true(checked >= 2);
}

static void the_command_writes_the_cap_first(void **state) {
  (void)state;
#define MERKLE(...)                                                                                \
  GFTUNE("run", "merkle", "--device", test_device_name(), "--suite", "b64-sha256", "--leaf-bytes", \
         "2", __VA_ARGS__)
  const char *leaves = test_file("leaves", "aabbccdd", 8);
  uint8_t tree[7][GFT_DIGEST_BYTES];
  memcpy(tree, assert_exit(MERKLE(leaves), 0).out, sizeof tree);
  CommandResult result = assert_exit(MERKLE("--open", "2", "--log-cap", "1", leaves), 0);
  assert_int_equal(result.out_length, 98);
  assert_memory_equal(result.out, tree[4], 64);
  assert_memory_equal(result.out + 64, "cc", 2);
  assert_memory_equal(result.out + 66, tree[3], 32);
  assert_command_fails(MERKLE("--open", "2", "--log-cap", "99", leaves), 2, "at most 2");
  assert_command_fails(MERKLE("--log-cap", "1", leaves), 2, "give --open too");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_opening_leads_to_its_digest_of_the_cap),
      cmocka_unit_test(openings_match_binius64),
      cmocka_unit_test(the_command_writes_the_cap_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
