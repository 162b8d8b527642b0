#include "provers/flock/command/output.h"
#include "provers/flock/command/session.h"

#include <stdlib.h>

static gft_status check_files(const CommandLine *line, gft_error *error) {
  const char *const *given = line->given;
  if (given[FLAG_OUTPUT] == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "prove needs -o FILE, for the proof");
  }
  if (given[FLAG_INPUTS] == NULL && given[FLAG_WITNESS] == NULL && given[FLAG_SEED] == NULL &&
      given[FLAG_COUNT] == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "prove needs --inputs FILE or --witness FILE; or --seed S, to draw the inputs");
  }
  const char *inputs[] = {given[FLAG_INPUTS], given[FLAG_WITNESS], given[FLAG_MATRICES],
                          given[FLAG_DB], getenv("GFTUNE_DB")};
  return whole_file_check(given[FLAG_OUTPUT], inputs, COUNT_OF(inputs), error);
}

static gft_status prove(const CommandLine *line, const Statement *statement, gft_error *error) {
  TRY(check_files(line, error));
  Session session;
  gft_status status = session_open(&session, line, statement, error);
  if (status == GFT_OK) {
    status = session_prove(&session, error);
  }
  if (status == GFT_OK) {
    status = check_files(line, error); /* by now a new database exists too */
  }
  if (status == GFT_OK) {
    status = whole_file_write(line->given[FLAG_OUTPUT], session.proof, session.proof_bytes, error);
  }
  session_close(&session);
  return status;
}

const Command PROVE_COMMAND = {
    .name = "prove",
    .bit = PROVE,
    .usage = "(--inputs FILE | --witness FILE | --seed S) -o PROOF [FLAG...]",
    .summary = "make a proof, from inputs or from a witness",
    .run = prove,
};
