/* Further atomics, on global or on shared memory. */

DEVICE void atomic_xor32(u32 *address, u32 value) {
  atomicXor(address, value);
}

DEVICE void atomic_min64(u64 *address, u64 value) {
  atomicMin(address, value);
}

/* Stores `value` if the word is `expected`, and returns what it was. */
DEVICE u32 atomic_swap_if32(u32 *address, u32 expected, u32 value) {
  return atomicCAS(address, expected, value);
}
