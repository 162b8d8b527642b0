#include "runtime/core/plan.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A plan with its request and variant, and no module yet. */
static gft_status start(gft_plan **plan, gft_context *context, const Operation *operation,
                        const gft_plan_options *options, const char *variant, gft_error *error) {
  *plan = calloc(1, sizeof **plan);
  if (*plan == NULL) {
    return FAIL_MEMORY(error);
  }
  (*plan)->context = context;
  (*plan)->device = context->device;
  (*plan)->origin = GFT_ORIGIN_REQUESTED;
  string_copy((*plan)->variant, sizeof(*plan)->variant, variant);
  return request_create(&(*plan)->request, operation, options, error);
}

/* Prepares a plan that has come this far, and frees one that has not or cannot be prepared. */
static gft_status finish(gft_plan **plan, gft_status status, gft_error *error) {
  if (status == GFT_OK) {
    status = (*plan)->request->operation->prepare(*plan, error);
  }
  if (status != GFT_OK) {
    gft_plan_free(*plan);
    *plan = NULL;
  }
  return status;
}

gft_status plan_load(gft_plan **plan, gft_context *context, const Request *request,
                     const char *variant, const Image *image, gft_error *error) {
  gft_status status = start(plan, context, request->operation, &request->options, variant, error);
  if (status == GFT_OK) {
    status = device_load(context->device, image, &(*plan)->module, error);
  }
  return finish(plan, status, error);
}

gft_status plan_reshape(gft_plan **plan, const gft_plan *original, const gft_plan_options *options,
                        gft_error *error) {
  const Operation *operation = original->request->operation;
  gft_status status = start(plan, original->context, operation, options, original->variant, error);
  if (status == GFT_OK) {
    (*plan)->origin = original->origin;
    (*plan)->module = original->module;
    (*plan)->borrows_module = true;
  }
  return finish(plan, status, error);
}

void gft_plan_free(gft_plan *plan) {
  if (plan == NULL) {
    return;
  }
  if (plan->state != NULL && plan->request->operation->release != NULL) {
    plan->request->operation->release(plan);
  }
  free(plan->state);
  if (plan->module != NULL && !plan->borrows_module) {
    device_unload(plan->device, plan->module);
  }
  request_free(plan->request);
  free(plan);
}

gft_origin gft_plan_origin(const gft_plan *plan) {
  return plan != NULL ? plan->origin : GFT_ORIGIN_MODEL;
}

const char *gft_origin_name(gft_origin origin) {
  static const char *const names[] = {"tuned", "nearest", "shipped", "model", "requested"};
  return (size_t)origin < COUNT_OF(names) ? names[origin] : "unknown";
}

const char *gft_plan_variant(const gft_plan *plan) {
  return plan != NULL ? plan->variant : "";
}

const char *gft_plan_field(const gft_plan *plan) {
  return plan != NULL ? plan->request->field.name : "";
}

const char *gft_plan_variable_name(const gft_plan *plan, size_t index) {
  const Expr *expr = plan != NULL ? plan->request->expr : NULL;
  bool exists = expr != NULL && index < expr_variable_count(expr);
  return exists ? expr_variable_name(expr, (unsigned)index) : NULL;
}

uint64_t gft_plan_element_bytes(const gft_plan *plan) {
  return plan != NULL ? plan->request->field.bytes : 0;
}

uint64_t gft_plan_scratch_bytes(const gft_plan *plan, uint64_t size) {
  bool needed = plan != NULL && plan->request->operation->scratch_bytes != NULL;
  return needed ? plan->request->operation->scratch_bytes(plan, size) : 0;
}

gft_status plan_allocate_state(gft_plan *plan, size_t bytes, gft_error *error) {
  plan->state = calloc(1, bytes);
  return plan->state != NULL ? GFT_OK : FAIL_MEMORY(error);
}

gft_status plan_kernel(const gft_plan *plan, const char *name, const Kernel **kernel,
                       gft_error *error) {
  *kernel = module_kernel(plan->module, name);
  if (*kernel == NULL) {
    return FAIL(error, GFT_ERROR_INTERNAL, "the code of %s has no entry point '%s'",
                plan->request->operation->name, name);
  }
  return GFT_OK;
}

gft_status plan_upload(const gft_plan *plan, void **memory, const void *data, uint64_t bytes,
                       gft_error *error) {
  TRY(gft_alloc(plan->context, memory, bytes, error));
  return gft_upload(plan->context, *memory, data, bytes, NULL, error);
}

uint64_t plan_block_limit(const gft_plan *plan) {
  uint64_t waves = settings_number(plan->variant, "waves", 0);
  uint64_t sm_count = (uint64_t)device_info(plan->device)->model.sm_count;
  return waves > 0 ? waves * sm_count : INT32_MAX;
}

gft_status plan_expect(const gft_plan *plan, const Operation *operation, gft_error *error) {
  REQUIRE(plan, error);
  if (plan->request->operation != operation &&
      plan->request->operation != operation->in_prime_fields) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "this call needs a plan made for %s, not for %s",
                operation->name, plan->request->operation->name);
  }
  return GFT_OK;
}

gft_status plan_check_elements(const gft_plan *plan, const char *name, const void *array,
                               uint64_t count, gft_error *error) {
  uint64_t bytes = plan->request->field.bytes;
  uint64_t alignment = min_u64(bytes & (~bytes + 1), 16);
  if (count > MAX_SIZE) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s has %" PRIu64 " elements, past the limit of 2^%d",
                name, count, LOG_MAX_SIZE);
  }
  if (count > 0 && array == NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must not be NULL", name);
  }
  if (count > 0 && ((uintptr_t)array & (alignment - 1)) != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "%s must be aligned to %" PRIu64 " bytes", name,
                alignment);
  }
  return GFT_OK;
}

gft_status launch_check_scratch(const gft_launch *launch, uint64_t bytes, gft_error *error) {
  if (bytes == 0) {
    return GFT_OK;
  }
  uint64_t given = launch != NULL && launch->scratch != NULL ? launch->scratch_bytes : 0;
  if (given < bytes) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "this launch needs %" PRIu64 " bytes of scratch and was given %" PRIu64
                ": ask gft_plan_scratch_bytes, and pass the memory in a gft_launch",
                bytes, given);
  }
  if ((uintptr_t)launch->scratch % 16 != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the scratch must be aligned to 16 bytes");
  }
  return GFT_OK;
}

gft_status launch_check_apart(const gft_launch *launch, uint64_t scratch_bytes, const char *name,
                              const void *memory, uint64_t bytes, gft_error *error) {
  if (scratch_bytes > 0 && ranges_overlap(launch->scratch, scratch_bytes, memory, bytes)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "the scratch overlaps %s: give it memory of its own",
                name);
  }
  return GFT_OK;
}
