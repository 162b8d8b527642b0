/* The tensor cores' product of bit matrices, from sm_80 on.
 *
 * A warp holds A, 16 vectors of 8 words, and B, 8 such vectors. For each pair of an A and a B, it
 * adds the number of bits that are set in both to a count. Lane 4 g + q holds:
 *
 *   a        word q of A[g], of A[g + 8]; word 4 + q of A[g], of A[g + 8]
 *   b        word q of B[g]; word 4 + q of B[g]
 *   counts   A[g] with B[2 q], with B[2 q + 1]; A[g + 8] with the same two */
DEVICE void count_common_bits(u32 counts[4], const u32 a[4], u64 b) {
  asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(counts[0]), "+r"(counts[1]), "+r"(counts[2]), "+r"(counts[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(low32(b)), "r"(high32(b)));
}
