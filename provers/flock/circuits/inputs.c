/* What a witness is made from: drawn from a seed, or read from the user's file. */
#include "provers/flock/circuits/random.h"
#include "provers/flock/failure.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The length of a full statement's inputs, or of its z. */
static uint64_t full_bytes(const FlockCircuit *circuit, unsigned log_bits) {
  return circuit->gates != NULL ? flock_capacity(circuit, log_bits) * circuit->instance_bytes
                                : UINT64_C(1) << log_bits >> 3;
}

/* There is a byte to spare, so that a reader can tell when a file goes on. */
static gft_status allocate(FlockInputs *inputs, uint64_t bytes, gft_error *error) {
  *inputs = (FlockInputs){malloc(bytes + 1), bytes};
  return inputs->data != NULL ? GFT_OK : FAIL_MEMORY(error);
}

static gft_status keep_if_ok(FlockInputs *inputs, gft_status status) {
  if (status != GFT_OK) {
    free(inputs->data);
    *inputs = (FlockInputs){0};
  }
  return status;
}

gft_status flock_inputs_draw(FlockInputs *inputs, const FlockCircuit *circuit, unsigned log_bits,
                             FlockLayout layout, uint64_t count, uint64_t *stream,
                             gft_error *error) {
  *inputs = (FlockInputs){0};
  TRY(flock_circuit_check(circuit, log_bits, layout, error));
  if (circuit->gates == NULL && !circuit->random) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "no witness can be drawn for your own matrices: give a file with one");
  }
  uint64_t capacity = flock_capacity(circuit, log_bits);
  if (count > capacity || (circuit->random && count != capacity)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "2^%u bits hold %s %" PRIu64
                " instances of this circuit, but the count is %" PRIu64,
                log_bits, circuit->random ? "exactly" : "at most", capacity, count);
  }
  if (circuit->random) {
    TRY(allocate(inputs, full_bytes(circuit, log_bits), error));
    return keep_if_ok(inputs,
                      random_witness(inputs->data, circuit, log_bits, layout, stream, error));
  }
  TRY(allocate(inputs, count * circuit->instance_bytes, error));
  uint64_t *words = inputs->data;
  for (uint64_t i = 0; i < inputs->bytes / sizeof *words; i++) {
    words[i] = stream_next(stream);
  }
  return GFT_OK;
}

static gft_status check_length(const FlockCircuit *circuit, unsigned log_bits, const char *path,
                               uint64_t bytes, gft_error *error) {
  uint64_t full = full_bytes(circuit, log_bits);
  if (circuit->gates == NULL && bytes != full) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is too %s: a witness of 2^%u bits is %" PRIu64 " raw bytes", path,
                bytes < full ? "short" : "long", log_bits, full);
  }
  if (bytes > full) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has more than the %" PRIu64 " inputs of %u bytes that 2^%u bits hold: choose a "
                "larger statement",
                path, flock_capacity(circuit, log_bits), circuit->instance_bytes, log_bits);
  }
  if (circuit->gates != NULL && (bytes == 0 || bytes % circuit->instance_bytes != 0)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " bytes, but must be one or more inputs of %u raw bytes each",
                path, bytes, circuit->instance_bytes);
  }
  return GFT_OK;
}

/* A plain file of the wrong length is refused unread. A pipe's length shows only at its end. */
static gft_status read_file(FlockInputs *inputs, const FlockCircuit *circuit, unsigned log_bits,
                            FILE *file, const char *path, gft_error *error) {
  struct stat facts;
  if (fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode)) {
    TRY(check_length(circuit, log_bits, path, (uint64_t)facts.st_size, error));
  }
  TRY(allocate(inputs, full_bytes(circuit, log_bits), error));
  inputs->bytes = fread(inputs->data, 1, inputs->bytes + 1, file);
  if (ferror(file)) {
    return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
  }
  return check_length(circuit, log_bits, path, inputs->bytes, error);
}

gft_status flock_inputs_read(FlockInputs *inputs, const FlockCircuit *circuit, unsigned log_bits,
                             const char *path, gft_error *error) {
  *inputs = (FlockInputs){0};
  TRY(flock_circuit_check(circuit, log_bits, FLOCK_LAYOUT_ROW, error));
  FILE *file = fopen(path, "rbe");
  if (file == NULL) {
    return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
  }
  gft_status status = read_file(inputs, circuit, log_bits, file, path, error);
  fclose(file);
  return keep_if_ok(inputs, status);
}
