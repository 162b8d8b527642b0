/* Every row of flock_proofs.txt on a GPU, and those of the least size on `host`. An argument keeps
 * only the rows with that seed. */
#include "tests/support/flock.h"
#include "tests/support/plans.h"

#include <stdlib.h>

static const char *only_seed;

/* Proves twice, since a prover must leave nothing behind that changes its next proof. */
static void check_row(const Vectors *row) {
  Statement *statement = row_statement(row);
  uint64_t count = strtoull(row->columns[COLUMN_COUNT], NULL, 10);
  uint64_t stream = statement->stream;
  FlockInputs inputs;
  ASSERT_OK(flock_inputs_draw(&inputs, &statement->circuit, statement->m, statement->layout, count,
                              &stream, &test_error));
  void *source = test_upload(inputs.data, inputs.bytes);
  gft_flock_prove_options options = GFT_FLOCK_PROVE_OPTIONS;
  if (gft_flock_input_bytes(statement) > 0) {
    options.inputs = source;
    options.count = count;
  } else {
    options.witness = source;
  }
  gft_flock_prover *prover = NULL;
  ASSERT_OK(gft_flock_prover_create(&prover, test_context(), statement, NULL, &test_error));
  uint64_t capacity = gft_flock_proof_capacity(statement);
  for (int run = 0; run < (test_on_gpu() || row->rows == 1 ? 2 : 1); run++) {
    void *file = malloc(capacity);
    uint64_t length = 0;
    ASSERT_OK(gft_flock_prove(prover, &options, file, capacity, &length, &test_error));
    assert_proof_is_rows(row, statement, file, length);
    free(file);
  }
  assert_device_equal(source, inputs.data, inputs.bytes);
  gft_flock_prover_free(prover);
  test_release(source);
  free(inputs.data);
  gft_flock_statement_free(statement);
}

static void every_proof_is_flocks_and_verifies(void **state) {
  (void)state;
  size_t checked = 0;
  for (Vectors row = vectors_open(FLOCK_FOLDER "flock_proofs.txt"); vectors_next(&row);) {
    if (only_seed != NULL ? strcmp(row.columns[COLUMN_SEED], only_seed) == 0
                          : test_on_gpu() || strcmp(row.columns[COLUMN_LOG_BITS], "22") == 0) {
      print_message("%s %s %s %s\n", row.columns[COLUMN_CIRCUIT], row.columns[COLUMN_LOG_BITS],
                    row.columns[COLUMN_LAYOUT], row.columns[COLUMN_PROFILE]);
      check_row(&row);
      checked++;
    }
  }
  assert_true(checked > 0);
}

int main(int count, char **words) {
  only_seed = count > 1 ? words[1] : NULL;
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_proof_is_flocks_and_verifies)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
