/* The tables z, a and b: from a hash circuit's inputs, or from the caller's z. */
#include "provers/flock/prover/prover.h"

#include <inttypes.h>

/* With a row for each wire, and a bit in it for each block, the circuit's network takes all blocks
 * at once. Its results borrow the first codeword's place, which is at least twice as long as z. */
static gft_status apply_matrices(Prover *prover, gft_error *error) {
  const Statement *statement = prover->statement;
  const Tables *tables = &prover->tables;
  uint8_t *sliced = (uint8_t *)tables->codewords[0];
  uint64_t wires = UINT64_C(1) << statement->k;
  uint64_t runs = block_parts(statement) << statement->n;
  TRY(gft_transpose(prover->plans.slice, tables->z, prover->z, runs, &prover->launch, error));
  TRY(gft_sparse(prover->plans.forward, sliced, tables->z, &prover->launch, error));
  TRY(gft_transpose(prover->plans.unslice, tables->a, sliced, wires, &prover->launch, error));
  return gft_transpose(prover->plans.unslice, tables->b, sliced + table_bytes(statement), wires,
                       &prover->launch, error);
}

gft_status prove_witness(Prover *prover, gft_error *error) {
  const gft_flock_prove_options *options = prover->options;
  const Statement *statement = prover->statement;
  const Tables *tables = &prover->tables;
  if (options->witness != NULL) {
    prover->z = options->witness;
    return apply_matrices(prover, error);
  }
  prover->z = tables->z;
  uint64_t words = options->count * statement->circuit.instance_bytes / sizeof(uint32_t);
  return gft_witness(prover->plans.witness, tables->z, tables->a, tables->b, options->inputs, words,
                     UINT64_C(1) << statement->n, &prover->launch, error);
}

static gft_status refuse_wire(const Statement *statement, uint64_t address, gft_error *error) {
  uint64_t run = contiguous_wires(statement);
  uint64_t block = address / run % (UINT64_C(1) << statement->n);
  uint64_t wire = address % run + (address / run >> statement->n) * run;
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "the witness breaks its constraints: in block %" PRIu64 ", wire %" PRIu64
              " is not the AND of its rows of A and B; check the witness, and its layout",
              block, wire);
}

gft_status report_broken_constraint(Prover *prover, gft_error *error) {
  enum {
    WORDS = 1 << 14
  };
  const uint8_t *tables[] = {prover->tables.a, prover->tables.b, prover->z};
  uint64_t(*pieces)[WORDS] = (uint64_t(*)[WORDS])prover->mailbox->opening;
  _Static_assert(COUNT_OF(tables) * sizeof *pieces <= sizeof prover->mailbox->opening, "room");
  for (uint64_t done = 0; done < table_bytes(prover->statement); done += sizeof *pieces) {
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
      TRY(prover_copy(prover, pieces[i], tables[i] + done, sizeof *pieces, error));
    }
    TRY(prover_wait(prover, error));
    for (uint64_t i = 0; i < WORDS; i++) {
      uint64_t wrong = (pieces[0][i] & pieces[1][i]) ^ pieces[2][i];
      if (wrong != 0) {
        return refuse_wire(prover->statement, 8 * done + 64 * i + (uint64_t)__builtin_ctzll(wrong),
                           error);
      }
    }
  }
  return FAIL(error, GFT_ERROR_VERIFICATION,
              "the proof's sums disagree although the witness holds: the device computed wrongly, "
              "or the witness changed during the proof");
}
