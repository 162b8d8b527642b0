/* The inside of a plan, and what launch functions share. */
#ifndef RUNTIME_CORE_PLAN_H
#define RUNTIME_CORE_PLAN_H

#include "runtime/core/context.h"
#include "runtime/core/operation.h"

struct gft_plan {
  gft_context *context;
  Device *device;
  Request *request;
  char variant[VARIANT_CAPACITY];
  gft_origin origin;
  Module *module;
  bool borrows_module;
  void *state; /* the operation's own */
};

/* What gft_plan_create does once it has a request, which this copies. */
gft_status plan_create(gft_plan **plan, gft_context *context, const Request *request,
                       gft_error *error);

/* Makes a plan from compiled code, with no look-up and no check. It copies the request. */
gft_status plan_load(gft_plan **plan, gft_context *context, const Request *request,
                     const char *variant, const Image *image, gft_error *error);

/* Makes a plan for another shape of the same problem. It must not outlive `original`. */
gft_status plan_reshape(gft_plan **plan, const gft_plan *original, const gft_plan_options *options,
                        gft_error *error);

/* For `prepare`: allocates zeroed state, and finds an entry point. */
gft_status plan_allocate_state(gft_plan *plan, size_t bytes, gft_error *error);
gft_status plan_kernel(const gft_plan *plan, const char *name, const Kernel **kernel,
                       gft_error *error);

/* For `prepare`: copies data into new device memory, which `release` frees even if this fails. */
gft_status plan_upload(const gft_plan *plan, void **memory, const void *data, uint64_t bytes,
                       gft_error *error);

/* The most blocks that the `waves` axis allows a launch: that many for each SM, or for "all" as
 * many as a grid can hold. */
uint64_t plan_block_limit(const gft_plan *plan);

/* For launch functions: refuse a NULL plan, or one made for another operation. */
gft_status plan_expect(const gft_plan *plan, const Operation *operation, gft_error *error);

/* Refuses an array of `count` elements that is NULL, misaligned or too long to address. */
gft_status plan_check_elements(const gft_plan *plan, const char *name, const void *array,
                               uint64_t count, gft_error *error);

/* Refuses a launch whose scratch is missing, misaligned or smaller than `bytes`. */
gft_status launch_check_scratch(const gft_launch *launch, uint64_t bytes, gft_error *error);

/* Refuses such a launch if the scratch that it uses overlaps an array. */
gft_status launch_check_apart(const gft_launch *launch, uint64_t scratch_bytes, const char *name,
                              const void *memory, uint64_t bytes, gft_error *error);

static inline void *launch_stream(const gft_launch *launch) {
  return launch != NULL ? launch->stream : NULL;
}

#endif
