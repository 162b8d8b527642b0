#include "runtime/ops/prime_ntt/transform.h"

#include "base/numbers.h"
#include "runtime/field/prime.h"
#include "runtime/ops/prime_ntt/schedule.h"

#include <inttypes.h>
#include <string.h>

static unsigned most_layers(const Field *field) {
  return (unsigned)min_u64(prime_two_adicity(field), MAX_POSITION_BITS);
}

static gft_status check_length(const Request *request, gft_error *error) {
  const Transform *transform = request->detail;
  const Field *field = &request->field;
  if (transform->log_positions > most_layers(field)) {
    bool has_root = transform->log_positions <= prime_two_adicity(field);
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "%s has no %s 2^%u points, since its longest transform has 2^%u: use fewer positions, or "
        "another field",
        field->name, has_root ? "transform of" : "root of unity for", transform->log_positions,
        most_layers(field));
  }
  return GFT_OK;
}

gft_status prime_describe_ntt(Request *request, gft_error *error) {
  const gft_plan_options *options = &request->options;
  TRY(transform_describe_input(request, error));
  TRY(check_length(request, error));
  if (options->coset >= request->field.prime) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the coset %" PRIu64 " is not in %s: it must be below %" PRIu64, options->coset,
                request->field.name, request->field.prime);
  }
  Transform *transform = request->detail;
  transform->inverse = options->inverse != 0;
  transform->reversed = options->order != NULL && strcmp(options->order, "reversed") == 0;
  request_add(&request->problem, "direction=%s", transform->inverse ? "inverse" : "forward");
  request_add(&request->shape, "order=%s", transform->reversed ? "reversed" : "natural");
  if (prime_coset(request) != 1) {
    request_add(&request->shape, "coset=%" PRIu64, options->coset);
  }
  return GFT_OK;
}

gft_status prime_describe_encode(Request *request, gft_error *error) {
  if (strcmp(request->options.preset, "plonky3") != 0) {
    return FAIL(
        error, GFT_ERROR_ARGUMENT,
        "the preset %s needs a field of characteristic 2, and %s is a prime field: choose plonky3",
        request->options.preset, request->field.name);
  }
  TRY(transform_describe_input(request, error));
  TRY(transform_add_copies(request, error));
  Transform *transform = request->detail;
  transform->reversed = true;
  return check_length(request, error);
}

typedef struct Shape {
  uint64_t layers;
  uint64_t lanes;
  const char *order;
  uint64_t coset;
} Shape;

bool prime_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  uint64_t tile_bits = settings_number(plan->variant, "tile", 0);
  const Shape shapes[] = {
      {tile_bits + 1, 1, "natural", 2}, /* two passes, and the second table */
      {tile_bits + 2, 1, "reversed", 0},
      {tile_bits, 1, "natural", 0},
      {tile_bits - 2, 3, "reversed", 2},
      {7, 46, "natural", 0},
      {3, 1 << (tile_bits - 2), "reversed", 0},
      {2, 5, "natural", 2},
      {1, 1, "natural", 0},
      {0, 2, "natural", 2},
  };
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  const Shape *shape = &shapes[index];
  uint64_t most = most_layers(&plan->request->field);
  if (options->preset != NULL) {
    options->log_inv_rate = min_u64(1 + index % 2, most);
  } else {
    options->order = shape->order;
    options->coset = shape->coset;
  }
  options->lanes = shape->lanes;
  options->size = shape->lanes << min_u64(shape->layers, most - options->log_inv_rate);
  return true;
}
