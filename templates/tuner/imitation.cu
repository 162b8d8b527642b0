/* The tuner puts this after the prelude to imitate a card with a narrow pipe: every clmad becomes
 * sixteen. The other fifteen multiply its result by a 1 that the compiler cannot see, so it can
 * drop none. The 1 lies in a uniform register, so each reads only one operand from the register
 * file. With three they would starve the other pipes, as the real card's single clmad does not. */
OPAQUE_TABLE u64 imitation_one[1] = {1};

#define FIFTEEN(step) step step step step step step step step step step step step step step step

#ifdef __CUDACC__
/* As one statement they compile sooner, and the loops around them unroll as they would have. */
#define SIXTEEN(half, a, b, c)                                                                     \
  asm("clmad." #half ".u64 %0, %2, %3, %1;" FIFTEEN("clmad.lo.u64 %0, %0, %4, 0;")                 \
      : "=&l"(c)                                                                                   \
      : "l"(c), "l"(a), "l"(b), "l"(imitation_one[0]))
#else
#define SIXTEEN(half, a, b, c)                                                                     \
  c = clmad_##half(a, b, c) FIFTEEN(; c = clmad_lo(c, imitation_one[0], 0))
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
