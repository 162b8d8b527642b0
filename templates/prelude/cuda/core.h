/* The CUDA prelude. Kernels reach the hardware only through these names, which the `host` prelude
 * also defines. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef u32 uint32_t; /* for the argument structs, which the runtime shares */
typedef u64 uint64_t;

#define DEVICE static __device__ __forceinline__
#define DEVICE_NO_INLINE static __device__ __noinline__
#define DEVICE_TABLE static __constant__ const
#define ALIGNED(bytes) __align__(bytes)
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")

/* Exports `DEVICE void name(const Arguments *)` as a kernel. */
#define ENTRY(name, Arguments, block, min_blocks)                                                  \
  extern "C" __global__ void __launch_bounds__(block, min_blocks)                                  \
      gftune_##name(const __grid_constant__ Arguments arguments) {                                 \
    name(&arguments);                                                                              \
  }

enum {
  WARP = 32
};

/* The widest access to memory. */
typedef struct ALIGNED(16) {
  u64 low;
  u64 high;
} Bytes16;

DEVICE u32 thread_index(void) {
  return threadIdx.x;
}

DEVICE u32 block_index(void) {
  return blockIdx.x;
}

DEVICE u32 block_count(void) {
  return gridDim.x;
}

/* The entry point's shared bytes, aligned to 1024. They start with arbitrary contents. */
DEVICE void *shared_memory(void) {
  extern __shared__ __align__(1024) u8 shared_bytes[];
  return shared_bytes;
}

/* Every thread of the block must reach it. */
DEVICE void block_barrier(void) {
  __syncthreads();
}

/* This and the shuffles need all 32 threads of the warp. */
DEVICE void warp_barrier(void) {
  __syncwarp();
}

DEVICE u32 shuffle32(u32 value, u32 lane) {
  return __shfl_sync(~0U, value, lane);
}

/* Reads the lane at `place` mod `team`, among the caller's `team` neighbours: a power of two. */
DEVICE u32 shuffle_in_team(u32 value, u32 place, u32 team) {
  return __shfl_sync(~0U, value, place, team);
}

DEVICE u64 shuffle64(u64 value, u32 lane) {
  return __shfl_sync(~0U, value, lane);
}

DEVICE u64 shuffle_xor64(u64 value, u32 lane_mask) {
  return __shfl_xor_sync(~0U, value, lane_mask);
}

/* The XOR of `value` over the warp, in every thread. */
DEVICE u32 warp_xor32(u32 value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_xor_sync(~0U, value);
#else
  UNROLL
  for (u32 mask = WARP / 2; mask > 0; mask /= 2) {
    value ^= __shfl_xor_sync(~0U, value, mask);
  }
  return value;
#endif
}

DEVICE void atomic_xor64(u64 *address, u64 value) {
  atomicXor(address, value);
}

/* These return the value before the addition. */
DEVICE u32 atomic_add32(u32 *address, u32 value) {
  return atomicAdd(address, value);
}

DEVICE u64 atomic_add64(u64 *address, u64 value) {
  return atomicAdd(address, value);
}

/* Order this thread's accesses as other blocks see them, and as the host does. */
DEVICE void fence_device(void) {
  __threadfence();
}

DEVICE void fence_system(void) {
  __threadfence_system();
}

/* Global memory that is touched once, and should be the first to leave the caches. */
DEVICE Bytes16 load_streaming(const void *address) {
  ulonglong2 words = __ldcs((const ulonglong2 *)address);
  Bytes16 value = {words.x, words.y};
  return value;
}

DEVICE void store_streaming(void *address, Bytes16 value) {
  __stcs((ulonglong2 *)address, make_ulonglong2(value.low, value.high));
}

/* Global memory that another block of this launch wrote: the load goes past L1. */
DEVICE u64 load_coherent64(const u64 *address) {
  return __ldcg(address);
}

/* The low and the high word of the carry-less product of a and b, XOR c. */
DEVICE u64 clmad_lo(u64 a, u64 b, u64 c) {
  u64 result;
  asm("clmad.lo.u64 %0, %1, %2, %3;" : "=l"(result) : "l"(a), "l"(b), "l"(c));
  return result;
}

DEVICE u64 clmad_hi(u64 a, u64 b, u64 c) {
  u64 result;
  asm("clmad.hi.u64 %0, %1, %2, %3;" : "=l"(result) : "l"(a), "l"(b), "l"(c));
  return result;
}

/* In C, the product of two masked halves may be widened to a 64-bit multiply, which costs more. */
DEVICE u64 multiply_wide(u32 a, u32 b) {
  u64 result;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(result) : "r"(a), "r"(b));
  return result;
}

DEVICE u32 low32(u64 value) {
  return (u32)value;
}

DEVICE u32 high32(u64 value) {
  return (u32)(value >> 32);
}

DEVICE u64 join32(u32 low, u32 high) {
  u64 result;
  asm("mov.b64 %0, {%1, %2};" : "=l"(result) : "r"(low), "r"(high));
  return result;
}

/* The low word of high:low shifted right by `bits`, which is below 32. */
DEVICE u32 funnel_right(u32 low, u32 high, u32 bits) {
  return __funnelshift_r(low, high, bits);
}

/* Byte i of the result is the byte of high:low that nibble i of `selector` numbers, 0 to 7. */
DEVICE u32 permute_bytes(u32 low, u32 high, u32 selector) {
  return __byte_perm(low, high, selector);
}

DEVICE u32 reverse_bits(u32 value) {
  return __brev(value);
}

/* The position of the lowest set bit of a value that is not zero. */
DEVICE u32 lowest_bit(u32 value) {
  return __ffs(value) - 1;
}
