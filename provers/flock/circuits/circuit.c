/* The three ways to a circuit: by name, from matrices and from a file. */
#include "provers/flock/circuits/gates.h"
#include "provers/flock/circuits/network.h"
#include "provers/flock/circuits/r1cs.h"
#include "provers/flock/circuits/random.h"
#include "provers/flock/failure.h"
#include "provers/flock/profile.h"

#include <inttypes.h>
#include <string.h>

enum {
  MIN_LOG_BLOCKS = 3
};

static const struct {
  const char *name;
  void (*write)(Gates *gates);
  FlockCircuit facts;
} HASHES[] = {
    {"blake3", blake3_gates, {.log_wires = 14, .instances = 1, .instance_bytes = 112}},
    {"sha256", sha256_gates, {.log_wires = 15, .instances = 1, .instance_bytes = 96}},
    {"keccak",
     keccak_gates,
     {.log_wires = 16, .instances = 1, .instance_bytes = 200, .unlisted = true}},
    {"keccak3",
     keccak3_gates,
     {.log_wires = 17, .instances = 3, .instance_bytes = 200, .unlisted = true}},
};

void flock_circuit_free(FlockCircuit *circuit) {
  network_free(&circuit->forward);
  network_free(&circuit->transposed);
  free((void *)circuit->gates);
  *circuit = (FlockCircuit){0};
}

/* Completes a circuit that has come this far, and frees one that has not. */
static gft_status finish(FlockCircuit *circuit, gft_status status, gft_error *error) {
  if (status == GFT_OK) {
    status = network_transpose(&circuit->transposed, &circuit->forward, error);
  }
  if (status != GFT_OK) {
    flock_circuit_free(circuit);
  }
  return status;
}

static gft_status build(FlockCircuit *circuit, const char *name, uint64_t *stream,
                        gft_error *error) {
  if (strncmp(name, "random", strlen("random")) == 0) {
    return random_circuit(circuit, name, stream, error);
  }
  for (size_t i = 0; i < COUNT_OF(HASHES); i++) {
    if (strcmp(name, HASHES[i].name) == 0) {
      Gates gates = {0};
      HASHES[i].write(&gates);
      *circuit = HASHES[i].facts;
      circuit->gates = gates.list.items;
      circuit->gate_count = gates.list.count;
      TRY(gates.list.failed ? FAIL_MEMORY(error) : GFT_OK);
      return circuit_lower(circuit, error);
    }
  }
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "there is no circuit '%.60s': choose blake3, sha256, keccak, keccak3 or "
              "random:k:U:pinned",
              name);
}

gft_status flock_circuit_named(FlockCircuit *circuit, const char *name, uint64_t *stream,
                               gft_error *error) {
  *circuit = (FlockCircuit){.instances = 1};
  return finish(circuit, build(circuit, name, stream, error), error);
}

static gft_status check_shape(const gft_network *rows, gft_error *error) {
  uint64_t wires = rows->inputs;
  if (wires < 1 << FLOCK_MIN_LOG_WIRES || wires > 1 << FLOCK_MAX_LOG_WIRES ||
      (wires & (wires - 1)) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a block has 2^k wires, with k from %d to %d, but the matrices have %" PRIu64
                " inputs",
                FLOCK_MIN_LOG_WIRES, FLOCK_MAX_LOG_WIRES, wires);
  }
  if (rows->nodes != 2 * wires || rows->outputs != 2 * wires) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the matrices need %" PRIu64
                " nodes, all of them outputs: the rows of A, then of B",
                2 * wires);
  }
  if (rows->starts == NULL || rows->starts[0] != 0 ||
      (rows->terms == NULL && rows->starts[rows->nodes] > 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the matrices need terms, and starts that begin with 0");
  }
  for (uint64_t row = 0; row < rows->nodes; row++) {
    if (rows->starts[row + 1] < rows->starts[row] || rows->starts[row + 1] > FLOCK_MAX_ONES) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the matrices' starts must rise to at most %d, but start %" PRIu64 " is %" PRIu64,
                  FLOCK_MAX_ONES, row + 1, rows->starts[row + 1]);
    }
  }
  return GFT_OK;
}

/* The digest hashes the columns as they were stored, so they are neither sorted nor cancelled. */
static gft_status copy_matrices(gft_network *copy, const gft_network *rows, gft_error *error) {
  TRY(check_shape(rows, error));
  Rows made = {.inputs = rows->inputs};
  uint64_t outside = 0;
  for (uint64_t row = 0; row < rows->nodes; row++) {
    for (uint64_t i = rows->starts[row]; i < rows->starts[row + 1]; i++) {
      LIST_ADD(made.terms, rows->terms[i]);
      outside = rows->terms[i] < rows->inputs ? outside : rows->terms[i];
    }
    rows_end(&made);
  }
  TRY(rows_finish(&made, rows->outputs, copy, error));
  if (outside != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the matrices have a one in column %" PRIu64 ", but only %" PRIu64 " columns",
                outside, rows->inputs);
  }
  return GFT_OK;
}

/* Sets the rest of a circuit that has the user's matrices. */
static gft_status survey(FlockCircuit *circuit, gft_error *error) {
  const uint64_t *starts = circuit->forward.starts;
  uint32_t wires = (uint32_t)circuit->forward.inputs;
  circuit->log_wires = (unsigned)__builtin_ctz(wires);
  for (uint32_t row = 0; row < 2 * wires; row++) {
    if (starts[row + 1] > starts[row] && row % wires >= circuit->used_wires) {
      circuit->used_wires = row % wires + 1;
    }
  }
  if (circuit->pin != FLOCK_NO_PIN && circuit->pin >= circuit->used_wires) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the pin is wire %" PRIu32 ", but the matrices use only %" PRIu32 " wires",
                circuit->pin, circuit->used_wires);
  }
  return GFT_OK;
}

gft_status flock_circuit_from_matrices(FlockCircuit *circuit, const gft_network *rows, uint32_t pin,
                                       gft_error *error) {
  *circuit = (FlockCircuit){.pin = pin, .instances = 1};
  gft_status status = copy_matrices(&circuit->forward, rows, error);
  return finish(circuit, status == GFT_OK ? survey(circuit, error) : status, error);
}

gft_status flock_circuit_read(FlockCircuit *circuit, const char *path, uint32_t pin,
                              gft_error *error) {
  *circuit = (FlockCircuit){.pin = pin, .instances = 1};
  gft_status status = r1cs_read(&circuit->forward, path, error);
  return finish(circuit, status == GFT_OK ? survey(circuit, error) : status, error);
}

gft_status flock_circuit_check(const FlockCircuit *circuit, unsigned log_bits, FlockLayout layout,
                               gft_error *error) {
  unsigned least = circuit->log_wires + MIN_LOG_BLOCKS;
  if (log_bits < least || log_bits > MAX_LOG_BITS) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "a witness of this circuit has from 2^%u bits, which is 8 blocks, to 2^%d, not 2^%u", least,
        MAX_LOG_BITS, log_bits);
  }
  if (layout != FLOCK_LAYOUT_ROW && layout != FLOCK_LAYOUT_BATCH) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the layout must be row or batch");
  }
  if (layout == FLOCK_LAYOUT_BATCH && circuit->instances > 1) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "flock has keccak3 only in the row layout");
  }
  return GFT_OK;
}

uint64_t flock_capacity(const FlockCircuit *circuit, unsigned log_bits) {
  return (uint64_t)circuit->instances << log_bits >> circuit->log_wires;
}
