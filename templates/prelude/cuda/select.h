/* The bits of `ones` where `mask` is set, and elsewhere those of `zeros`. From C, a constant mask
 * and its complement would take two instructions. */
DEVICE u32 select_bits(u32 mask, u32 ones, u32 zeros) {
  u32 result;
  asm("lop3.b32 %0, %1, %2, %3, 0xe4;" : "=r"(result) : "r"(ones), "r"(zeros), "r"(mask));
  return result;
}
