/* Loads from global memory that say how it is cached. */

/* As load_coherent64. */
DEVICE u32 load_uncached32(const void *address) {
  return __ldcg((const u32 *)address);
}

/* Memory that no kernel changes while this one runs. */
DEVICE Bytes16 load_constant16(const Bytes16 *address) {
  ulonglong2 words = __ldg((const ulonglong2 *)address);
  Bytes16 value = {words.x, words.y};
  return value;
}

/* Starts to bring the 32 bytes around an address into L2. */
DEVICE void prefetch_sector(const void *address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}
