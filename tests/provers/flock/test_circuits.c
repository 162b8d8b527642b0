/* flock's circuits on the CPU. The hash circuits' witnesses are in the tests of `witness`. */
#include "base/random.h"
#include "provers/flock/circuits/hasher.h"
#include "provers/flock/element.h"
#include "runtime/ops/merkle/blake3.h"
#include "tests/support/circuits.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  WIRES = 128,
  ROWS = 2 * WIRES
};

static FlockCircuit named(const char *name) {
  FlockCircuit circuit;
  ASSERT_OK(flock_circuit_named(&circuit, name, &(uint64_t){1}, &test_error));
  return circuit;
}

static void assert_same_statement(const FlockCircuit *a, const FlockCircuit *b) {
  uint8_t digests[2][32];
  ASSERT_OK(flock_statement_digest(digests[0], a, 22, FLOCK_LAYOUT_ROW, &test_error));
  ASSERT_OK(flock_statement_digest(digests[1], b, 22, FLOCK_LAYOUT_ROW, &test_error));
  assert_memory_equal(digests[0], digests[1], 32);
  assert_int_equal(a->used_wires, b->used_wires);
}

static void the_hasher_is_blake3_at_every_boundary(void **state) {
  (void)state;
  static uint8_t message[17 * 1024 + 1];
  random_fill(&(Random){1}, message, sizeof message);
  for (size_t length = 0; length <= sizeof message; length += length % 512 == 1 ? 510 : 1) {
    Hasher hasher = {0};
    uint8_t digests[2][32];
    hasher_append(&hasher, message, length / 3);
    hasher_append(&hasher, message + length / 3, length - length / 3);
    hasher_finish(&hasher, digests[0]);
    blake3(message, length, digests[1]);
    assert_memory_equal(digests[0], digests[1], 32);
  }
}

static void the_hashes_use_the_wires_that_flock_does(void **state) {
  (void)state;
  static const struct {
    const char *name;
    uint32_t used;
    uint32_t pin;
  } FACTS[] = {{"blake3", 15409, 512},
               {"sha256", 31401, 31400},
               {"keccak", 42560, 4096},
               {"keccak3", 127552, 12288}};
  for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
    FlockCircuit circuit = named(FACTS[i].name);
    assert_int_equal(circuit.used_wires, FACTS[i].used);
    assert_int_equal(circuit.pin, FACTS[i].pin);
    flock_circuit_free(&circuit);
  }
}

static void digests_and_random_witnesses_are_flocks(void **state) {
  (void)state;
  for (Vectors rows = vectors_open(FLOCK_FOLDER "flock_circuits.txt"); vectors_next(&rows);) {
    DrawnRow row = drawn_row(&rows);
    uint8_t digest[32];
    ASSERT_OK(flock_statement_digest(digest, &row.circuit, row.log_bits, row.layout, &test_error));
    Text expected = test_unhex(rows.columns[9]);
    assert_memory_equal(digest, expected.data, sizeof digest);
    if (row.circuit.random) {
      assert_sha256_is(rows.columns[10], row.inputs.data, row.inputs.bytes);
    }
    text_free(&expected);
    drawn_row_free(&row);
  }
}

static void transposed_networks_give_flocks_sums(void **state) {
  (void)state;
  for (Vectors rows = vectors_open(FLOCK_FOLDER "flock_sparse.txt"); vectors_next(&rows);) {
    FlockCircuit circuit;
    Gf128 *weights = drawn_weights(&circuit, &rows);
    ASSERT_OK(flock_network_apply(&circuit.transposed, weights, weights, &test_error));
    assert_sha256_is(rows.columns[5], weights, circuit.forward.inputs * sizeof *weights);
    free(weights);
    flock_circuit_free(&circuit);
  }
}

/* A pipe from one of flock's compressed files, and a path that opens it. Skips the test without. */
static FILE *unpack(const char *name, char path[32]) {
  char command[256];
  snprintf(command, sizeof command,
           "xz -dc \"${GFTUNE_VECTORS:-../shared/vectors}/" FLOCK_FOLDER "%s\"", name);
  Vectors present = vectors_open(FLOCK_FOLDER "flock_circuits.txt");
  text_free(&present.text);
  FILE *pipe = popen(command, "r"); // NOLINT(cert-env33-c): the command is this file's own
  assert_non_null(pipe);
  snprintf(path, 32, "/dev/fd/%d", fileno(pipe));
  return pipe;
}

static void flocks_files_hold_the_named_circuits(void **state) {
  (void)state;
  static const char *const NAMES[][2] = {{"blake3", "flock_blake3.r1cs.xz"},
                                         {"sha256", "flock_sha256.r1cs.xz"}};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    char path[32];
    FILE *pipe = unpack(NAMES[i][1], path);
    FlockCircuit built = named(NAMES[i][0]);
    FlockCircuit read;
    ASSERT_OK(flock_circuit_read(&read, path, built.pin, &test_error));
    assert_same_statement(&built, &read);
    pclose(pipe);
    flock_circuit_free(&built);
    flock_circuit_free(&read);
  }
}

static void flocks_witness_keeps_the_forward_network(void **state) {
  (void)state;
  char path[32];
  FILE *pipe = unpack("flock_blake3_m22.witness.xz", path);
  FlockCircuit circuit = named("blake3");
  FlockInputs z;
  ASSERT_OK(flock_inputs_read(&z, &(FlockCircuit){.log_wires = 14}, 22, path, &test_error));
  size_t wires = circuit.forward.inputs;
  Gf128 *tables = calloc(3 * wires, sizeof *tables); /* z, a and b of 128 blocks, a bit for each */
  for (size_t wire = 0; wire < wires; wire += ELEMENT_BITS) {
    for (size_t block = 0; block < ELEMENT_BITS; block++) {
      tables[wire + block] = ((const Gf128 *)z.data)[(block * wires + wire) / ELEMENT_BITS];
    }
    gf_transpose(tables + wire, tables + wire);
  }
  ASSERT_OK(flock_network_apply(&circuit.forward, tables + wires, tables, &test_error));
  for (const Gf128 *wire = tables; wire < tables + wires; wire++) {
    assert_int_equal(wire->low, wire[wires].low & wire[2 * wires].low);
    assert_int_equal(wire->high, wire[wires].high & wire[2 * wires].high);
  }
  pclose(pipe);
  free(tables);
  free(z.data);
  flock_circuit_free(&circuit);
}

static void matrices_in_memory_are_copied_or_refused(void **state) {
  (void)state;
  FlockCircuit drawn = named("random:7:100:1");
  FlockCircuit copy;
  ASSERT_OK(flock_circuit_from_matrices(&copy, &drawn.forward, drawn.pin, &test_error));
  assert_same_statement(&drawn, &copy);
  flock_circuit_free(&copy);

#define ASSERT_MATRICES_REFUSED(pin, part, ...)                                                    \
  ASSERT_REFUSED(                                                                                  \
      flock_circuit_from_matrices(&copy, &(gft_network){__VA_ARGS__}, pin, &test_error),           \
      GFT_ERROR_ARGUMENT, part)
  uint64_t starts[ROWS + 1] = {[ROWS] = 1};
  const uint32_t terms[] = {WIRES, 5};
  ASSERT_MATRICES_REFUSED(0, "2^k wires", 130, 260, 260, starts, terms);
  ASSERT_MATRICES_REFUSED(0, "need 256 nodes", WIRES, ROWS, WIRES, starts, terms);
  ASSERT_MATRICES_REFUSED(0, "need terms", WIRES, ROWS, ROWS, starts, NULL);
  ASSERT_MATRICES_REFUSED(0, "column 128", WIRES, ROWS, ROWS, starts, terms);
  ASSERT_MATRICES_REFUSED(WIRES, "the pin is wire 128", WIRES, ROWS, ROWS, starts, terms + 1);
  starts[1] = 1;
  ASSERT_MATRICES_REFUSED(0, "start 2 is 0", WIRES, ROWS, ROWS, starts, terms);
  starts[1] = UINT64_MAX;
  ASSERT_MATRICES_REFUSED(0, "must rise to at most", WIRES, ROWS, ROWS, starts, terms);
  flock_circuit_free(&drawn);
}

static gft_status read_numbers(FlockCircuit *circuit, const uint16_t *numbers, size_t bytes) {
  return flock_circuit_read(circuit, test_file("own.r1cs", numbers, bytes), FLOCK_NO_PIN,
                            &test_error);
}

static void a_file_of_matrices_is_read_or_refused(void **state) {
  (void)state;
  /* Row 0 is {3, 7}. Row 1 copies it, and flips 3, 5, 9 and 9 again. The other rows are empty. */
  uint16_t numbers[1 + 2 * ROWS + 6 + 1] = {7, 0, 2, 3, 4, 1, 4, 3, 2, 4, 0};
  size_t bytes = sizeof numbers - 2;
  FlockCircuit circuit;
  ASSERT_OK(read_numbers(&circuit, numbers, bytes));
  assert_int_equal(circuit.forward.starts[ROWS], 4);
  assert_memory_equal(circuit.forward.terms, ((uint32_t[]){3, 7, 5, 7}), 4 * sizeof(uint32_t));
  assert_int_equal(circuit.used_wires, 2);
  flock_circuit_free(&circuit);

  ASSERT_REFUSED(read_numbers(&circuit, numbers, 0), GFT_ERROR_ARGUMENT, "ends after 0 rows");
  ASSERT_REFUSED(read_numbers(&circuit, numbers, bytes - 1), GFT_ERROR_ARGUMENT, "ends after 255");
  ASSERT_REFUSED(read_numbers(&circuit, numbers, bytes + 1), GFT_ERROR_ARGUMENT, "goes on after");
  numbers[5] = 2;
  ASSERT_REFUSED(read_numbers(&circuit, numbers, bytes), GFT_ERROR_ARGUMENT, "row 1 of A copies");
  numbers[4] = WIRES - 3;
  ASSERT_REFUSED(read_numbers(&circuit, numbers, bytes), GFT_ERROR_ARGUMENT, "past the last wire");
  numbers[0] = 0x37fd; /* how a file of xz's starts */
  ASSERT_REFUSED(read_numbers(&circuit, numbers, bytes), GFT_ERROR_ARGUMENT, "unpack it first");
  ASSERT_REFUSED(flock_circuit_read(&circuit, test_path("none"), 0, &test_error), GFT_ERROR_IO,
                 "No such file");
  ASSERT_REFUSED(flock_circuit_read(&circuit, "/", 0, &test_error), GFT_ERROR_IO, "directory");
}

static void bad_names_and_statements_are_refused(void **state) {
  (void)state;
  static const char *const NAMES[] = {"",
                                      "BLAKE3",
                                      "random",
                                      "random:6:64:0",
                                      "random:7:129:0",
                                      "random:7:3:0",
                                      "random:7:8:2",
                                      "random:7:8:10",
                                      "random:7:-8:0",
                                      "random:23:8:0"};
  FlockCircuit circuit;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    ASSERT_REFUSED(flock_circuit_named(&circuit, NAMES[i], &(uint64_t){0}, &test_error),
                   GFT_ERROR_ARGUMENT, "random:k:U:pinned");
  }
  circuit = named("keccak3");
  ASSERT_REFUSED(flock_circuit_check(&circuit, 19, FLOCK_LAYOUT_ROW, &test_error),
                 GFT_ERROR_ARGUMENT, "from 2^20 bits");
  ASSERT_REFUSED(flock_circuit_check(&circuit, 22, FLOCK_LAYOUT_BATCH, &test_error),
                 GFT_ERROR_ARGUMENT, "only in the row layout");
  FlockInputs inputs;
  ASSERT_REFUSED(
      flock_inputs_draw(&inputs, &circuit, 20, FLOCK_LAYOUT_ROW, 25, &(uint64_t){0}, &test_error),
      GFT_ERROR_ARGUMENT, "at most 24 instances");
  flock_circuit_free(&circuit);
}

static gft_status read_zeros(FlockInputs *inputs, const FlockCircuit *circuit, off_t bytes) {
  const char *path = test_text_file("inputs", "");
  assert_int_equal(truncate(path, bytes), 0);
  return flock_inputs_read(inputs, circuit, 17, path, &test_error);
}

static void a_file_of_inputs_must_fit_the_statement(void **state) {
  (void)state;
  FlockCircuit hash = named("blake3");
  FlockCircuit own = named("random:7:8:0");
  FlockInputs inputs;
  ASSERT_OK(read_zeros(&inputs, &hash, 3 * 112));
  assert_int_equal(inputs.bytes, 3 * 112);
  free(inputs.data);
  ASSERT_REFUSED(read_zeros(&inputs, &hash, 0), GFT_ERROR_ARGUMENT, "one or more inputs");
  ASSERT_REFUSED(read_zeros(&inputs, &hash, 113), GFT_ERROR_ARGUMENT, "112 raw bytes each");
  ASSERT_REFUSED(read_zeros(&inputs, &hash, 9 * 112), GFT_ERROR_ARGUMENT, "more than the 8 inputs");
  ASSERT_REFUSED(read_zeros(&inputs, &own, 100), GFT_ERROR_ARGUMENT, "too short");
  ASSERT_REFUSED(flock_inputs_read(&inputs, &own, 17, "/dev/zero", &test_error), GFT_ERROR_ARGUMENT,
                 "too long");
  flock_circuit_free(&hash);
  flock_circuit_free(&own);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_hasher_is_blake3_at_every_boundary),
      cmocka_unit_test(the_hashes_use_the_wires_that_flock_does),
      cmocka_unit_test(digests_and_random_witnesses_are_flocks),
      cmocka_unit_test(transposed_networks_give_flocks_sums),
      cmocka_unit_test(flocks_files_hold_the_named_circuits),
      cmocka_unit_test(flocks_witness_keeps_the_forward_network),
      cmocka_unit_test(matrices_in_memory_are_copied_or_refused),
      cmocka_unit_test(a_file_of_matrices_is_read_or_refused),
      cmocka_unit_test(bad_names_and_statements_are_refused),
      cmocka_unit_test(a_file_of_inputs_must_fit_the_statement),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
