/* A workload's memory before and after its CPU reference has run. The buffers lie in one arena,
 * with guard bytes on both sides of each. */
#ifndef RUNTIME_CORE_EXPECTATION_H
#define RUNTIME_CORE_EXPECTATION_H

#include "runtime/core/operation.h"

enum {
  GUARD_BYTES = 272, /* so that buffers are aligned to 16 bytes, and often no more */
  POISON = 0xa5
};

typedef struct Expectation {
  Workload workload;
  uint64_t offsets[MAX_BUFFERS];
  uint64_t bytes;
  uint8_t *before; /* random inputs, and poison everywhere else */
  uint8_t *after;
  bool has_outputs; /* false, for an operation with no reference, until a plan has supplied them */
  Text key;
  struct Expectation *next;
} Expectation;

/* Finds the request's expectation for a seed in a list, or computes it and adds it. */
gft_status expectation_find(Expectation **list, const Request *request, uint64_t seed,
                            Expectation **expectation, gft_error *error);

/* Releases a whole list. */
void expectation_free(Expectation *list);

#endif
