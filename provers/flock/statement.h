/* What prover and verifier agree on before a proof starts. */
#ifndef PROVERS_FLOCK_STATEMENT_H
#define PROVERS_FLOCK_STATEMENT_H

#include "provers/flock/circuit.h"
#include "provers/flock/profile.h"
#include "provers/flock/transcript.h"

#include <gftune_flock.h>

/* The witness has 2^m bits, as 2^n blocks of 2^k wires. */
typedef struct gft_flock_statement {
  unsigned m;
  unsigned k;
  unsigned n;
  FlockLayout layout;
  FlockCircuit circuit;
  Profile profile;
  Hash digest;
  Transcript start; /* the domain, and nothing else yet */
  uint64_t stream;  /* a copy of this draws the seeded inputs */
} Statement;

#endif
