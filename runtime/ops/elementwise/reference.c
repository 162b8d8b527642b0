#include "runtime/ops/elementwise/reference.h"

static void multiply(const Request *request, const void *a, const void *b, void *out) {
  const Field *field = &request->field;
  for (uint64_t i = 0; i < request->options.size; i++) {
    field_store(field, out, i, field_mul(field, field_load(field, a, i), field_load(field, b, i)));
  }
}

gft_status reference_mul(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  multiply(request, buffers[1], buffers[2], buffers[0]);
  return GFT_OK;
}

gft_status reference_square(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  multiply(request, buffers[1], buffers[1], buffers[0]);
  return GFT_OK;
}

gft_status reference_inv(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  for (uint64_t i = 0; i < request->options.size; i++) {
    field_store(field, buffers[0], i, field_inverse(field, field_load(field, buffers[1], i)));
  }
  return GFT_OK;
}

gft_status reference_map(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  unsigned count = expr_variable_count(request->expr);
  Element variables[EXPR_MAX_VARIABLES];
  for (unsigned scalar = 0; scalar < expr_scalar_count(request->expr); scalar++) {
    variables[count + scalar] = field_load(field, buffers[1], scalar);
  }
  for (uint64_t i = 0; i < request->options.size; i++) {
    for (unsigned variable = 0; variable < count; variable++) {
      variables[variable] = field_load(field, buffers[2 + variable], i);
    }
    field_store(field, buffers[0], i, expr_evaluate(request->expr, field, variables));
  }
  return GFT_OK;
}

gft_status reference_dot(const Request *request, void *const *buffers, gft_error *error) {
  (void)error;
  const Field *field = &request->field;
  Element sum = field_from_word(0);
  for (uint64_t i = 0; i < request->options.size; i++) {
    Element a = field_load(field, buffers[1], i);
    Element b = field_load(field, buffers[2], i);
    sum = field_add(field, sum, field_mul(field, a, b));
  }
  field_store(field, buffers[0], 0, sum);
  return GFT_OK;
}

void reference_mulchain(const Request *request, uint32_t chain, void *const *buffers) {
  const Field *field = &request->field;
  for (uint64_t i = 0; i < request->options.size; i++) {
    Element earlier = field_load(field, buffers[1], i);
    Element later = field_load(field, buffers[2], i);
    for (uint32_t step = 0; step < chain; step++) {
      Element product = field_mul(field, earlier, later);
      earlier = later;
      later = product;
    }
    field_store(field, buffers[0], i, later);
  }
}
