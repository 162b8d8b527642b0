/* The tuner puts this after the prelude to imitate a card with a narrow pipe: every clmad becomes
 * sixteen. Fifteen add the same product, which leaves it added once, and the last adds a product
 * with zero. The result depends on them all, so the compiler can drop none. */
OPAQUE_TABLE u64 imitation_zero[1] = {0};

#define IMITATE(clmad)                                                                             \
  DEVICE u64 imitated_##clmad(u64 a, u64 b, u64 c) {                                               \
    UNROLL                                                                                         \
    for (u32 i = 0; i < 15; i++) {                                                                 \
      c = clmad(a, b, c);                                                                          \
    }                                                                                              \
    return clmad(a, imitation_zero[0], c);                                                         \
  }

IMITATE(clmad_lo)
IMITATE(clmad_hi)

#define clmad_lo imitated_clmad_lo
#define clmad_hi imitated_clmad_hi
