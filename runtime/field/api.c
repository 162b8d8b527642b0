#include "gftune/field.h"

#include "runtime/core/plan.h"

#include <stdio.h>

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

static gft_status apply(Element (*operation)(const Field *, Element, Element), const gft_plan *plan,
                        void *out, const void *a, const void *b, gft_error *error) {
  TRY(check_call(plan, out, a, b, error));
  const Field *field = &plan->request->field;
  field_store(field, out, 0, operation(field, field_load(field, a, 0), field_load(field, b, 0)));
  return GFT_OK;
}

gft_status gft_field_add(const gft_plan *plan, void *out, const void *a, const void *b,
                         gft_error *error) {
  return apply(field_add, plan, out, a, b, error);
}

gft_status gft_field_sub(const gft_plan *plan, void *out, const void *a, const void *b,
                         gft_error *error) {
  return apply(field_sub, plan, out, a, b, error);
}

gft_status gft_field_mul(const gft_plan *plan, void *out, const void *a, const void *b,
                         gft_error *error) {
  return apply(field_mul, plan, out, a, b, error);
}

uint64_t gft_field_prime(const gft_plan *plan) {
  return plan != NULL ? plan->request->field.prime : 0;
}

gft_status gft_field_inverse(const gft_plan *plan, void *out, const void *a, gft_error *error) {
  TRY(check_call(plan, out, a, a, error));
  const Field *field = &plan->request->field;
  field_store(field, out, 0, field_inverse(field, field_load(field, a, 0)));
  return GFT_OK;
}

static size_t hand_over(Text *text, char *note, size_t capacity) {
  int length = snprintf(note, note != NULL ? capacity : 0, "%s", text_string(text));
  text_free(text);
  return (size_t)length;
}

size_t gft_field_note(const char *field, char *note, size_t capacity) {
  Text text = {0};
  field_write_note(field, &text);
  return hand_over(&text, note, capacity);
}

size_t gft_expr_note(const char *expr, const char *field, char *note, size_t capacity) {
  Text text = {0};
  expr_write_note(expr, field, &text);
  return hand_over(&text, note, capacity);
}
