/* Sums and differences of Words. */

DEVICE Words add_words(Words a, Words b) {
  u64 carry = 0;
  for (u32 i = 0; i < 5; i++) {
    carry += (u64)a.word[i] + b.word[i];
    a.word[i] = low32(carry);
    carry >>= 32;
  }
  return a;
}

DEVICE Words subtract_words(Words a, Words b) {
  u64 borrow = 0;
  for (u32 i = 0; i < 5; i++) {
    u64 difference = (u64)a.word[i] - b.word[i] - borrow;
    a.word[i] = low32(difference);
    borrow = difference >> 63;
  }
  return a;
}

DEVICE Words multiply_add_words(u32 a, u32 b, Words c) {
  u64 product = multiply_wide(a, b);
  return add_words(c, words(low32(product), high32(product), 0, 0, 0));
}
