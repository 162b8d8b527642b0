/* ntt and encode in a prime field. The request's `detail` is a Transform, where `reversed` is the
 * order of the evaluations. */
#ifndef RUNTIME_OPS_PRIME_NTT_TRANSFORM_H
#define RUNTIME_OPS_PRIME_NTT_TRANSFORM_H

#include "runtime/ops/ntt/transform.h"

gft_status prime_describe_ntt(Request *request, gft_error *error);
gft_status prime_describe_encode(Request *request, gft_error *error);
bool prime_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);
gft_status prime_reference(const Request *request, void *const *buffers, gft_error *error);

gft_status prime_passes_prepare(gft_plan *plan, gft_error *error);
void prime_passes_release(gft_plan *plan);
uint64_t prime_passes_scratch_bytes(const gft_plan *plan, uint64_t size);
gft_status prime_passes_queue(const Call *call, gft_error *error);

/* The G of the points G w^i: those of ntt, or of a codeword. */
static inline uint64_t prime_coset(const Request *request) {
  const Transform *transform = request->detail;
  if (transform->log_copies > 0) {
    return request->field.generator;
  }
  return request->options.coset != 0 ? request->options.coset : 1;
}

/* The members that the declarations of the two share. */
// clang-format off
#define PRIME_TRANSFORM_MEMBERS \
  .template_path = "templates/prime_ntt/passes.lua", .fields = FIELDS_ANY, \
  .streams = STREAMS_MESSAGES, .fixed_shape = true, .prepare = prime_passes_prepare, \
  .release = prime_passes_release, .scratch_bytes = prime_passes_scratch_bytes, \
  .launch = prime_passes_queue, .reference = prime_reference, .check_shape = prime_check_shape, \
  .tune_seconds = 15, .unit = "elements", .ceiling = CEILING_COPY, \
  .adjust_workload = transform_adjust_workload
// clang-format on

#endif
