/* Teams are runs of a power of two of a warp's threads. */

/* The sum over each team, in all its threads. */
DEVICE Element team_sum(Element value, u32 team) {
  NO_UNROLL
  for (u32 mask = team / 2; mask > 0; mask /= 2) {
    UNROLL
    for (u32 i = 0; i < ELEMENT_WORDS; i++) {
      value.word[i] ^= (Word)shuffle_xor64(value.word[i], mask);
    }
  }
  return value;
}
