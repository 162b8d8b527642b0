/* `sum`, XOR `value` unless the condition is zero. */
DEVICE u64 xor_if(u64 sum, u64 value, u32 condition) {
  return condition != 0 ? sum ^ value : sum;
}
