/* As permute_bytes, for a selector whose nibbles are known to be below 8. That saves a mask. */
DEVICE u32 look_up_bytes(u32 low, u32 high, u32 selector) {
  u32 result;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
  return result;
}

/* One instruction, whose terms the compiler cannot regroup. */
DEVICE u32 xor3(u32 a, u32 b, u32 c) {
  u32 result;
  asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}
