/* The row map by tables in shared memory, in a field of 16-byte elements.
 *
 * A row of bits has a weight for each bit, and maps to the sum of the weights of its set bits. Each
 * byte of the row has a table of 256 such sums. The eight tables of one 64-bit word are
 * interleaved, so that each lies in a group of banks of its own:
 *
 *   entry:  | word of the row | the byte's value (8 bits) | the byte's place in the word (3 bits) |
 *
 * Shared memory serves eight threads at a time. They go through a word's bytes in eight different
 * orders, so they never meet in a bank, whatever their rows hold. */

static_assert(ELEMENT_BYTES == 16, "an entry must fill one group of banks");

enum {
  WORD_BYTES = 8,
  WORD_ENTRIES = 256 * WORD_BYTES /* the tables take 32 KB for each word of a row */
};

/* Where the table of a row's `byte` has its entry for `value`. */
DEVICE u32 byte_entry(u32 byte, u32 value) {
  return byte / WORD_BYTES * WORD_ENTRIES + value * WORD_BYTES + byte % WORD_BYTES;
}

/* The entry that is the weight of one bit of a row. */
DEVICE u32 weight_entry(u32 bit) {
  return byte_entry(bit / 8, 1U << bit % 8);
}

/* Writes the 16 entries of a byte's table whose values have this high nibble, but for the weights,
 * which other threads are reading. */
DEVICE void complete_nibble(Element *tables, u32 byte, u32 high_nibble) {
  Element low_weights[4];
  Element high_sum = gf_zero();
  UNROLL
  for (u32 bit = 0; bit < 4; bit++) {
    low_weights[bit] = tables[byte_entry(byte, 1U << bit)];
    if (high_nibble >> bit & 1) {
      high_sum = gf_add(high_sum, tables[byte_entry(byte, 16U << bit)]);
    }
  }
  UNROLL
  for (u32 low_nibble = 0; low_nibble < 16; low_nibble++) {
    Element sum = high_sum;
    UNROLL
    for (u32 bit = 0; bit < 4; bit++) {
      sum = low_nibble >> bit & 1 ? gf_add(sum, low_weights[bit]) : sum;
    }
    u32 value = 16 * high_nibble + low_nibble;
    if (value == 0 || (value & (value - 1)) != 0) {
      tables[byte_entry(byte, value)] = sum;
    }
  }
}

/* The whole block, of `threads`, has written each weight_entry of a row of `words`. It now works
 * out the other entries, and waits for them. */
DEVICE void complete_byte_tables(Element *tables, u32 words, u32 threads) {
  u32 bytes = words * WORD_BYTES;
  block_barrier();
  NO_UNROLL
  for (u32 i = thread_index(); i < 16 * bytes; i += threads) {
    complete_nibble(tables, i % bytes, i / bytes);
  }
  block_barrier();
}

/* The whole block makes the tables, of `words` times WORD_ENTRIES elements, from 64 weights for
 * each word of a row. */
DEVICE void build_byte_tables(Element *tables, const Element *weights, u32 words, u32 threads) {
  NO_UNROLL
  for (u32 bit = thread_index(); bit < 64 * words; bit += threads) {
    tables[weight_entry(bit)] = weights[bit];
  }
  complete_byte_tables(tables, words, threads);
}

/* Adds the map of one word of a row to `sum`. A thread's turn i is for the byte i XOR its order. */
DEVICE Element add_mapped_word(Element sum, const Element *word_tables, u64 word) {
  u32 order = thread_index() % WORD_BYTES;
  u32 selector = 0x3210 ^ 0x1111 * order;
  u32 halves[2] = {permute_bytes(low32(word), high32(word), selector),
                   permute_bytes(low32(word), high32(word), selector ^ 0x4444)};
  UNROLL
  for (u32 turn = 0; turn < WORD_BYTES; turn++) {
    u32 value = permute_bytes(halves[turn / 4], 0, 0x4440 + turn % 4);
    u32 offset = value * (WORD_BYTES * ELEMENT_BYTES) + (turn ^ order) * ELEMENT_BYTES;
    sum = gf_add(sum, *(const Element *)((const u8 *)word_tables + offset));
  }
  return sum;
}

/* The map of a row of `words`, a constant. */
DEVICE Element map_row(const Element *tables, const u64 *row, u32 words) {
  Element sum = gf_zero();
  UNROLL
  for (u32 i = 0; i < words; i++) {
    sum = add_mapped_word(sum, tables + i * WORD_ENTRIES, row[i]);
  }
  return sum;
}
