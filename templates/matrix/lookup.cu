/* Applies a ByteMap to eight bytes at once, by tables that lie in registers.
 *
 * One instruction looks up four nibbles in a table of eight bytes. So the bytes of two words, a and
 * b, are cut into three sets of nibbles, which serve any number of maps. The images come out
 * interleaved, as a0 b0 a1 b1 and a2 b2 a3 b3, and are summed before they are put in order. */
#include "prelude/lookup.h"
#include "prelude/select.h"
#include "templates/matrix/arguments.h"

typedef struct Pair {
  u32 word[2];
} Pair;

typedef struct Nibbles {
  u32 low;
  u32 high;
  u32 rest;
} Nibbles;

DEVICE Nibbles cut_into_nibbles(Pair pair) {
  u32 low = select_bits(0x0f0f0f0f, pair.word[0], pair.word[1] << 4);
  u32 high = select_bits(0x0f0f0f0f, pair.word[0] >> 4, pair.word[1]);
  Nibbles nibbles = {low & 0x77777777, high & 0x77777777,
                     select_bits(0x11111111, low >> 3, high >> 2) & 0x33333333};
  return nibbles;
}

DEVICE Pair add_images(Pair interleaved, ByteMap map, Nibbles nibbles) {
  UNROLL
  for (u32 half = 0; half < 2; half++) {
    interleaved.word[half] ^= look_up_bytes(map.low[0], map.low[1], nibbles.low >> 16 * half) ^
                              look_up_bytes(map.high[0], map.high[1], nibbles.high >> 16 * half) ^
                              look_up_bytes(map.rest, 0, nibbles.rest >> 16 * half);
  }
  return interleaved;
}

DEVICE Pair put_in_order(Pair interleaved) {
  Pair pair = {{permute_bytes(interleaved.word[0], interleaved.word[1], 0x6420),
                permute_bytes(interleaved.word[0], interleaved.word[1], 0x7531)}};
  return pair;
}

DEVICE Pair pair_of(u64 bytes) {
  Pair pair = {{low32(bytes), high32(bytes)}};
  return pair;
}

DEVICE u64 bytes_of(Pair pair) {
  return join32(pair.word[0], pair.word[1]);
}
