#include "tests/support/circuits.h"

#include "base/random.h"
#include "base/sha256.h"
#include "provers/flock/element.h"

#include <stdlib.h>

DrawnRow drawn_row(const Vectors *vectors) {
  const char *const *columns = vectors->columns;
  DrawnRow row = {
      .log_bits = (unsigned)strtoul(columns[1], NULL, 10),
      .layout = strcmp(columns[2], "row") == 0 ? FLOCK_LAYOUT_ROW : FLOCK_LAYOUT_BATCH,
  };
  uint64_t stream = strtoull(columns[4], NULL, 10);
  ASSERT_OK(flock_circuit_named(&row.circuit, columns[0], &stream, &test_error));
  ASSERT_OK(flock_inputs_draw(&row.inputs, &row.circuit, row.log_bits, row.layout,
                              strtoull(columns[3], NULL, 10), &stream, &test_error));
  return row;
}

void drawn_row_free(DrawnRow *row) {
  flock_circuit_free(&row->circuit);
  free(row->inputs.data);
}

void *drawn_weights(FlockCircuit *circuit, const Vectors *vectors) {
  Random random = {strtoull(vectors->columns[1], NULL, 10)};
  ASSERT_OK(flock_circuit_named(circuit, vectors->columns[0], &random.state, &test_error));
  size_t wires = circuit->forward.inputs;
  Gf128 alpha;
  Gf128 *weights = calloc(2 * wires, sizeof *weights);
  random_fill(&random, &alpha, sizeof alpha);
  random_fill(&random, weights, wires * sizeof *weights);
  memcpy(weights + wires, weights, wires * sizeof *weights);
  gf_scale(weights, wires, alpha);
  return weights;
}

void assert_sha256_is(const char *hex, const void *data, size_t bytes) {
  uint8_t digest[32];
  sha256(data, bytes, digest);
  Text expected = test_unhex(hex);
  assert_memory_equal(digest, expected.data, sizeof digest);
  text_free(&expected);
}
