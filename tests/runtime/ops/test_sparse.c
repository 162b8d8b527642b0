#include "base/random.h"
#include "runtime/ops/circuit/network.h"
#include "runtime/ops/circuit/schedule.h"
#include "tests/support/circuits.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"

#include <stdlib.h>

/* in[0] + in[1] + in[2], and in[0] + in[1]. */
static const uint64_t STARTS[] = {0, 2, 4, 5};
static const uint32_t TERMS[] = {0, 1, 3, 2, 3};

/* The network's outputs from the device, for free(). */
static void *sum_on_device(const gft_network *network, uint64_t row_bytes, const void *in,
                           const char *pins) {
  gft_plan_options options = {.field = "gf8", .variant = pins};
  gft_sparse_options(&options, network, row_bytes);
  gft_plan *plan = test_plan("sparse", options);
  gft_launch launch = test_launch(plan, options.size);
  size_t out_bytes = network->outputs * row_bytes;
  void *inputs = test_upload(in, options.size);
  void *outputs = test_upload(NULL, out_bytes);
  void *out = malloc(out_bytes);
  ASSERT_OK(gft_sparse(plan, outputs, inputs, &launch, &test_error));
  ASSERT_OK(gft_download(test_context(), out, outputs, out_bytes, NULL, &test_error));
  test_release(inputs);
  test_release(outputs);
  test_release(launch.scratch);
  gft_plan_free(plan);
  return out;
}

static void assert_matches_reference(const gft_network *network, uint64_t row_bytes,
                                     const char *pins) {
  uint8_t *in = malloc(network->inputs * row_bytes);
  uint8_t *expected = malloc(network->outputs * row_bytes);
  random_fill(&(Random){1}, in, network->inputs * row_bytes);
  ASSERT_OK(reference_sparse(network, row_bytes, expected, in, &test_error));
  void *out = sum_on_device(network, row_bytes, in, pins);
  assert_memory_equal(out, expected, network->outputs * row_bytes);
  free(in);
  free(expected);
  free(out);
}

static void every_axis_value_and_column_matches_the_reference(void **state) {
  (void)state;
  assert_covering_variants_right("sparse", (gft_plan_options){.size = 64, .preset = "chains"}, NULL,
                                 1);
  static const char *const FIELDS[] = {"gf8", "gf16", "gf32", "gf64", "x^163+x^7+x^6+x^3+1"};
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    assert_variant_right(
        "sparse", (gft_plan_options){.field = FIELDS[i], .size = 64, .preset = "chains"}, NULL);
  }
}

/* Few inputs make terms cancel. Some nodes are empty or long, and outputs are terms too. */
static void tangled_networks_match_the_reference(void **state) {
  (void)state;
  enum {
    NODES = 60,
    LONGEST = 80
  };
  static const char *const PINS[] = {"fan_in=3", "fan_in=7", "fan_in=31,narrow=0"};
  Random random = {7};
  for (size_t trial = 0; trial < 30; trial++) {
    uint64_t starts[NODES + 1] = {0};
    uint32_t terms[NODES * LONGEST];
    gft_network network = {1 + trial, NODES, 1 + random_next(&random) % NODES, starts, terms};
    for (size_t node = 0; node < NODES; node++) {
      starts[node + 1] = starts[node] + random_next(&random) % (node % 8 == 7 ? LONGEST : 4);
      for (uint64_t i = starts[node]; i < starts[node + 1]; i++) {
        terms[i] = (uint32_t)(random_next(&random) % (network.inputs + node));
      }
    }
    assert_matches_reference(&network, 16, PINS[trial % COUNT_OF(PINS)]);
  }
  assert_matches_reference(&(gft_network){2, 3, 3, (uint64_t[4]){0}, NULL}, 16, NULL);
}

static void long_rows_are_summed_a_part_at_a_time(void **state) {
  (void)state;
  FlockCircuit circuit;
  ASSERT_OK(flock_circuit_named(&circuit, "blake3", NULL, &test_error));
  assert_matches_reference(&circuit.forward, 5 * 16, "fan_in=15,scratch=1");
  flock_circuit_free(&circuit);
}

static void the_sums_are_flocks(void **state) {
  (void)state;
  for (Vectors rows = vectors_open(FLOCK_FOLDER "flock_sparse.txt"); vectors_next(&rows);) {
    FlockCircuit circuit;
    void *weights = drawn_weights(&circuit, &rows);
    void *sums = sum_on_device(&circuit.transposed, 16, weights, NULL);
    assert_sha256_is(rows.columns[5], sums, 16 * circuit.transposed.outputs);
    free(sums);
    free(weights);
    flock_circuit_free(&circuit);
  }
}

static uint32_t count_levels(const gft_network *network) {
  Schedule schedule;
  ASSERT_OK(schedule_network(&schedule, network, 15, &test_error));
  free(schedule.records);
  free(schedule.starts);
  return schedule.levels;
}

static void chains_and_long_rows_take_few_levels(void **state) {
  (void)state;
  FlockCircuit circuit;
  ASSERT_OK(flock_circuit_named(&circuit, "blake3", NULL, &test_error));
  assert_in_range(count_levels(&circuit.transposed), 1, 21);
  flock_circuit_free(&circuit);
  static const uint32_t ZEROS[15 * 15 * 15];
  assert_int_equal(count_levels(&(gft_network){1, 1, 1, (uint64_t[]){0, COUNT_OF(ZEROS)}, ZEROS}),
                   3);
}

static void bad_networks_are_refused(void **state) {
  (void)state;
  gft_plan *plan = NULL;
  gft_plan_options options;
#define ASSERT_NETWORK_REFUSED(change, part)                                                       \
  options = GFT_PLAN_OPTIONS;                                                                      \
  gft_sparse_options(&options, &(gft_network){3, 3, 2, STARTS, TERMS}, 1);                         \
  change;                                                                                          \
  ASSERT_REFUSED(gft_plan_create(&plan, test_context(), "sparse", &options, &test_error),          \
                 GFT_ERROR_ARGUMENT, part)
  ASSERT_NETWORK_REFUSED(options.size = 2, "node 1 has the term 3");
  ASSERT_NETWORK_REFUSED(options.lanes = 2, "rows of 2 lanes");
  ASSERT_NETWORK_REFUSED(options.outputs = 4, "3 nodes cannot have 4");
  ASSERT_NETWORK_REFUSED(options.starts = NULL, "needs the options starts and terms");
  ASSERT_NETWORK_REFUSED(options.starts_bytes = 0, "raw 64-bit numbers");
  ASSERT_NETWORK_REFUSED(options.starts_bytes = 24, "start 2 is 4");
  ASSERT_NETWORK_REFUSED(options.starts = ((uint64_t[]){0, 4, 2, 5}), "start 2 is 2");
  ASSERT_NETWORK_REFUSED(options.starts = ((uint64_t[]){1, 2, 4, 5}), "start 0 is 1");
  ASSERT_NETWORK_REFUSED(options.terms = NULL, "the number of terms, 0");
  ASSERT_NETWORK_REFUSED(options.terms_bytes = 19, "raw 32-bit numbers");
}

static void the_command_sums_a_file(void **state) {
  (void)state;
  CommandResult result =
      GFTUNE("run", "sparse", "--device", test_device_name(), "--field", "gf8", "--lanes", "2",
             "--starts", test_file("starts", STARTS, sizeof STARTS), "--terms",
             test_file("terms", TERMS, sizeof TERMS), "--outputs", "2",
             test_file("in", "\1\20\2\40\4\100", 6));
  assert_string_equal(assert_exit(result, 0).out, "\7\160\3\60");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_axis_value_and_column_matches_the_reference),
      cmocka_unit_test(tangled_networks_match_the_reference),
      cmocka_unit_test(long_rows_are_summed_a_part_at_a_time),
      cmocka_unit_test(the_sums_are_flocks),
      cmocka_unit_test(chains_and_long_rows_take_few_levels),
      cmocka_unit_test(bad_networks_are_refused),
      cmocka_unit_test(the_command_sums_a_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
