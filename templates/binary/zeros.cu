/* 1 for zero, and 0 for any other element. */
DEVICE Word zero_flag(Element value) {
  Word bits = 0;
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
    bits |= value.word[i];
  }
  return bits == 0;
}

DEVICE Element one_if_zero(Element value) {
  value.word[0] |= zero_flag(value);
  return value;
}
