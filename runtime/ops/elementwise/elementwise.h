/* What the operations on templates/elementwise/tile.cu share. Their workloads hold the inputs in
 * order, and then the output. */
#ifndef RUNTIME_OPS_ELEMENTWISE_ELEMENTWISE_H
#define RUNTIME_OPS_ELEMENTWISE_ELEMENTWISE_H

#include "runtime/core/plan.h"
#include "templates/elementwise/arguments.h"

typedef struct Tiling {
  const Kernel *kernel;
  uint64_t tile_elements;
  uint64_t block_limit;
} Tiling;

/* Reads the plan's variant for the entry point of this name. */
gft_status tiling_init(Tiling *tiling, const gft_plan *plan, const char *entry, gft_error *error);
uint64_t tiling_blocks(const Tiling *tiling, uint64_t count);

/* Checks `input_count` arrays of `count` elements, and fills all the arguments but the output. */
gft_status elementwise_arguments(const gft_plan *plan, const void *const *inputs,
                                 size_t input_count, uint64_t count,
                                 ElementwiseArguments *arguments, gft_error *error);

/* Launches a plan whose state is a Tiling. `chain` is for mulchain, and otherwise 0. */
gft_status elementwise_launch(const gft_plan *plan, void *out, const void *const *inputs,
                              size_t input_count, uint64_t count, uint32_t chain,
                              const gft_launch *launch, gft_error *error);

/* Lays out arrays of the request's size, bound by copying, and counts elements as `unit`. */
void elementwise_workload(const Request *request, size_t input_count, const char *unit,
                          Workload *workload);

/* Members of an Operation, for one whose state starts with a Tiling. */
gft_status elementwise_prepare(gft_plan *plan, gft_error *error);
bool elementwise_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
