/* The tensor cores' product of bit matrices. The CUDA prelude says which lane holds what. */

DEVICE void count_common_bits(u32 counts[4], const u32 a[4], u64 b) {
  u32 lane = thread_index() % WARP;
  u64 two_of_b[8];
  const u64 *words = host_calls->exchange(b);
  for (u32 i = 0; i < 8; i++) {
    two_of_b[i] = words[lane % 4 * 8 + i];
  }
  for (u32 half = 0; half < 2; half++) {
    words = host_calls->exchange(join32(a[half], a[2 + half]));
    for (u32 i = 0; i < 8; i++) {
      counts[2 * half + i / 4] +=
          (u32)__builtin_popcountll(words[lane / 4 * 4 + i % 4] & two_of_b[i]);
    }
  }
}
