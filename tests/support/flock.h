/* flock's known answers for whole proofs: the rows of flock_proofs.txt. */
#ifndef TESTS_SUPPORT_FLOCK_H
#define TESTS_SUPPORT_FLOCK_H

#include "provers/flock/statement.h"
#include "tests/support/circuits.h"

enum {
  COLUMN_CIRCUIT = 0,
  COLUMN_LOG_BITS = 1,
  COLUMN_LAYOUT = 2,
  COLUMN_PROFILE = 3,
  COLUMN_COUNT = 4,
  COLUMN_SEED = 5,
  COLUMN_DIGEST = 9
};

Statement *row_statement(const Vectors *row);

/* Checks that the file is the row's and verifies. If not, names the first column that differs. */
void assert_proof_is_rows(const Vectors *row, const Statement *statement, const void *file,
                          size_t length);

#endif
