#include "provers/flock/command/command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads as much of a file as fits. */
static gft_status read_start(const char *path, void *bytes, size_t capacity, size_t *length,
                             gft_error *error) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  *length = file != NULL ? fread(bytes, 1, capacity, file) : 0;
  gft_status status = file != NULL && !ferror(file)
                          ? GFT_OK
                          : FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
  if (file != NULL) {
    fclose(file);
  }
  return status;
}

static gft_status verify(const CommandLine *line, const Statement *statement, gft_error *error) {
  /* One byte more than any proof has is enough to refuse a longer file. */
  size_t capacity = gft_flock_proof_capacity(statement) + 1;
  size_t length = 0;
  void *proof = malloc(capacity);
  gft_status status = proof != NULL ? read_start(line->operand, proof, capacity, &length, error)
                                    : FAIL_MEMORY(error);
  if (status == GFT_OK) {
    status = gft_flock_verify(statement, proof, length, error);
  }
  free(proof);
  if (status == GFT_OK) {
    puts("The proof holds.");
  }
  return status;
}

const Command VERIFY_COMMAND = {
    .name = "verify",
    .bit = VERIFY,
    .operand = "proof",
    .usage = "PROOF",
    .summary = "check a proof, with no GPU; exits with 0 if it holds, and 1 if not",
    .run = verify,
};
