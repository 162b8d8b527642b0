/* The `host` prelude. The CUDA prelude says what each name means. A block's threads take turns on
 * one processor, and so do blocks: atomics and fences are plain C here. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef u32 uint32_t;
typedef u64 uint64_t;

#include "templates/prelude/host/calls.h"

#define bool _Bool
#define true 1
#define false 0
#define static_assert _Static_assert

#define DEVICE static inline
#define DEVICE_NO_INLINE static __attribute__((noinline, unused))
#define DEVICE_TABLE static const
#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define UNROLL
#define NO_UNROLL

#define ENTRY(name, Arguments, block, min_blocks)                                                  \
  void gftune_##name(const void *arguments) {                                                      \
    name((const Arguments *)arguments);                                                            \
  }

enum {
  WARP = 32
};

typedef struct ALIGNED(16) {
  u64 low;
  u64 high;
} Bytes16;

static const HostCalls *host_calls;

/* ThreadSanitizer cannot see the loader give an unloaded kernel's address to the next. */
__attribute__((no_sanitize("thread"))) void host_attach(const HostCalls *calls) {
  host_calls = calls;
}

DEVICE u32 thread_index(void) {
  return host_calls->place()->thread;
}

DEVICE u32 block_index(void) {
  return host_calls->place()->block;
}

DEVICE u32 block_count(void) {
  return host_calls->place()->blocks;
}

DEVICE void *shared_memory(void) {
  return host_calls->place()->shared;
}

DEVICE void block_barrier(void) {
  host_calls->block_barrier();
}

DEVICE void warp_barrier(void) {
  host_calls->exchange(0);
}

DEVICE u64 shuffle64(u64 value, u32 lane) {
  return host_calls->exchange(value)[lane % WARP];
}

DEVICE u32 shuffle32(u32 value, u32 lane) {
  return (u32)shuffle64(value, lane);
}

DEVICE u32 shuffle_in_team(u32 value, u32 place, u32 team) {
  return shuffle32(value, thread_index() / team * team + place % team);
}

DEVICE u64 shuffle_xor64(u64 value, u32 lane_mask) {
  return shuffle64(value, thread_index() ^ lane_mask);
}

DEVICE u32 warp_xor32(u32 value) {
  const u64 *values = host_calls->exchange(value);
  u64 sum = 0;
  for (u32 lane = 0; lane < WARP; lane++) {
    sum ^= values[lane];
  }
  return (u32)sum;
}

DEVICE void atomic_xor64(u64 *address, u64 value) {
  *address ^= value;
}

DEVICE u32 atomic_add32(u32 *address, u32 value) {
  u32 before = *address;
  *address = before + value;
  return before;
}

DEVICE u64 atomic_add64(u64 *address, u64 value) {
  u64 before = *address;
  *address = before + value;
  return before;
}

DEVICE void fence_device(void) {
}

DEVICE void fence_system(void) {
}

DEVICE Bytes16 load_streaming(const void *address) {
  return *(const Bytes16 *)address;
}

DEVICE void store_streaming(void *address, Bytes16 value) {
  *(Bytes16 *)address = value;
}

DEVICE u64 load_coherent64(const u64 *address) {
  return *address;
}

/* Assembly, because the intrinsics' headers would take longer to compile than the kernel. */
typedef u64 HostProduct __attribute__((vector_size(16)));

DEVICE HostProduct host_product(u64 a, u64 b) {
#if defined(HOST_PCLMUL)
  HostProduct product;
  __asm__("pclmulqdq $0, %2, %0" : "=x"(product) : "0"((HostProduct){a}), "x"((HostProduct){b}));
#elif defined(HOST_PMULL)
  HostProduct product;
  __asm__(".arch_extension aes\n pmull %0.1q, %1.1d, %2.1d" : "=w"(product) : "w"(a), "w"(b));
#else
  HostProduct product = {0, 0};
  for (u32 bit = 0; bit < 64; bit++) {
    u64 term = a & -(b >> bit & 1);
    product ^= (HostProduct){term << bit, term >> 1 >> (63 - bit)};
  }
#endif
  return product;
}

DEVICE u64 clmad_lo(u64 a, u64 b, u64 c) {
  return host_product(a, b)[0] ^ c;
}

DEVICE u64 clmad_hi(u64 a, u64 b, u64 c) {
  return host_product(a, b)[1] ^ c;
}

DEVICE u64 multiply_wide(u32 a, u32 b) {
  return (u64)a * b;
}

DEVICE u32 low32(u64 value) {
  return (u32)value;
}

DEVICE u32 high32(u64 value) {
  return (u32)(value >> 32);
}

DEVICE u64 join32(u32 low, u32 high) {
  return (u64)high << 32 | low;
}

DEVICE u32 funnel_right(u32 low, u32 high, u32 bits) {
  return (u32)(join32(low, high) >> bits % 32);
}

DEVICE u32 permute_bytes(u32 low, u32 high, u32 selector) {
  u32 result = 0;
  for (u32 i = 0; i < 4; i++) {
    u32 byte = selector >> 4 * i & 7;
    result |= (u32)(u8)(join32(low, high) >> 8 * byte) << 8 * i;
  }
  return result;
}

DEVICE u32 reverse_bits(u32 value) {
  value = (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
  value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
  value = (value & 0x0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f);
  return __builtin_bswap32(value);
}

DEVICE u32 lowest_bit(u32 value) {
  return (u32)__builtin_ctz(value);
}
