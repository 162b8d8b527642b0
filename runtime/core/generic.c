/* Launching any plan from an array of operands that carry their lengths. */
#include "gftune/generic.h"

#include "runtime/core/call.h"

#include <inttypes.h>

static gft_status start(Call *call, const gft_plan *plan, Argument *arguments,
                        const gft_operand *operands, size_t count, gft_error *error) {
  REQUIRE(plan, error);
  REQUIRE(operands, error);
  const Operation *operation = plan->request->operation;
  if (operation->access != ACCESS_PUBLIC) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s is not one launch: %s", operation->name,
                operation->access == ACCESS_TIMING ? "it is only for timing"
                                                   : "call its own functions");
  }
  call_start(call, plan->request, arguments);
  if (count != call->count) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "this plan for %s takes %zu operands, not %zu: gft_plan_operand_name lists them",
                operation->name, call->count, count);
  }
  return GFT_OK;
}

static gft_status take_operand(Call *call, size_t index, const gft_operand *given,
                               gft_error *error) {
  const Operand *operand = call_operand(call, index);
  call->arguments[index] = (Argument){given->memory, given->number};
  if (operand->holds == HOLDS_NUMBER || !operand_is_given(operand)) {
    return GFT_OK;
  }
  uint64_t unit = call_unit_bytes(call, index);
  uint64_t count = unit > 0 ? given->bytes / unit : 0;
  if (count * unit != given->bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s has %" PRIu64 " bytes, which is not a whole number of %s of %" PRIu64 " bytes",
                call_name(call, index), given->bytes, operand_noun(operand).many, unit);
  }
  call->arguments[index].count = count;
  return GFT_OK;
}

static gft_status measure(Call *call, const gft_operand *operands, gft_error *error) {
  for (size_t i = 0; i < call->count; i++) {
    TRY(take_operand(call, i, &operands[i], error));
  }
  return call_measure(call, error);
}

static bool is_blank(const gft_operand *operand) {
  return operand->memory == NULL && operand->bytes == 0;
}

gft_status gft_plan_measure(const gft_plan *plan, gft_operand *operands, size_t operand_count,
                            uint64_t *scratch_bytes, gft_error *error) {
  Argument arguments[MAX_BUFFERS];
  Call call;
  TRY(start(&call, plan, arguments, operands, operand_count, error));
  TRY(measure(&call, operands, error));
  for (size_t i = 0; i < call.count; i++) {
    const Operand *operand = call_operand(&call, i);
    if (!is_blank(&operands[i])) {
      TRY(call_expect_bytes(&call, i, operands[i].bytes, error));
    } else if (!operand->optional) {
      operands[i].bytes = call.bytes[i];
    }
  }
  if (scratch_bytes != NULL) {
    *scratch_bytes = call_scratch_bytes(&call, plan);
  }
  return GFT_OK;
}

gft_status gft_plan_launch(const gft_plan *plan, const gft_operand *operands, size_t operand_count,
                           const gft_launch *launch, gft_error *error) {
  Argument arguments[MAX_BUFFERS];
  Call call;
  TRY(start(&call, plan, arguments, operands, operand_count, error));
  TRY(measure(&call, operands, error));
  for (size_t i = 0; i < call.count; i++) {
    if (!is_blank(&operands[i])) {
      TRY(call_expect_bytes(&call, i, operands[i].bytes, error));
    }
    if (operands[i].memory == NULL && operands[i].bytes > 0) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s must not be NULL, since it has a length",
                  call_name(&call, i));
    }
  }
  return call_queue(&call, plan, launch, error);
}

const char *gft_plan_operand_name(const gft_plan *plan, size_t index) {
  if (plan == NULL) {
    return NULL;
  }
  Call call;
  call_start(&call, plan->request, NULL);
  return index < call.count ? call_name(&call, index) : NULL;
}
