/* What a transform computes, whichever variant computes it. */
#ifndef RUNTIME_OPS_NTT_TRANSFORM_H
#define RUNTIME_OPS_NTT_TRANSFORM_H

#include "runtime/core/operation.h"

enum {
  TRANSFORM_MAX_DEGREE = 128,
  MAX_LOG_INV_RATE = 11
};

/* The `detail` of a request for ntt, encode or commit. */
typedef struct Transform {
  uint64_t lanes;
  unsigned log_positions; /* of the output */
  unsigned log_domain;
  unsigned skip;
  unsigned log_copies; /* the input stands for this many copies of itself, end to end */
  bool reversed;       /* the input's index is bit-reversed */
  bool inverse;
  Element basis[TRANSFORM_MAX_DEGREE];
} Transform;

/* The `describe` of ntt, and of the operations that take a preset and a rate. */
gft_status transform_describe_ntt(Request *request, gft_error *error);
gft_status transform_describe_encode(Request *request, gft_error *error);

static inline uint64_t transform_output_count(const Transform *transform) {
  return transform->lanes << transform->log_positions;
}

/* An input buffer and an output buffer, measured against one copy of the output. */
void transform_workload(const Request *request, Workload *workload);

#endif
