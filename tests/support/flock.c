#include "tests/support/flock.h"

#include "provers/flock/verifier/verifier.h"

#include <stdlib.h>

enum {
  STATE_BYTES = 8
};

Statement *row_statement(const Vectors *row) {
  gft_flock_statement_options options = GFT_FLOCK_STATEMENT_OPTIONS;
  options.circuit = row->columns[COLUMN_CIRCUIT];
  options.log_bits = strtoull(row->columns[COLUMN_LOG_BITS], NULL, 10);
  options.layout = row->columns[COLUMN_LAYOUT];
  options.profile = row->columns[COLUMN_PROFILE];
  options.seed = strtoull(row->columns[COLUMN_SEED], NULL, 10);
  Statement *statement = NULL;
  ASSERT_OK(gft_flock_statement_create(&statement, &options, &test_error));
  return statement;
}

/* Appends the start of a hash, and then `end`. */
static void add(Text *text, Hash hash, size_t bytes, char end) {
  for (size_t i = 0; i < bytes; i++) {
    text_printf(text, "%02x", hash.bytes[i]);
  }
  text_printf(text, "%c", end);
}

void assert_proof_is_rows(const Vectors *row, const Statement *statement, const void *file,
                          size_t length) {
  static const char *const NAMES[] = {
      "statement_digest",  "root",         "after_zeta", "after_zerocheck", "after_lincheck",
      "after_ring_switch", "level_states", "end_state",  "length",          "sha256(proof)"};
  static Proof proof;
  Milestones reached;
  gft_error verdict = {.message = "the proof holds"};
  ASSERT_OK(proof_read(&proof, statement, file, length, &test_error));
  verify_proof(statement, &proof, &reached, &verdict);

  Text ours = {0};
  add(&ours, statement->digest, sizeof(Hash), ' ');
  add(&ours, proof.levels[0].root, sizeof(Hash), ' ');
  add(&ours, reached.after_zeta, STATE_BYTES, ' ');
  add(&ours, reached.after_zerocheck, STATE_BYTES, ' ');
  add(&ours, reached.after_lincheck, STATE_BYTES, ' ');
  add(&ours, reached.after_ring_switch, STATE_BYTES, ' ');
  for (unsigned i = 1; i < statement->profile.level_count; i++) {
    add(&ours, reached.after_root[i], STATE_BYTES,
        i + 1 < statement->profile.level_count ? ',' : ' ');
  }
  add(&ours, reached.end, STATE_BYTES, ' ');
  text_printf(&ours, "%zu ", length);
  add(&ours, hash_bytes(file, length), sizeof(Hash), ' ');

  char *rest = ours.data;
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    const char *column = strsep(&rest, " ");
    if (strcmp(column, row->columns[COLUMN_DIGEST + i]) != 0) {
      fail_msg(
          "%s at m = %u, seed %s: %s is the first to differ: %s, not %s. The verifier says: %s",
          row->columns[COLUMN_CIRCUIT], statement->m, row->columns[COLUMN_SEED], NAMES[i], column,
          row->columns[COLUMN_DIGEST + i], verdict.message);
    }
  }
  text_free(&ours);
  ASSERT_OK(gft_flock_verify(statement, file, length, &test_error));
}
