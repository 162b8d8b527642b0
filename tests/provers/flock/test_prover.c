/* The prover as a library: witnesses that the caller made, sound or not, and proof after proof. */
#include "runtime/core/context.h"
#include "tests/support/flock.h"
#include "tests/support/plans.h"

#include <stdlib.h>

enum {
  LOG_BITS = 22,
  TABLE_BYTES = 1 << (LOG_BITS - 3)
};

typedef struct Fixture {
  gft_flock_statement *statement;
  gft_flock_prover *prover;
  uint8_t *proof;
  uint64_t bytes;
} Fixture;

static gft_flock_statement *blake3_statement(uint64_t log_bits, const char *layout,
                                             const char *profile) {
  gft_flock_statement_options options = GFT_FLOCK_STATEMENT_OPTIONS;
  options.circuit = "blake3";
  options.log_bits = log_bits;
  options.layout = layout;
  options.profile = profile;
  gft_flock_statement *statement = NULL;
  ASSERT_OK(gft_flock_statement_create(&statement, &options, &test_error));
  return statement;
}

static gft_status prove(Fixture *fixture, gft_flock_prove_options options) {
  options.struct_size = sizeof options;
  return gft_flock_prove(fixture->prover, &options, fixture->proof,
                         gft_flock_proof_capacity(fixture->statement), &fixture->bytes,
                         &test_error);
}

static gft_status prove_witness_of(Fixture *fixture, const uint8_t *z) {
  void *witness = test_upload(z, TABLE_BYTES);
  gft_status status = prove(fixture, (gft_flock_prove_options){.witness = witness});
  test_release(witness);
  return status;
}

static void make_z(uint8_t *z, const Statement *statement, const void *inputs, uint64_t bytes) {
  gft_plan *plan = test_plan(
      "witness", (gft_plan_options){.gates = statement->circuit.gates,
                                    .gates_bytes = statement->circuit.gate_count * sizeof(gft_gate),
                                    .log_wires = statement->k,
                                    .layout = "batch"});
  uint8_t(*tables)[TABLE_BYTES] = test_upload(NULL, 3 * sizeof *tables);
  ASSERT_OK(gft_witness(plan, tables[0], tables[1], tables[2], inputs, bytes / 4, 1 << statement->n,
                        NULL, &test_error));
  ASSERT_OK(gft_download(test_context(), z, tables[0], TABLE_BYTES, NULL, &test_error));
  test_release(tables);
  gft_plan_free(plan);
}

/* Wire 15200 is an output, so no other constraint reads it. */
static void a_callers_witness_gives_the_same_proof_or_an_error(void **state) {
  (void)state;
  Fixture fixture = {.statement = blake3_statement(LOG_BITS, "batch", "fast")};
  ASSERT_OK(gft_flock_prover_create(&fixture.prover, test_context(), fixture.statement, NULL,
                                    &test_error));
  fixture.proof = malloc(gft_flock_proof_capacity(fixture.statement));
  uint8_t *z = malloc(TABLE_BYTES);
  uint8_t inputs[3 * 112] = {1, 2, 3};
  void *on_device = test_upload(inputs, sizeof inputs);
  ASSERT_OK(prove(&fixture, (gft_flock_prove_options){.inputs = on_device, .count = 3}));
  ASSERT_OK(gft_flock_verify(fixture.statement, fixture.proof, fixture.bytes, &test_error));
  Hash from_inputs = hash_bytes(fixture.proof, fixture.bytes);
  make_z(z, fixture.statement, on_device, sizeof inputs);

  uint64_t address = 15200 % 128 + 128 * (5 + 256 * (15200 / 128));
  z[address / 8] ^= (uint8_t)(1 << address % 8);
  ASSERT_REFUSED(prove_witness_of(&fixture, z), GFT_ERROR_ARGUMENT, "in block 5, wire 15200 ");
  assert_int_equal(fixture.bytes, 0);
  z[address / 8] ^= (uint8_t)(1 << address % 8);
  ASSERT_OK(prove_witness_of(&fixture, z));
  Hash from_witness = hash_bytes(fixture.proof, fixture.bytes);
  assert_memory_equal(&from_witness, &from_inputs, sizeof(Hash));

  memset(z, 0, TABLE_BYTES);
  ASSERT_REFUSED(prove_witness_of(&fixture, z), GFT_ERROR_ARGUMENT, "wire 512, the pin");
  ASSERT_REFUSED(prove(&fixture, (gft_flock_prove_options){.inputs = on_device, .count = 257}),
                 GFT_ERROR_ARGUMENT, "hold 256");
  ASSERT_REFUSED(
      prove(&fixture, (gft_flock_prove_options){.inputs = on_device, .witness = on_device}),
      GFT_ERROR_ARGUMENT, "either");

  test_release(on_device);
  free(z);
  free(fixture.proof);
  gft_flock_prover_free(fixture.prover);
  gft_flock_statement_free(fixture.statement);
}

static void a_size_that_does_not_fit_is_refused_with_its_bytes(void **state) {
  (void)state;
  uint64_t free_bytes = 0;
  ASSERT_OK(device_free_bytes(test_context()->device, &free_bytes, &test_error));
  if (free_bytes > UINT64_C(28) << 30) {
    print_message("SKIPPED: even the largest statement fits this device\n");
    skip();
  }
  gft_flock_statement *statement = blake3_statement(35, "row", "slim");
  gft_flock_prover *prover = NULL;
  ASSERT_REFUSED(gft_flock_prover_create(&prover, test_context(), statement, NULL, &test_error),
                 GFT_ERROR_MEMORY, "GiB) of device memory");
  assert_null(prover);
  gft_flock_statement_free(statement);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_callers_witness_gives_the_same_proof_or_an_error),
      cmocka_unit_test(a_size_that_does_not_fit_is_refused_with_its_bytes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
