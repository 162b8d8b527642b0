#include "provers/flock/statement.h"

#include "provers/flock/failure.h"
#include "provers/flock/proof.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef gft_flock_statement_options Options;

static const char *or_default(const char *given, const char *fallback) {
  return given != NULL ? given : fallback;
}

static gft_status take_settings(Statement *statement, const Options *options, gft_error *error) {
  if (options->log_bits < MIN_LOG_BITS || options->log_bits > MAX_LOG_BITS) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a witness of 2^%" PRIu64 " bits has no profile; choose log-bits from %d to %d",
                options->log_bits, MIN_LOG_BITS, MAX_LOG_BITS);
  }
  statement->m = (unsigned)options->log_bits;
  if (!profile_find(&statement->profile, or_default(options->profile, "fast"), statement->m)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "there is no profile \"%s\"; choose fast, slim or secure", options->profile);
  }
  const char *layout = or_default(options->layout, "row");
  statement->layout = strcmp(layout, "batch") == 0 ? FLOCK_LAYOUT_BATCH : FLOCK_LAYOUT_ROW;
  if (statement->layout == FLOCK_LAYOUT_ROW && strcmp(layout, "row") != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "there is no layout \"%s\"; choose row or batch",
                layout);
  }
  const char *domain = or_default(options->domain, "flock-bench-v0");
  transcript_start(&statement->start, domain, strlen(domain));
  return GFT_OK;
}

static gft_status take_circuit(Statement *statement, const Options *options, gft_error *error) {
  if ((options->circuit != NULL) + (options->matrices != NULL) + (options->matrices_file != NULL) !=
      1) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a statement has one circuit; give either a circuit's name or your own matrices");
  }
  if (options->pin != 0 && !options->pinned) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "`pin` is set, but `pinned` is not; set both");
  }
  statement->stream = options->seed;
  if (options->circuit != NULL) {
    return options->pinned ? FAIL(error, GFT_ERROR_ARGUMENT,
                                  "a named circuit chooses its own pin; leave the pin out")
                           : flock_circuit_named(&statement->circuit, options->circuit,
                                                 &statement->stream, error);
  }
  if (options->pin >= FLOCK_NO_PIN) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the pin %" PRIu64 " is past the last wire",
                options->pin);
  }
  uint32_t pin = options->pinned ? (uint32_t)options->pin : FLOCK_NO_PIN;
  return options->matrices != NULL
             ? flock_circuit_from_matrices(&statement->circuit, options->matrices, pin, error)
             : flock_circuit_read(&statement->circuit, options->matrices_file, pin, error);
}

static gft_status fill(Statement *statement, const Options *options, gft_error *error) {
  TRY(take_settings(statement, options, error));
  TRY(take_circuit(statement, options, error));
  TRY(flock_circuit_check(&statement->circuit, statement->m, statement->layout, error));
  statement->k = statement->circuit.log_wires;
  statement->n = statement->m - statement->k;
  return flock_statement_digest(statement->digest.bytes, &statement->circuit, statement->m,
                                statement->layout, error);
}

gft_status gft_flock_statement_create(gft_flock_statement **statement,
                                      const gft_flock_statement_options *options,
                                      gft_error *error) {
  REQUIRE(statement, error);
  *statement = NULL;
  REQUIRE(options, error);
  Options known;
  TRY(flock_copy_options(&known, sizeof known, options, error));
  Statement *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = fill(made, &known, error);
  if (status != GFT_OK) {
    gft_flock_statement_free(made);
    return status;
  }
  *statement = made;
  return GFT_OK;
}

void gft_flock_statement_free(gft_flock_statement *statement) {
  if (statement != NULL) {
    flock_circuit_free(&statement->circuit);
    free(statement);
  }
}

uint64_t gft_flock_instances(const gft_flock_statement *statement) {
  return statement != NULL ? flock_capacity(&statement->circuit, statement->m) : 0;
}

uint64_t gft_flock_input_bytes(const gft_flock_statement *statement) {
  bool has_inputs = statement != NULL && statement->circuit.gate_count > 0;
  return has_inputs ? statement->circuit.instance_bytes : 0;
}

uint64_t gft_flock_proof_capacity(const gft_flock_statement *statement) {
  return statement != NULL ? proof_capacity(statement) : 0;
}
