/* Loads that on a GPU say how memory is cached. */

DEVICE u32 load_uncached32(const void *address) {
  return *(const u32 *)address;
}

DEVICE Bytes16 load_constant16(const Bytes16 *address) {
  return *address;
}

/* Touches the address, so that a sanitizer sees one that strays. */
DEVICE void prefetch_sector(const void *address) {
  (void)*(const volatile u8 *)address;
}
