/* A word that is read once. */

DEVICE u32 load_streaming32(const u32 *address) {
  return *address;
}
