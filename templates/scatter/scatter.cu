/* sums[indices[j]] += values[j], by atomic XOR.
 *
 * Neighbouring threads take the words of one value, so that its atomics travel together. Atomics on
 * one address run one at a time, so two steps thin out the equal indices first:
 *
 *   a thread     adds up those among its ITEMS values that follow one another
 *   a block      keeps LINES sums in shared memory, each for the first index that asks for its line
 *
 * An index that is frequent in a block's run is likely to come first, and so reaches global memory
 * once for the run. Runs are short, so that this also holds where the frequent index changes. */
#include "prelude/atomics.h"
#include "templates/scatter/arguments.h"

#define NO_SLOT 0xffffffffU

enum {
  ROWS = BLOCK / PIECES, /* values that a block reads side by side */
  HALVES = (sizeof(PIECE) + 3) / 4
};

typedef PIECE Piece;

/* Only atomics of 32 bits are native in shared memory. */
typedef struct Cache {
  u32 slots[LINES];
  u32 sums[HALVES][LINES * PIECES];
} Cache;

/* A piece of fewer than 32 bits is added to the word that holds it. */
DEVICE void add_globally(const ScatterArguments *arguments, u32 slot, u32 piece, Piece value) {
  u64 index = (u64)slot * PIECES + piece;
  if (sizeof(Piece) == 8) {
    atomic_xor64((u64 *)arguments->sums + index, value);
  } else {
    u64 byte = index * sizeof(Piece);
    atomic_xor32((u32 *)arguments->sums + byte / 4, (u32)value << 8 * (byte % 4));
  }
}

/* Slots below LINES have a line each, and the higher bits spread the others. */
DEVICE u32 line_of(u32 slot) {
  return (slot ^ (slot / LINES * 0x9e3779b1 >> 16)) % LINES;
}

DEVICE void add(const ScatterArguments *arguments, Cache *cache, u32 slot, u32 piece, Piece value) {
  u32 line = line_of(slot);
  u32 owner = *(volatile u32 *)&cache->slots[line];
  if (owner == NO_SLOT) {
    owner = atomic_swap_if32(&cache->slots[line], NO_SLOT, slot);
  }
  if (owner != slot && owner != NO_SLOT) {
    add_globally(arguments, slot, piece, value);
    return;
  }
  UNROLL
  for (u32 half = 0; half < HALVES; half++) {
    atomic_xor32(&cache->sums[half][line * PIECES + piece], low32((u64)value >> 32 * half));
  }
}

/* Adds one piece of ITEMS values, ROWS apart. An index past the slots is left out. */
DEVICE void add_items(const ScatterArguments *arguments, Cache *cache, u64 first, u64 end,
                      u32 piece) {
  u32 slots[ITEMS];
  Piece values[ITEMS];
  UNROLL
  for (u32 i = 0; i < ITEMS; i++) {
    u64 j = first + i * ROWS;
    slots[i] = j < end ? arguments->indices[j] : NO_SLOT;
    values[i] = j < end ? ((const Piece *)arguments->values)[j * PIECES + piece] : 0;
  }
  UNROLL
  for (u32 i = 0; i < ITEMS; i++) {
    u32 next = (i + 1) % ITEMS;
    if (next != 0 && slots[next] == slots[i]) {
      values[next] ^= values[i];
    } else if (slots[i] < arguments->slots) {
      add(arguments, cache, slots[i], piece, values[i]);
    }
  }
}

DEVICE void clear(Cache *cache) {
  for (u32 i = thread_index(); i < LINES * PIECES; i += BLOCK) {
    if (i < LINES) {
      cache->slots[i] = NO_SLOT;
    }
    UNROLL
    for (u32 half = 0; half < HALVES; half++) {
      cache->sums[half][i] = 0;
    }
  }
}

DEVICE void flush(const ScatterArguments *arguments, const Cache *cache) {
  for (u32 i = thread_index(); i < LINES * PIECES; i += BLOCK) {
    u32 slot = cache->slots[i / PIECES];
    if (slot != NO_SLOT) {
      Piece sum = (Piece)join32(cache->sums[0][i], cache->sums[HALVES - 1][i]);
      add_globally(arguments, slot, i % PIECES, sum);
    }
  }
}

DEVICE void scatter(const ScatterArguments *arguments) {
  Cache *cache = (Cache *)shared_memory();
  clear(cache);
  block_barrier();
  u32 row = thread_index() / PIECES;
  u64 start = (u64)block_index() * arguments->run;
  u64 end = start + arguments->run < arguments->count ? start + arguments->run : arguments->count;
  NO_UNROLL
  for (u64 first = start + row; first < end && row < ROWS; first += ITEMS * ROWS) {
    add_items(arguments, cache, first, end, thread_index() % PIECES);
  }
  block_barrier();
  flush(arguments, cache);
}
