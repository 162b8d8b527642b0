/* A word of global memory that is read once, and should be the first to leave the caches. */

DEVICE u32 load_streaming32(const u32 *address) {
  return __ldcs(address);
}
