/* What a transform computes, whichever variant computes it. */
#ifndef RUNTIME_OPS_NTT_TRANSFORM_H
#define RUNTIME_OPS_NTT_TRANSFORM_H

#include "runtime/core/call.h"

enum {
  TRANSFORM_MAX_DEGREE = 128,
  MAX_LOG_INV_RATE = 11
};

// clang-format off
#define PARAMETER_LANES \
  {MEMBER(lanes), IN_SHAPE, "interleaved transforms", .fallback = 1}
#define PARAMETER_SECOND_BUFFER \
  {MEMBER(second_buffer), IN_SHAPE, .about = "allow scratch memory of the output's size"}

/* What encode and commit share. */
#define PARAMETER_PRESET(...) \
  {MEMBER(preset), IN_PROBLEM, "whose encoding to match", .required = true, \
   CHOICES(__VA_ARGS__)}
#define PARAMETER_LOG_INV_RATE \
  {MEMBER(log_inv_rate), IN_SHAPE, "R, for the rate 2^-R", .required = true, .least = 1, \
   .most = MAX_LOG_INV_RATE}
#define OPERAND_CODEWORD \
  {"codeword", BUFFER_OUTPUT, HOLDS_ELEMENTS, "the codeword", .count_of = transform_count_output}
#define OPERAND_MESSAGE \
  {"message", BUFFER_INPUT, HOLDS_ELEMENTS, "the lanes times a power of two of elements", \
   .per_size = 1, .gives = MEMBER(size)}
// clang-format on

/* The `detail` of a request for ntt, encode or commit. */
typedef struct Transform {
  uint64_t lanes;
  unsigned log_positions; /* of the output */
  unsigned log_domain;
  unsigned skip;
  unsigned log_copies; /* the input stands for this many copies of itself, end to end */
  bool reversed;       /* the input's index is bit-reversed */
  bool inverse;        /* the layers go from the last to the first */
  unsigned cut_bits; /* the transposed encoder keeps the first 2^-cut_bits of the output; else 0 */
  Element basis[TRANSFORM_MAX_DEGREE];
} Transform;

/* Makes the request's Transform, with the lanes and positions of the input. */
gft_status transform_describe_input(Request *request, gft_error *error);

/* Lengthens it by the rate. */
gft_status transform_add_copies(Request *request, gft_error *error);

/* The `describe` of ntt, and of the operations that take a preset and a rate. */
gft_status transform_describe_ntt(Request *request, gft_error *error);
gft_status transform_describe_encode(Request *request, gft_error *error);

static inline uint64_t transform_output_count(const Transform *transform) {
  return transform->lanes << transform->log_positions;
}

/* The `count_of` an output. */
uint64_t transform_count_output(const Call *call);

/* Rates count the output, and the floor is one copy of it. */
void transform_adjust_workload(const Request *request, Workload *workload);

/* The `launch` of an operation whose operands are the output and then the input. */
gft_status transform_queue(const Call *call, gft_error *error);

#endif
