/* `sum`, XOR `value` unless the condition is zero. Written in C, this takes a select for each word
 * beside the XOR. */
DEVICE u64 xor_if(u64 sum, u64 value, u32 condition) {
  asm("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p xor.b64 %0, %0, %1; }"
      : "+l"(sum)
      : "l"(value), "r"(condition));
  return sum;
}
