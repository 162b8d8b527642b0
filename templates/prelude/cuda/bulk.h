/* The bulk copy engine of sm_90 and later. One thread has it move a strip of a matrix between
 * global and shared memory, which costs the others neither instructions nor their turn at shared
 * memory. */
#include "templates/prelude/matrix.h"

/* It lies in shared memory, for one thread to use, with at most a load and a store under way. */
typedef struct {
  u64 loaded; /* a barrier that counts bytes */
} Copier;

DEVICE u32 shared_address(const void *address) {
  return (u32)__cvta_generic_to_shared(address);
}

/* A thread calls this after writing shared memory that the engine is to read, before a barrier. */
DEVICE void bulk_fence(Copier *copier) {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

DEVICE void bulk_start(Copier *copier) {
  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(shared_address(copier)) : "memory");
  bulk_fence(copier);
}

/* From sm_100 on, a load that names the cluster goes through a call to the driver. */
#if __CUDA_ARCH__ >= 1000
#define BULK_LOAD "cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes"
#else
#define BULK_LOAD "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
#endif

DEVICE void bulk_load(Copier *copier, Strip strip) {
  asm volatile("mbarrier.expect_tx.shared.b64 [%0], %1;" ::"r"(shared_address(copier)),
               "r"(strip.rows * BOX_ROW_BYTES)
               : "memory");
  UNROLL
  for (u32 row = 0; row < strip.rows; row += BOX_ROWS) {
    u32 box = shared_address(strip.shared) + row * BOX_ROW_BYTES;
    asm volatile(BULK_LOAD " [%0], [%1, {%2, %3}], [%4];" ::"r"(box), "l"(strip.map),
                 "r"(strip.first_byte / 8), "r"(strip.first_row + row), "r"(shared_address(copier))
                 : "memory");
  }
}

/* Other threads may read the strip after a barrier that follows this. */
DEVICE void bulk_await_load(Copier *copier) {
  u64 phase;
  u32 done;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];"
               : "=l"(phase)
               : "r"(shared_address(copier))
               : "memory");
  do {
    asm volatile("{ .reg .pred p; mbarrier.try_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done)
                 : "r"(shared_address(copier)), "l"(phase)
                 : "memory");
  } while (!done);
}

DEVICE void bulk_store(Copier *copier, Strip strip) {
  UNROLL
  for (u32 row = 0; row < strip.rows; row += BOX_ROWS) {
    u32 box = shared_address(strip.shared) + row * BOX_ROW_BYTES;
    asm volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];" ::"r"(box),
        "l"(strip.map), "r"(strip.first_byte / 8), "r"(strip.first_row + row)
        : "memory");
  }
  asm volatile("cp.async.bulk.commit_group;" ::: "memory");
}

/* Waits until the last store, if any, has read its strip. The thread must do so before it ends. */
DEVICE void bulk_await_store(Copier *copier) {
  asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
}
