/* 1 for zero, which in Goldilocks may be held as p, and 0 for any other element. */
DEVICE Word zero_flag(Element value) {
  return gf_canonical(value).word[0] == 0;
}

/* In a Montgomery form a word of 1 is another element, which serves as well. */
DEVICE Element one_if_zero(Element value) {
  value.word[0] += zero_flag(value);
  return value;
}
