/* Further atomics, which are plain C since threads take turns. */

DEVICE void atomic_xor32(u32 *address, u32 value) {
  *address ^= value;
}

DEVICE void atomic_min64(u64 *address, u64 value) {
  *address = value < *address ? value : *address;
}

DEVICE u32 atomic_swap_if32(u32 *address, u32 expected, u32 value) {
  u32 before = *address;
  *address = before == expected ? value : before;
  return before;
}
