/* What the operations on templates/elementwise/tile.cu share. Their operands are the output, and
 * then the inputs. */
#ifndef RUNTIME_OPS_ELEMENTWISE_ELEMENTWISE_H
#define RUNTIME_OPS_ELEMENTWISE_ELEMENTWISE_H

#include "gftune/elementwise.h"
#include "runtime/core/baselines.h"
#include "runtime/core/call.h"
#include "runtime/ops/elementwise/reference.h"
#include "templates/elementwise/arguments.h"

// clang-format off
#define ELEMENTWISE_OUT(meaning) \
  {"out", BUFFER_OUTPUT, HOLDS_ELEMENTS, meaning, .per_size = 1, .sharing = shares_start}
#define ELEMENTWISE_INPUT(name, meaning) \
  {name, BUFFER_INPUT, HOLDS_ELEMENTS, meaning, .gives = MEMBER(size)}
// clang-format on

typedef struct Tiling {
  const Kernel *kernel;
  uint64_t tile_elements;
  uint64_t block_limit;
} Tiling;

/* Reads the plan's variant for the entry point of this name. */
gft_status tiling_init(Tiling *tiling, const gft_plan *plan, const char *entry, gft_error *error);
uint64_t tiling_blocks(const Tiling *tiling, uint64_t count);

/* Sets all but `chain`, for a call whose arrays start at its argument `first_input`. */
void elementwise_fill(ElementwiseArguments *arguments, const Call *call, void *out,
                      size_t first_input);

/* Queues the tiles of a call, given the kernel's arguments. */
gft_status elementwise_queue_tiles(const Call *call, const void *arguments, gft_error *error);

/* Queues the tiles of a call's inputs, with results to `out`. `chain` is mulchain's, or else 0. */
gft_status elementwise_queue(const Call *call, void *out, uint32_t chain, gft_error *error);

/* Members of an Operation, for one whose state starts with a Tiling. */
gft_status elementwise_prepare(gft_plan *plan, gft_error *error);
gft_status elementwise_launch(const Call *call, gft_error *error);
bool elementwise_check_shape(const gft_plan *plan, size_t index, gft_plan_options *options);

#endif
