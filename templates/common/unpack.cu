/* Elements that travel in a kernel's arguments, each as 64-bit words. */

DEVICE Element unpack_element(const u64 *words, u32 index) {
  Element element;
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
    element.word[i] = (Word)words[index * ELEMENT_WORDS + i];
  }
  return element;
}
