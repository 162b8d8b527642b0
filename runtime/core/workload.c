#include "runtime/core/workload.h"

#include "base/numbers.h"
#include "runtime/core/call.h"

#include <assert.h>
#include <stdlib.h>

const char *const BUFFER_ROLE_NAMES[] = {"input", "output", "in_place", "consumed"};

void workload_add(Workload *workload, Buffer buffer) {
  assert(workload->buffer_count < MAX_BUFFERS);
  workload->buffers[workload->buffer_count++] = buffer;
}

double workload_bytes(const Workload *workload) {
  double bytes = 0;
  for (size_t i = 0; i < workload->buffer_count; i++) {
    bytes += (double)workload->buffers[i].bytes;
  }
  return bytes;
}

/* A request exists only if its usual call can be measured. */
static void measure_usual(Call *call, const Request *request, Argument *arguments) {
  call_start_usual(call, request, arguments);
  call_measure(call, NULL);
}

void workload_lay_out(const Request *request, Workload *workload) {
  const Operation *operation = request->operation;
  Argument arguments[MAX_BUFFERS];
  Call call;
  measure_usual(&call, request, arguments);
  *workload = (Workload){.items = (double)request->options.size,
                         .unit = operation->unit,
                         .ceiling = operation->ceiling,
                         .waits = operation->waits};
  for (size_t i = 0; i < call.count; i++) {
    const Operand *operand = call_operand(&call, i);
    workload_add(workload, (Buffer){call_name(&call, i), operand->role, call.bytes[i],
                                    operand_content(operand, &request->options) == HOLDS_ELEMENTS,
                                    operand->on_host});
    bool moved = operation->ceiling == CEILING_COPY || operand->role != BUFFER_OUTPUT;
    workload->ceiling_bytes += moved && !operand->on_host ? (double)call.bytes[i] : 0;
    workload->arranges |= operand->structure != NULL;
  }
  if (operation->adjust_workload != NULL) {
    operation->adjust_workload(request, workload);
  }
}

void workload_structure(const Request *request, void *const *buffers) {
  Argument arguments[MAX_BUFFERS];
  Call call;
  measure_usual(&call, request, arguments);
  for (size_t i = 0; i < call.count; i++) {
    if (call_operand(&call, i)->structure != NULL) {
      call_operand(&call, i)->structure(request, buffers[i], arguments[i].count);
    }
  }
}

static gft_status structure_through(const gft_plan *plan, const Call *call, size_t index,
                                    void *buffer, void *copy, gft_error *error) {
  TRY(gft_download(plan->context, copy, buffer, call->bytes[index], NULL, error));
  call_operand(call, index)->structure(plan->request, copy, call->arguments[index].count);
  return gft_upload(plan->context, buffer, copy, call->bytes[index], NULL, error);
}

gft_status workload_arrange(const gft_plan *plan, void *const *buffers, gft_error *error) {
  Argument arguments[MAX_BUFFERS];
  Call call;
  measure_usual(&call, plan->request, arguments);
  for (size_t i = 0; i < call.count; i++) {
    if (call_operand(&call, i)->structure != NULL) {
      void *copy = malloc(max_u64(call.bytes[i], 1));
      if (copy == NULL) {
        return FAIL_MEMORY(error);
      }
      gft_status status = structure_through(plan, &call, i, buffers[i], copy, error);
      free(copy);
      TRY(status);
    }
  }
  return GFT_OK;
}

gft_status workload_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                            gft_error *error) {
  Argument arguments[MAX_BUFFERS];
  Call call;
  call_start_usual(&call, plan->request, arguments);
  for (size_t i = 0; i < call.count; i++) {
    arguments[i].memory = call_has(&call, i) ? buffers[i] : NULL;
  }
  return call_launch(plan, plan->request->operation, arguments, launch, error);
}
