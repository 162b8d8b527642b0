/* A choice bit by bit, which the CUDA prelude keeps to one instruction. */

DEVICE u32 select_bits(u32 mask, u32 ones, u32 zeros) {
  return (ones & mask) | (zeros & ~mask);
}
