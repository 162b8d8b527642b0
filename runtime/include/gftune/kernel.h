/* Your own kernels. After `gftune tune horner.lua`, the operation "kernel:horner" exists in that
 * database, and gft_plan_create makes its plan. It takes the options field, size and variant. */
#ifndef GFTUNE_KERNEL_H
#define GFTUNE_KERNEL_H

#include "plan.h"

/* Launches the kernel over `size` items, or does nothing if that is zero. `buffers` and `numbers`
 * are arrays in host memory, with one entry for each that the kernel's file declares, in its order.
 * Each buffer is device memory of the length that the file gives it at this size. One
 * whose length came from an input file may have any that the kernel keeps within. */
GFT_API gft_status gft_kernel(const gft_plan *plan, void *const *buffers, size_t buffer_count,
                              const uint64_t *numbers, size_t number_count, uint64_t size,
                              const gft_launch *launch, gft_error *error);

#endif
