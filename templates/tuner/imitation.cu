/* The tuner puts this after the prelude to imitate a card with a narrow pipe: every clmad becomes
 * sixteen. Fifteen add the same product, which leaves it added once, and the last adds a product
 * with zero. The result depends on them all, so the compiler can drop none. */
OPAQUE_TABLE u64 imitation_zero[1] = {0};

#define FIFTEEN(step) step step step step step step step step step step step step step step step

#ifdef __CUDACC__
/* As one statement they compile sooner, and the loops around them unroll as they would have. */
#define SIXTEEN(half, a, b, c)                                                                     \
  asm("{.reg .u64 sum; mov.u64 sum, %1;" FIFTEEN(                                                  \
          "clmad." #half ".u64 sum, %2, %3, sum;") "clmad." #half ".u64 %0, %2, %4, sum;}"         \
      : "=l"(c)                                                                                    \
      : "l"(c), "l"(a), "l"(b), "l"(imitation_zero[0]))
#else
#define SIXTEEN(half, a, b, c)                                                                     \
  FIFTEEN(c = clmad_##half(a, b, c);) c = clmad_##half(a, imitation_zero[0], c)
#endif

DEVICE u64 imitated_lo(u64 a, u64 b, u64 c) {
  SIXTEEN(lo, a, b, c);
  return c;
}

DEVICE u64 imitated_hi(u64 a, u64 b, u64 c) {
  SIXTEEN(hi, a, b, c);
  return c;
}

#define clmad_lo imitated_lo
#define clmad_hi imitated_hi
