/* The skip round's products, without multiplying a byte by a byte.
 *
 * Work in the AES field, where the nodes are 0 to 63. At a point y from 64 to 127, the polynomial
 * of a row a is kappa times the sum of a[s] / (y + s). By partial fractions,
 *
 *   A(y) B(y) = kappa^2 (the sum of a[s] b[s] / (y + s)^2 + the sum of R[s] / (y + s))
 *   R[s] = a[s] D(b)[s] + b[s] D(a)[s],   D(a)[s] = the sum over t != s of a[t] / (s + t)
 *
 * So a row needs only its residues R, whose products are of a bit and a byte: masks. The rest is
 * linear, and is done once, to the weighted sums of all rows, in skipround.cu.
 *
 * Eight nodes' bytes make a block of 64 bits, held as planes: bit l of byte k is the coefficient of
 * h^k at node l. The fast points weight eight rows by the powers of h, so a thread adds up a group
 * of rows by Horner's rule, which moves planes.
 *
 * Byte t of a row adds K[t ^ u](byte) to block u of D, for fixed linear maps K. One look-up gives
 * two neighbouring blocks. On each of the two upper bits of t, Karatsuba's identity turns four such
 * terms into three:
 *
 *   K0 x0 + K1 x1 = K1 (x0 + x1) + (K0 + K1) x0
 *   K1 x0 + K0 x1 = K1 (x0 + x1) + (K0 + K1) x1
 *
 * That leaves 18 look-ups in four tables. Bit i of a table's number is set if it holds K0 + K1 for
 * upper bit i, and clear if it holds K1. Each table has COPIES, one for each group of banks. */
#include "templates/bits/arguments.h"

enum {
  VALUE_BYTES = 256, /* the entries of one value, so that a byte of a row is a byte of an address */
  VALUE_TABLES = VALUE_BYTES / 16 / COPIES
};

/* Two neighbouring blocks. */
typedef struct ALIGNED(16) {
  u32 word[4];
} Blocks;

DEVICE u32 table_offset(u32 table) {
  return table / VALUE_TABLES * 256 * VALUE_BYTES + table % VALUE_TABLES * COPIES * 16;
}

DEVICE void build_residue_tables(const ResiduesArguments *arguments, u8 *tables) {
  NO_UNROLL
  for (u32 i = thread_index(); i < SKIP_TABLES * 256; i += RESIDUE_BLOCK) {
    u32 table = i / 256;
    Bytes16 entry = {0, 0};
    UNROLL
    for (u32 bit = 0; bit < 8; bit++) {
      u64 set = 0 - (u64)(i >> bit & 1);
      entry.low ^= arguments->images[2 * (8 * table + bit)] & set;
      entry.high ^= arguments->images[2 * (8 * table + bit) + 1] & set;
    }
    Bytes16 *copies = (Bytes16 *)(tables + table_offset(table) + i % 256 * VALUE_BYTES);
    UNROLL
    for (u32 copy = 0; copy < COPIES; copy++) {
      copies[(copy + i) % COPIES] = entry;
    }
  }
  block_barrier();
}

DEVICE Blocks look_up(const u8 *tables, u32 table, u32 word, u32 byte) {
  u32 offset = permute_bytes(word, thread_index() % COPIES * 16, 0x5504 + 16 * byte);
  return *(const Blocks *)(tables + table_offset(table) + offset);
}

/* Adds the term of the two bytes in one half of a word. The second's blocks change places. */
DEVICE Blocks add_term(Blocks sum, const u8 *tables, u32 table, u32 word, u32 half) {
  Blocks even = look_up(tables, table, word, 2 * half);
  Blocks odd = look_up(tables, table, word, 2 * half + 1);
  UNROLL
  for (u32 i = 0; i < 4; i++) {
    sum.word[i] ^= even.word[i] ^ odd.word[i ^ 2];
  }
  return sum;
}

/* Adds D(row) at the nodes where `mask` is set. */
DEVICE void add_masked(Blocks residues[4], const u8 *tables, u64 row, u64 mask) {
  u32 words[2] = {low32(row), high32(row)};
  u32 masks[2] = {low32(mask), high32(mask)};
  u32 over_words = words[0] ^ words[1];
  Blocks zero = {{0}};
  Blocks common = add_term(zero, tables, 0, over_words ^ over_words >> 16, 0);
  Blocks by_half[2] = {add_term(common, tables, 1, over_words, 0),
                       add_term(common, tables, 1, over_words, 1)};
  UNROLL
  for (u32 w = 0; w < 2; w++) {
    Blocks by_word = add_term(zero, tables, 2, words[w] ^ words[w] >> 16, 0);
    UNROLL
    for (u32 half = 0; half < 2; half++) {
      Blocks rest = add_term(by_half[half], tables, 3, words[w], half);
      UNROLL
      for (u32 i = 0; i < 4; i++) {
        u32 planes_mask = permute_bytes(masks[w], 0, 0x1111 * (2 * half + i / 2));
        residues[2 * w + half].word[i] ^= (rest.word[i] ^ by_word.word[i]) & planes_mask;
      }
    }
  }
}

DEVICE void multiply_by_ratio(Blocks residues[4], const u32 feedback[2]) {
  UNROLL
  for (u32 block = 0; block < 8; block++) {
    u32 *planes = &residues[block / 2].word[block % 2 * 2];
    u32 top = permute_bytes(planes[1], 0, 0x3333);
    planes[1] = funnel_right(planes[0], planes[1], 24) ^ (top & feedback[1]);
    planes[0] = planes[0] << 8 ^ (top & feedback[0]);
  }
}

DEVICE void load_group(u64 rows[SKIP_GROUP_ROWS], const ResiduesArguments *arguments,
                       const void *table, u64 group) {
  const u64 *first = (const u64 *)table + group * SKIP_GROUP_ROWS;
  u64 left = arguments->row_count - group * SKIP_GROUP_ROWS;
  if (arguments->aligned && left >= SKIP_GROUP_ROWS) {
    UNROLL
    for (u32 i = 0; i < SKIP_GROUP_ROWS; i += 2) {
      Bytes16 two = *(const Bytes16 *)(first + i);
      rows[i] = two.low;
      rows[i + 1] = two.high;
    }
    return;
  }
  UNROLL
  for (u32 i = 0; i < SKIP_GROUP_ROWS; i++) {
    rows[i] = i < left ? first[i] : 0;
  }
}

DEVICE void residues(const ResiduesArguments *arguments) {
  u8 *tables = (u8 *)shared_memory();
  build_residue_tables(arguments, tables);
  for (u64 group = (u64)block_index() * RESIDUE_BLOCK + thread_index();
       group * SKIP_GROUP_ROWS < arguments->row_count;
       group += (u64)block_count() * RESIDUE_BLOCK) {
    u64 a[SKIP_GROUP_ROWS];
    u64 b[SKIP_GROUP_ROWS];
    load_group(a, arguments, arguments->a, group);
    load_group(b, arguments, arguments->b, group);
    Blocks sums[4] = {{{0}}};
    UNROLL
    for (u32 step = 0; step < SKIP_GROUP_ROWS; step++) {
      u32 row = SKIP_GROUP_ROWS - 1 - step;
      multiply_by_ratio(sums, arguments->feedback);
      if (arguments->taken >> row & 1) {
        add_masked(sums, tables, a[row], b[row]);
        add_masked(sums, tables, b[row], a[row]);
      }
    }
    UNROLL
    for (u32 i = 0; i < 4; i++) {
      ((Blocks *)arguments->out)[4 * group + i] = sums[i];
    }
  }
}
