/* What the generated `witness` calls. A thread computes one block of wires, with a and b in
 * registers. Once a run of their 16-byte pieces is complete, it puts each piece and then flushes
 * the run. z is a AND b, so it is made only as it is stored.
 *
 * In `batch`, neighbouring threads' pieces are neighbours in memory, and a run is one piece. In
 * `row` they lie a block apart, so the warp turns its runs round in shared memory:
 *
 *               piece 0 1 2 3                     piece 0 1 2 3
 *     block 0     lane  0 0 0 0         block 0   lane  0 1 2 3
 *     block 1           1 1 1 1   ->    block 1         4 5 6 7
 *     ...                               ...
 */
#include "templates/circuit/arguments.h"

typedef struct ALIGNED(16) Piece {
  u32 word[4];
} Piece;

/* The first piece that a thread stores in each table. */
typedef struct Tables {
  Piece *z;
  Piece *a;
  Piece *b;
  u32 blocks; /* how many blocks exist from that piece's on, up to a warp's */
} Tables;

/* What a thread reads, and where it writes. */
typedef struct Place {
  const WitnessArguments *arguments;
  u64 first_input;
  u32 inputs; /* how many of its input words exist */
  Tables tables;
} Place;

DEVICE u32 left_of(u64 count, u64 index, u32 most) {
  return index >= count ? 0 : count - index < most ? (u32)(count - index) : most;
}

DEVICE Place find_place(const WitnessArguments *arguments) {
  u32 lane = thread_index() % WARP;
  u64 computed = (u64)block_index() * BLOCK + thread_index();
  u64 stored = computed - lane + lane / RUN_PIECES;
  u64 offset = ROW_LAYOUT ? stored * BLOCK_PIECES + lane % RUN_PIECES : stored;
  Tables tables = {(Piece *)arguments->z + offset, (Piece *)arguments->a + offset,
                   (Piece *)arguments->b + offset, left_of(arguments->blocks, stored, WARP)};
  Place place = {arguments, computed * INPUT_WORDS,
                 left_of(arguments->input_words, computed * INPUT_WORDS, INPUT_WORDS), tables};
  return place;
}

DEVICE u32 input(const Place *place, u32 index) {
  return index < place->inputs ? place->arguments->inputs[place->first_input + index] : 0;
}

DEVICE Piece piece(u32 first, u32 second, u32 third, u32 fourth) {
  Piece made = {{first, second, third, fourth}};
  return made;
}

DEVICE void store_piece(Piece *address, Piece value) {
#if STREAMING
  Bytes16 bytes = {join32(value.word[0], value.word[1]), join32(value.word[2], value.word[3])};
  store_streaming(address, bytes);
#else
  *address = value;
#endif
}

DEVICE void store_tables(Tables tables, u64 offset, Piece a, Piece b) {
  store_piece(tables.a + offset, a);
  store_piece(tables.b + offset, b);
  store_piece(tables.z + offset, piece(a.word[0] & b.word[0], a.word[1] & b.word[1],
                                       a.word[2] & b.word[2], a.word[3] & b.word[3]));
}

#if ROW_LAYOUT

enum {
  STAGED_ROW = RUN_PIECES + 1, /* an odd length spreads a column over the banks */
  STAGED_TABLE = WARP * STAGED_ROW
};

/* A piece of a in the warp's shared memory. That of b is a table further on. */
DEVICE Piece *staged_piece(u32 block, u32 index) {
  Piece *first = (Piece *)shared_memory() + thread_index() / WARP * 2 * STAGED_TABLE;
  return first + block * STAGED_ROW + index % RUN_PIECES;
}

DEVICE void put(const Place *place, u32 index, Piece a, Piece b) {
  Piece *staged = staged_piece(thread_index() % WARP, index);
  staged[0] = a;
  staged[STAGED_TABLE] = b;
}

/* Inlined, this would take the hashes' kernels more registers, and SHA-256's would spill. */
DEVICE_NO_INLINE void flush(Tables tables, u32 run) {
  u32 lane = thread_index() % WARP;
  const Piece *staged = staged_piece(lane / RUN_PIECES, lane);
  warp_barrier();
  UNROLL
  for (u32 block = 0; block < WARP; block += WARP / RUN_PIECES) {
    Piece a = staged[block * STAGED_ROW];
    Piece b = staged[block * STAGED_ROW + STAGED_TABLE];
    if (block < tables.blocks) {
      store_tables(tables, (u64)block * BLOCK_PIECES + run * RUN_PIECES, a, b);
    }
  }
  warp_barrier();
}

#else

DEVICE void put(const Place *place, u32 index, Piece a, Piece b) {
  if (place->tables.blocks > 0) {
    store_tables(place->tables, index * place->arguments->blocks, a, b);
  }
}

DEVICE void flush(Tables tables, u32 run) {
}

#endif

/* Writes runs in which no gate has a wire. */
DEVICE void clear(const Place *place, u32 first_run, u32 end_run) {
  NO_UNROLL
  for (u32 run = first_run; run < end_run; run++) {
    UNROLL
    for (u32 i = 0; i < RUN_PIECES; i++) {
      put(place, run * RUN_PIECES + i, piece(0, 0, 0, 0), piece(0, 0, 0, 0));
    }
    flush(place->tables, run);
  }
}
