/* A prover with its inputs on the device, as `prove` and `bench` need it. */
#ifndef PROVERS_FLOCK_COMMAND_SESSION_H
#define PROVERS_FLOCK_COMMAND_SESSION_H

#include "provers/flock/command/command.h"

typedef struct Session {
  gft_context *context;
  gft_flock_prover *prover;
  void *source; /* device memory: the inputs, or the witness */
  uint64_t source_bytes;
  gft_flock_prove_options options;
  uint8_t *proof;
  uint64_t proof_capacity;
  uint64_t proof_bytes;
} Session;

/* Release it with session_close, even after a failure. */
gft_status session_open(Session *session, const CommandLine *line, const Statement *statement,
                        gft_error *error);
void session_close(Session *session);

gft_status session_prove(Session *session, gft_error *error);

#endif
