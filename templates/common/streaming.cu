/* Stores an element that will not be read again soon, and so should not stay in the caches. */

DEVICE void store_once(Element *address, Element value) {
#if ELEMENT_BYTES == 16
  Bytes16 bytes = {value.word[0], value.word[1]};
  store_streaming(address, bytes);
#else
  *address = value;
#endif
}
