/* Reversals of a word's bytes and bits. */

DEVICE u32 reverse_bytes(u32 word) {
  return permute_bytes(word, 0, 0x0123);
}

DEVICE u64 reverse_word_bits(u64 word) {
  return join32(reverse_bits(high32(word)), reverse_bits(low32(word)));
}
