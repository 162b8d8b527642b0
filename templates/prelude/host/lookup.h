DEVICE u32 look_up_bytes(u32 low, u32 high, u32 selector) {
  return permute_bytes(low, high, selector);
}

DEVICE u32 xor3(u32 a, u32 b, u32 c) {
  return a ^ b ^ c;
}
