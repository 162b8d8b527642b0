/* Where a call's arguments lie, and its launch. */
#include "runtime/core/call.h"

#include "base/numbers.h"

#include <inttypes.h>

Sharing shares_start(const Call *call) {
  (void)call;
  return SHARES_START;
}

Sharing shares_anything(const Call *call) {
  (void)call;
  return SHARES_ANYTHING;
}

/* An optional operand whose count follows from others is left out by its memory alone. */
static gft_status check_absent(Call *call, size_t index, gft_error *error) {
  const Operand *operand = call_operand(call, index);
  if (!operand->optional || operand_is_given(operand)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must not be NULL", call_name(call, index));
  }
  call->arguments[index].count = 0;
  call->bytes[index] = 0;
  return GFT_OK;
}

static gft_status refuse_surplus(const Call *call, size_t index, gft_error *error) {
  const Operand *operand = call_operand(call, index);
  bool lacks = operand->when != 0 && option_number(&call->request->options, operand->when) == 0;
  return FAIL(error, GFT_ERROR_ARGUMENT, "this plan takes no %s: pass NULL, or make it %s %s",
              operand->name, lacks ? "with" : "without",
              option_of(lacks ? operand->when : operand->unless)->name);
}

static inline gft_status check_memory(Call *call, size_t index, gft_error *error) {
  const Operand *operand = call_operand(call, index);
  const Argument *argument = &call->arguments[index];
  if (call->bytes[index] == 0) {
    bool surplus = argument->memory != NULL && !call_has(call, index);
    return surplus ? refuse_surplus(call, index, error) : GFT_OK;
  }
  if (argument->memory == NULL) {
    return check_absent(call, index, error);
  }
  if (operand->on_host) {
    bool readable = operand->holds == HOLDS_ELEMENTS && operand->role != BUFFER_OUTPUT;
    return readable ? field_check_elements(&call->request->field, call_name(call, index),
                                           argument->memory, 0, argument->count, error)
                    : GFT_OK;
  }
  uint64_t misaligned = call->request->rules[index].misaligned;
  if (((uintptr_t)argument->memory & misaligned) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must be aligned to %" PRIu64 " bytes",
                call_name(call, index), misaligned + 1);
  }
  return GFT_OK;
}

static gft_status judge_overlap(const Call *call, size_t written, size_t other, gft_error *error) {
  const Operand *operand = call_operand(call, written);
  Sharing sharing = operand->sharing != NULL ? operand->sharing(call) : SHARES_NOTHING;
  bool may_replace = sharing == SHARES_START && call_operand(call, other)->role == BUFFER_INPUT;
  if (sharing == SHARES_ANYTHING || operand->on_host != call_operand(call, other)->on_host ||
      (may_replace && call_memory(call, written) == call_memory(call, other))) {
    return GFT_OK;
  }
  return FAIL(error, GFT_ERROR_ARGUMENT, "%s overlaps %s: give it memory of its own%s",
              call_name(call, written), call_name(call, other),
              may_replace ? ", or let both start at one address" : "");
}

static inline gft_status check_apart(const Call *call, size_t written, gft_error *error) {
  const void *memory = call_memory(call, written);
  uint64_t bytes = call->bytes[written];
  for (size_t i = 0; i < call->count; i++) {
    if (i != written && ranges_overlap(memory, bytes, call_memory(call, i), call->bytes[i])) {
      TRY(judge_overlap(call, written, i, error));
    }
  }
  return GFT_OK;
}

uint64_t call_scratch_bytes(const Call *call, const gft_plan *plan) {
  const Operation *operation = call->request->operation;
  bool needed = call->needs_scratch && operation->scratch_bytes != NULL;
  return needed ? operation->scratch_bytes(plan, call->size) : 0;
}

static gft_status check_scratch(const Call *call, const gft_launch *launch, uint64_t bytes,
                                gft_error *error) {
  TRY(launch_check_scratch(launch, bytes, error));
  for (size_t i = 0; i < call->count; i++) {
    if (!call_operand(call, i)->on_host) {
      TRY(launch_check_apart(launch, bytes, call_name(call, i), call_memory(call, i),
                             call->bytes[i], error));
    }
  }
  return GFT_OK;
}

gft_status call_queue(Call *call, const gft_plan *plan, const gft_launch *launch,
                      gft_error *error) {
  for (size_t i = 0; i < call->count; i++) {
    TRY(check_memory(call, i, error));
  }
  for (size_t i = 0; i < call->count; i++) {
    if (call_operand(call, i)->role != BUFFER_INPUT) {
      TRY(check_apart(call, i, error));
    }
  }
  uint64_t scratch_bytes = call_scratch_bytes(call, plan);
  if (scratch_bytes > 0) {
    TRY(check_scratch(call, launch, scratch_bytes, error));
  }
  call->plan = plan;
  call->launch = launch != NULL ? *launch : (gft_launch){0};
  return call->request->operation->launch(call, error);
}

gft_status call_launch(const gft_plan *plan, const Operation *operation, Argument *arguments,
                       const gft_launch *launch, gft_error *error) {
  TRY(plan_expect(plan, operation, error));
  Call call;
  call_start(&call, plan->request, arguments);
  TRY(call_measure(&call, error));
  return call_queue(&call, plan, launch, error);
}
