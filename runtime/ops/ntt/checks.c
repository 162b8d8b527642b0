#include "runtime/ops/ntt/checks.h"

#include "base/numbers.h"
#include "runtime/ops/ntt/schedule.h"

enum {
  LONG_TWIDDLES = 30 /* a domain with this many more bits has no short ones */
};

typedef struct Shape {
  unsigned layers;
  unsigned skip; /* encode takes it as the rate */
  unsigned lanes;
  unsigned extra_domain; /* encode has none */
} Shape;

bool transform_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options) {
  unsigned tile_bits = tiling_from_variant(plan->variant).tile_bits;
  const Shape shapes[] = {
      {tile_bits - 3, 1, 7, 0}, /* the unrolled forms, one with a column past the edge */
      {tile_bits - 2, 1, 4, 0},
      {tile_bits - 3, 1, 8, LONG_TWIDDLES},
      {tile_bits - 2, 0, 4, LONG_TWIDDLES},
      {tile_bits - 1, 0, 4, 1}, /* two passes */
      {tile_bits, 0, 1, 0},     /* rows of one element */
      {6, 1, 46, 0},
      {3, 10, 3, 0},  /* tiles filled out with higher bits */
      {3, 0, 512, 0}, /* rows that repeat */
      {0, 4, 2, 0},   /* no layers */
      {0, 0, 1, 0},
  };
  if (index >= COUNT_OF(shapes)) {
    return false;
  }
  const Shape *shape = &shapes[index];
  const Transform *transform = plan->request->detail;
  unsigned degree = plan->request->field.degree;
  bool encodes = transform->log_copies > 0 || transform->cut_bits > 0;
  uint64_t skip = min_u64(max_u64(shape->skip, encodes), degree);
  uint64_t layers = min_u64(shape->layers, degree - skip);
  options->lanes = transform->reversed ? 1U << ceiling_log2(shape->lanes) : shape->lanes;
  if (encodes) {
    options->size = options->lanes << layers;
    options->log_inv_rate = skip;
    return true;
  }
  options->size = options->lanes << (layers + skip);
  options->skip = skip;
  options->log_domain = min_u64(layers + skip + shape->extra_domain, degree);
  options->basis = NULL;
  options->basis_elements = NULL;
  options->basis_bytes = 0;
  return true;
}
