#include "tests/support/circuits.h"
#include "tests/support/command.h"
#include "tests/support/plans.h"

#include <stdlib.h>

#define GATES(array, log) .gates = (array), .gates_bytes = sizeof(array), .log_wires = (log)

static const gft_gate ADDER[] = {
    {GFT_GATE_INPUT, 0, 0, 0}, {GFT_GATE_INPUT, 0, 0, 32}, {GFT_GATE_ADD, 0, 1, 64}};

/* Every kind, with wires out of order, across words and runs, at the very end, and with gaps. */
static const gft_gate AWKWARD[] = {
    {GFT_GATE_INPUT, 0, 0, 2030}, {GFT_GATE_PIN, 0, 0, 8191}, {GFT_GATE_CONSTANT, 0x80000001, 0, 0},
    {GFT_GATE_INPUT, 0, 0, 250},  {GFT_GATE_ADD, 0, 2, 2062}, {GFT_GATE_SHIFT, 4, 3, 31},
    {GFT_GATE_SHIFT, 5, 0, 0},    {GFT_GATE_XOR, 6, 1, 0},    {GFT_GATE_ADD, 7, 4, 8160},
    {GFT_GATE_AND, 8, 3, 217},    {GFT_GATE_PIN, 0, 0, 249},  {GFT_GATE_ADD, 9, 9, 1},
    {GFT_GATE_INPUT, 0, 0, 1998},
};

static void every_axis_value_matches_the_reference(void **state) {
  (void)state;
  assert_covering_variants_right("witness", (gft_plan_options){GATES(AWKWARD, 13)}, NULL, 1);
  assert_covering_variants_right(
      "witness", (gft_plan_options){GATES(AWKWARD, 13), .layout = "batch"}, NULL, 1);
  assert_variant_right("witness", (gft_plan_options){GATES(ADDER, 7)}, NULL);
  assert_variant_right(
      "witness",
      (gft_plan_options){.gates = &AWKWARD[2], .gates_bytes = sizeof(gft_gate), .log_wires = 8},
      NULL);
}

static void assert_tables_are_flocks(const DrawnRow *row, const char *const *digests) {
  const FlockCircuit *circuit = &row->circuit;
  gft_plan *plan = test_plan(
      "witness", (gft_plan_options){.gates = circuit->gates,
                                    .gates_bytes = circuit->gate_count * sizeof(gft_gate),
                                    .log_wires = circuit->log_wires,
                                    .layout = row->layout == FLOCK_LAYOUT_ROW ? "row" : "batch"});
  size_t bytes = (size_t)1 << row->log_bits >> 3;
  uint8_t *tables = test_upload(NULL, 3 * bytes);
  void *inputs = test_upload(row->inputs.data, row->inputs.bytes);
  ASSERT_OK(gft_witness(plan, tables, tables + bytes, tables + 2 * bytes, inputs,
                        row->inputs.bytes / 4, 8 * bytes >> circuit->log_wires, NULL, &test_error));
  uint8_t *table = malloc(bytes);
  for (size_t i = 0; i < 3; i++) {
    ASSERT_OK(gft_download(test_context(), table, tables + i * bytes, bytes, NULL, &test_error));
    assert_sha256_is(digests[i], table, bytes);
  }
  free(table);
  test_release(tables);
  test_release(inputs);
  gft_plan_free(plan);
}

static void the_hashes_have_flocks_tables(void **state) {
  (void)state;
  for (Vectors rows = vectors_open(FLOCK_FOLDER "flock_circuits.txt"); vectors_next(&rows);) {
    DrawnRow row = drawn_row(&rows);
    if (row.circuit.gates != NULL) {
      assert_tables_are_flocks(&row, &rows.columns[10]);
    }
    drawn_row_free(&row);
  }
}

static gft_status plan_gates(const gft_gate *gates, uint64_t bytes) {
  gft_plan_options options = GFT_PLAN_OPTIONS;
  options.gates = gates;
  options.gates_bytes = bytes;
  options.log_wires = 7;
  gft_plan *plan = NULL;
  return gft_plan_create(&plan, test_context(), "witness", &options, &test_error);
}

static void bad_gates_are_refused(void **state) {
  (void)state;
  static const struct {
    gft_gate second;
    const char *cause;
  } FAULTS[] = {
      {{7, 0, 0, 0}, "its kind"},
      {{GFT_GATE_XOR, 0, 1, 0}, "earlier gates"},
      {{GFT_GATE_ADD, UINT32_MAX, 0, 32}, "earlier gates"},
      {{GFT_GATE_XOR, 0, 0, 1}, "must be zero"},
      {{GFT_GATE_INPUT, 1, 0, 32}, "must be zero"},
      {{GFT_GATE_CONSTANT, 1, 1, 0}, "must be zero"},
      {{GFT_GATE_SHIFT, 0, 0, 32}, "below 32"},
      {{GFT_GATE_AND, 0, 0, 97}, "end of the block"},
      {{GFT_GATE_PIN, 0, 0, UINT32_MAX}, "end of the block"},
      {{GFT_GATE_PIN, 0, 0, 31}, "gate 1, {6, 0, 0, 31}, is invalid: an earlier gate has made"},
  };
  for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
    const gft_gate gates[] = {ADDER[0], FAULTS[i].second};
    ASSERT_REFUSED(plan_gates(gates, sizeof gates), GFT_ERROR_ARGUMENT, FAULTS[i].cause);
  }
  ASSERT_REFUSED(plan_gates(ADDER, 17), GFT_ERROR_ARGUMENT, "16 raw bytes each");
  ASSERT_REFUSED(plan_gates(ADDER, 0), GFT_ERROR_ARGUMENT, "16 raw bytes each");
  ASSERT_REFUSED(plan_gates(NULL, 0), GFT_ERROR_ARGUMENT, "needs the option gates");
}

static void the_command_writes_z_a_and_b(void **state) {
  (void)state;
  const char *gates = test_file("adder.gates", ADDER, sizeof ADDER);
  const uint32_t words[] = {3, 1, 5};
  const char *inputs = test_file("inputs", words, sizeof words);
  /* In 3 + 1 the carries are 6. The second block lacks its last word, and so adds 5 and 0. */
  const uint32_t tables[3][8] = {
      {3, 1, 5, 0, 5, 0, 0, 0}, {3, 1, 3 ^ 6, 0, 5, 0, 5, 0}, {~0U, ~0U, 1 ^ 6, 0, ~0U, ~0U, 0, 0}};
#define RUN_ADDER(blocks)                                                                          \
  GFTUNE("run", "witness", "--device", test_device_name(), "--gates", gates, "--log-wires", "7",   \
         "--size", blocks, inputs)
  CommandResult result = assert_exit(RUN_ADDER("2"), 0);
  assert_int_equal(result.out_length, sizeof tables);
  assert_memory_equal(result.out, tables, sizeof tables);
  assert_command_fails(RUN_ADDER("1"), 2, "ask for more blocks");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_axis_value_matches_the_reference),
      cmocka_unit_test(the_hashes_have_flocks_tables),
      cmocka_unit_test(bad_gates_are_refused),
      cmocka_unit_test(the_command_writes_z_a_and_b),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
