/* Moving a tile's elements between global memory, shared memory and registers. Every address is a
 * sum over the index's bits, so a thread works out one and reaches the rest by uniform offsets. */
#include "prelude/async.h"
#include "prelude/prefetch.h"
#include "templates/common/bits.cu"
#include "templates/common/streaming.cu"
#include "templates/ntt/twiddles.cu"

enum {
  HELD = 1 << WINDOW_BITS,
  THREAD_BITS = TILE_BITS - WINDOW_BITS
};

/* A tile as one of its 2^THREAD_BITS threads sees it. */
typedef struct {
  u32 band;   /* which rows */
  u32 across; /* which columns */
  u32 thread;
  Element *elements; /* PADDED_ELEMENTS of them, in shared memory */
  Part *parts;       /* SHARED_PARTS of them, likewise; the same for every tile */
  bool swizzled;     /* the elements lie as in a bulk copy's strip, not padded */
} Tile;

DEVICE u32 padded_index(u32 index) {
  return PADDED_INDEX(index, TILE_BITS, WINDOW_BITS);
}

/* A bulk copy fills shared memory with lines of one element for each group of banks, and permutes
 * each line by XOR with the line's number. This is an element's place in its line. */
DEVICE u32 swizzled_place(u32 index) {
  return (index ^ index / BANK_GROUPS) % BANK_GROUPS;
}

/* The element whose index is first + offset, where the two have no bit in common. Both layouts are
 * linear in the bits, so a constant offset costs an XOR at most. */
DEVICE Element *tile_element(const Tile *tile, u32 first, u32 offset) {
  if (!tile->swizzled) {
    return tile->elements + padded_index(first) + padded_index(offset);
  }
  /* The XOR comes last, or the compiler would keep its eight results from tile to tile. */
  u8 *memory = (u8 *)shared_memory();
  Element *swizzled_first = tile->elements + (first ^ first / BANK_GROUPS % BANK_GROUPS);
  u32 bytes = (u32)((u8 *)swizzled_first - memory) ^ swizzled_place(offset) * ELEMENT_BYTES;
  u32 whole_lines = offset / BANK_GROUPS * BANK_GROUPS;
  return (Element *)(memory + bytes) + whole_lines;
}

/* The index of a thread's first element: its number, with zeros inserted for the window's bits. */
DEVICE u32 first_index(u32 thread, u32 low_bit) {
  u32 low = thread & ((1U << low_bit) - 1);
  return (thread - low) << WINDOW_BITS | low;
}

DEVICE Element *shared_element(const Tile *tile, const Window *window, u32 thread, u32 element) {
  if (tile->swizzled) {
    return tile_element(tile, first_index(thread, window->low_bit), element << window->low_bit);
  }
  u32 offset = 0;
  UNROLL
  for (u32 bit = 0; bit < WINDOW_BITS; bit++) {
    offset += (element >> bit & 1) * window->strides[bit];
  }
  Element *first = tile->elements + padded_index(first_index(thread, window->low_bit));
  return (Element *)((u8 *)first + offset);
}

DEVICE void read_shared(const Tile *tile, const Window *window, Element *held) {
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    held[i] = *shared_element(tile, window, tile->thread, i);
  }
}

DEVICE void write_shared(const Tile *tile, const Window *window, const Element *held) {
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    *shared_element(tile, window, tile->thread, i) = held[i];
  }
}

DEVICE bool is_reversed(const Layout *layout) {
  return REVERSAL && layout->reversed_bits != 0;
}

/* Where the element with this index in natural order lies in the array. */
DEVICE u64 permuted(const Layout *layout, u64 index) {
  if (is_reversed(layout)) {
    return reverse_word_bits(index) >> (64 - layout->reversed_bits);
  }
  if (layout->raised_bits == 0) {
    return index;
  }
  u64 both =
      index >> layout->kept_bits & ((1ULL << (layout->raised_bits + layout->lowered_bits)) - 1);
  u64 raised = both & ((1ULL << layout->raised_bits) - 1);
  u64 swapped = raised << layout->lowered_bits | both >> layout->raised_bits;
  return index ^ (both ^ swapped) << layout->kept_bits;
}

DEVICE u64 matrix_column(const Pass *pass, const Tile *tile, u32 index) {
  return (u64)tile->across << pass->column_bits | (index & ((1U << pass->column_bits) - 1));
}

/* A column past the matrix's edge stands in for the first, so that loads need no test. */
DEVICE u8 *global_element(const Pass *pass, const Layout *layout, const Tile *tile, u32 index) {
  u64 row = (u64)tile->band << (TILE_BITS - pass->column_bits) | index >> pass->column_bits;
  u64 column = matrix_column(pass, tile, index);
  u64 natural = (row & layout->row_mask) * pass->columns + (column < pass->columns ? column : 0);
  return (u8 *)((Element *)layout->base + permuted(layout, natural));
}

/* The bytes from a thread's first element to another of those that it holds. */
DEVICE u64 global_offset(const Layout *layout, u32 element) {
  u64 offset = 0;
  UNROLL
  for (u32 bit = 0; bit < WINDOW_BITS; bit++) {
    offset += (element >> bit & 1) * layout->strides[bit];
  }
  return offset;
}

/* The first index that a thread loads. In a reversed array, neighbours differ in the top bits. */
DEVICE u32 first_loaded(const Layout *from, u32 thread) {
  if (is_reversed(from)) {
    return reverse_bits(thread) >> (32 - TILE_BITS);
  }
  return first_index(thread, from->window_bit);
}

/* Where a loaded element waits in shared memory for the thread that does its first window. */
DEVICE Element *staged_element(const Layout *from, const Tile *tile, u32 element) {
  u32 offset = is_reversed(from) ? padded_index(element) : padded_index(element << THREAD_BITS);
  return tile->elements + padded_index(first_loaded(from, tile->thread)) + offset;
}

DEVICE void read_global(const Pass *pass, const Tile *tile, Element *held) {
  const Layout *from = &pass->from;
  const u8 *first = global_element(pass, from, tile, first_loaded(from, tile->thread));
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    held[i] = *(const Element *)(first + global_offset(from, i));
  }
}

/* Stages what read_global gave from a reversed array. */
DEVICE void write_reversed(const Pass *pass, const Tile *tile, const Element *held) {
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    *staged_element(&pass->from, tile, i) = held[i];
  }
}

/* Whether the columns that a thread holds in the last window are past the matrix's edge. */
DEVICE bool is_past_edge(const Pass *pass, const Tile *tile) {
  return matrix_column(pass, tile, first_index(tile->thread, pass->to.window_bit)) >= pass->columns;
}

DEVICE bool is_cut_off(const Pass *pass, const Element *place) {
  const Layout *to = &pass->to;
  u64 kept = (to->row_mask + 1) * pass->columns >> to->cut_bits;
  return TRANSPOSED && place >= (const Element *)to->base + kept;
}

DEVICE void write_global(const Pass *pass, const Tile *tile, const Element *held) {
  const Layout *to = &pass->to;
  if (is_past_edge(pass, tile)) {
    return;
  }
  u8 *first = global_element(pass, to, tile, first_index(tile->thread, to->window_bit));
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    Element *place = (Element *)(first + global_offset(to, i));
    if (!is_cut_off(pass, place)) {
      store_once(place, held[i]);
    }
  }
}

/* Starts to copy a tile to shared memory that no thread is still reading. */
DEVICE void copy_global(const Pass *pass, const Tile *tile) {
  const Layout *from = &pass->from;
  const u8 *first = global_element(pass, from, tile, first_loaded(from, tile->thread));
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
#if ELEMENT_BYTES == 16
    async_copy16(staged_element(from, tile, i), first + global_offset(from, i));
#else
    *staged_element(from, tile, i) = *(const Element *)(first + global_offset(from, i));
#endif
  }
  async_commit();
}

/* Sends for the rows that fall to a tile among its neighbours. It is for the threads below
 * prefetch.runs. */
DEVICE void prefetch_runs(const Pass *pass, Tile tile) {
  const Prefetch *prefetch = &pass->prefetch;
  u32 neighbour = tile.across & ((1U << prefetch->neighbour_bits) - 1);
  u32 index = neighbour << (TILE_BITS - prefetch->neighbour_bits) | tile.thread
                                                                        << prefetch->run_bits;
  tile.across -= neighbour;
  prefetch_l2(global_element(pass, &pass->from, &tile, index),
              prefetch->run_length * ELEMENT_BYTES);
}
