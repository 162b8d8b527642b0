#include "runtime/ops/ntt/transform.h"

#include "base/numbers.h"
#include "runtime/ops/ntt/basis.h"
#include "runtime/ops/ntt/passes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

gft_status transform_describe_input(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  if (request->field.degree > TRANSFORM_MAX_DEGREE) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "%s takes fields of degree up to %d, and %s has degree %u: choose a smaller one",
                request->operation->name, TRANSFORM_MAX_DEGREE, request->field.name,
                request->field.degree);
  }
  uint64_t lanes = options->lanes;
  if (options->size % lanes != 0 || !is_power_of_two(options->size / lanes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the length, %" PRIu64 " elements, is not the lanes (%" PRIu64
                ") times a power of two: pad the data, or correct the size or the lanes",
                options->size, lanes);
  }
  Transform *transform = calloc(1, sizeof *transform);
  if (transform == NULL) {
    return FAIL_MEMORY(error);
  }
  transform->lanes = lanes;
  transform->log_positions = floor_log2(options->size / lanes);
  request->detail = transform;
  return GFT_OK;
}

static gft_status set_domain(Request *request, uint64_t log_domain, gft_error *error) {
  Transform *transform = request->detail;
  if (log_domain < transform->log_positions) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a domain of 2^%" PRIu64 " points is too small for 2^%u positions: raise "
                "log_domain, or leave it out",
                log_domain, transform->log_positions);
  }
  if (log_domain > request->field.degree) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a domain of 2^%" PRIu64 " points is too large for %s, which has 2^%u elements: "
                "use a larger field, or a smaller domain",
                log_domain, request->field.name, request->field.degree);
  }
  transform->log_domain = (unsigned)log_domain;
  return GFT_OK;
}

static gft_status describe_basis(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  Transform *transform = request->detail;
  if (options->basis_elements == NULL && options->basis_bytes == 0) {
    const char *name = options->basis != NULL ? options->basis : "standard";
    TRY(basis_by_name(transform, &request->field, name, error));
    request_add(&request->shape, "basis=%s", name);
    return GFT_OK;
  }
  if (options->basis != NULL || options->basis_elements == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "give either a basis by name, or both basis_elements and basis_bytes");
  }
  request_add(&request->shape, "basis=own");
  return basis_adopt(transform, &request->field, options->basis_elements, options->basis_bytes,
                     error);
}

gft_status transform_describe_ntt(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  TRY(transform_describe_input(request, error));
  Transform *transform = request->detail;
  unsigned layers = transform->log_positions;
  TRY(set_domain(request, options->log_domain != 0 ? options->log_domain : layers, error));
  if (options->skip > layers) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "skip is %" PRIu64 ", but 2^%u positions have only %u layers: lower it",
                options->skip, layers, layers);
  }
  transform->skip = (unsigned)options->skip;
  transform->inverse = options->inverse != 0;
  request_add(&request->problem, "direction=%s", transform->inverse ? "inverse" : "forward");
  TRY(describe_basis(request, error));
  if (transform->log_domain != layers) {
    request_add(&request->shape, "log_domain=%u", transform->log_domain);
  }
  if (transform->skip != 0) {
    request_add(&request->shape, "skip=%u", transform->skip);
  }
  return GFT_OK;
}

static gft_status describe_preset(Request *request, gft_error *error) {
  Transform *transform = request->detail;
  if (strcmp(request->options.preset, "plonky3") == 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the preset plonky3 needs a prime field, and %s is binary: choose one such as "
                "babybear-monty",
                request->field.name);
  }
  transform->reversed = strcmp(request->options.preset, "binius64") == 0;
  if (transform->reversed && !is_power_of_two(transform->lanes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the binius64 preset reverses the bits of the whole index, so its lanes must be a "
                "power of two, and %" PRIu64 " is not",
                transform->lanes);
  }
  return GFT_OK;
}

gft_status transform_add_copies(Request *request, gft_error *error) {
  uint64_t log_inv_rate = request->options.log_inv_rate;
  if (request->options.size > MAX_SIZE >> log_inv_rate) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the codeword would be past the limit of 2^%d elements",
                LOG_MAX_SIZE);
  }
  Transform *transform = request->detail;
  transform->log_copies = (unsigned)log_inv_rate;
  transform->skip = transform->log_copies;
  transform->log_positions += transform->log_copies;
  return GFT_OK;
}

gft_status transform_describe_encode(Request *request, gft_error *error) {
  TRY(transform_describe_input(request, error));
  TRY(describe_preset(request, error));
  TRY(transform_add_copies(request, error));
  Transform *transform = request->detail;
  TRY(set_domain(request, transform->log_positions, error));
  const char *basis = transform->reversed ? "gao-mateer" : "standard";
  return basis_by_name(transform, &request->field, basis, error);
}

uint64_t transform_count_output(const Call *call) {
  return transform_output_count(call->request->detail);
}

void transform_adjust_workload(const Request *request, Workload *workload) {
  workload->items = (double)transform_output_count(request->detail);
  workload->ceiling_bytes = 2 * workload->items * request->field.bytes;
}

gft_status transform_queue(const Call *call, gft_error *error) {
  return passes_run(call->plan, call_memory(call, 0), call_memory(call, 1), &call->launch, error);
}
