#include "gftune/field.h"

#include "runtime/core/plan.h"

static gft_status check_call(const gft_plan *plan, const void *out, const void *a, const void *b,
                             gft_error *error) {
  if (plan == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the plan is NULL; make one with gft_plan_create");
  }
  if (out == NULL || a == NULL || b == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "an element is NULL; pass pointers to host memory");
  }
  TRY(field_check_elements(&plan->request->field, "a", a, 0, 1, error));
  return field_check_elements(&plan->request->field, "b", b, 0, 1, error);
}

gft_status gft_field_add(const gft_plan *plan, void *out, const void *a, const void *b,
                         gft_error *error) {
  TRY(check_call(plan, out, a, b, error));
  const Field *field = &plan->request->field;
  field_store(field, out, 0, field_add(field, field_load(field, a, 0), field_load(field, b, 0)));
  return GFT_OK;
}

gft_status gft_field_mul(const gft_plan *plan, void *out, const void *a, const void *b,
                         gft_error *error) {
  TRY(check_call(plan, out, a, b, error));
  const Field *field = &plan->request->field;
  field_store(field, out, 0, field_mul(field, field_load(field, a, 0), field_load(field, b, 0)));
  return GFT_OK;
}

gft_status gft_field_inverse(const gft_plan *plan, void *out, const void *a, gft_error *error) {
  TRY(check_call(plan, out, a, a, error));
  const Field *field = &plan->request->field;
  field_store(field, out, 0, field_inverse(field, field_load(field, a, 0)));
  return GFT_OK;
}
