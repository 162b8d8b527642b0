/* Tiles of the tables, and their way into shared memory. There a tile has each table's values, and
 * then the cells' weights. */
#include "prelude/async.h"
#include "templates/common/basis.cu"
#include "templates/sumcheck/arguments.h"

/* Shared memory serves a line of 2^3 elements of 16 bytes at once, one from each group of banks. */
enum {
  LINE_BITS = 3,
  LINE_ELEMENTS = 1 << LINE_BITS
};

/* How a kernel divides its work. Each member is a constant once the functions are inlined. */
typedef struct Pass {
  u32 rounds;
  u32 cells;         /* in a tile */
  u32 slices;        /* of the grid */
  u32 slice_threads; /* whole warps */
  u32 points;        /* of a slice */
} Pass;

/* A value of a tile, which is in the same place for every table. The slices' threads move the tile
 * in runs of `cells` values that are adjacent in global memory. */
typedef struct Place {
  u64 index;  /* in a table, once it is folded */
  u32 offset; /* in a table's part of shared memory */
  bool exists;
} Place;

DEVICE u32 pass_threads(Pass pass) {
  return pass.slices * pass.slice_threads;
}

DEVICE u32 corner_count(Pass pass) {
  return 1U << pass.rounds;
}

DEVICE u32 tile_values(Pass pass) {
  return pass.cells << pass.rounds;
}

/* Where a table's part starts. The weights come after the last table. */
DEVICE u32 table_offset(Pass pass, u32 table) {
  return table * tile_values(pass);
}

/* Values keep their order from global memory, since a copy that scatters them runs at half speed.
 * Binding `low` that puts a cell's corners side by side, so they are shuffled within each line
 * for a warp to read one corner of its cells with no bank conflict. */
DEVICE u32 value_offset(Pass pass, u32 corner, u32 cell) {
  u32 line = pass.rounds < LINE_BITS ? cell >> (LINE_BITS - pass.rounds) : cell;
  return BIND_LOW ? cell * corner_count(pass) + (corner ^ line % LINE_ELEMENTS % corner_count(pass))
                  : corner * pass.cells + cell;
}

DEVICE u32 buffer_elements(Pass pass) {
  return table_offset(pass, TABLES) + WEIGHTED * pass.cells;
}

DEVICE u64 tile_count(Pass pass, const PassArguments *arguments) {
  return (arguments->count + tile_values(pass) - 1) / tile_values(pass);
}

/* Only a table smaller than a tile leaves it partly empty. */
DEVICE u32 filled_cells(Pass pass, const PassArguments *arguments) {
  u64 cells = arguments->count >> pass.rounds;
  return cells < pass.cells ? (u32)cells : pass.cells;
}

DEVICE Place locate(Pass pass, const PassArguments *arguments, u64 tile, u32 run, u32 thread) {
  u32 position = run * pass.cells + thread;
  u32 corner = BIND_LOW ? position % corner_count(pass) : run;
  u32 cell = BIND_LOW ? position / corner_count(pass) : thread;
  Place place;
  place.index = BIND_LOW ? tile * tile_values(pass) + position
                         : corner * (arguments->count >> pass.rounds) + tile * pass.cells + cell;
  place.offset = value_offset(pass, corner, cell);
  place.exists = thread < pass.cells && cell < filled_cells(pass, arguments);
  return place;
}

/* Where a table with gaps keeps its value `index`. */
DEVICE u64 spread_index(u64 index, u32 spread) {
  u64 tile_size = LATER_CELLS << LATER_ROUNDS;
  return BIND_LOW ? (index / tile_size * tile_size << spread) + index % tile_size : index;
}

DEVICE bool is_stored(const PassArguments *arguments, u32 table, const Element *source) {
  return !ZERO_TAILS || (u64)source < arguments->source_ends[table];
}

DEVICE void start_copy(const PassArguments *arguments, u32 table, Element *shared,
                       const Element *source) {
  if (!is_stored(arguments, table, source)) {
    *shared = gf_zero();
    return;
  }
#if ELEMENT_BYTES % 16 == 0
  UNROLL
  for (u32 word = 0; word < ELEMENT_WORDS; word += 2) {
    async_copy16(&shared->word[word], &source->word[word]);
  }
#else
  *shared = *source;
#endif
}

/* Starts the copy of a tile. It is complete after ASYNC_WAIT and a barrier. */
DEVICE void copy_tile(Pass pass, const PassArguments *arguments, u32 spread, u64 tile,
                      Element *buffer) {
  NO_UNROLL
  for (u32 run = thread_index() / pass.slice_threads; run < corner_count(pass);
       run += pass.slices) {
    UNROLL
    for (u32 first = 0; first < pass.cells; first += pass.slice_threads) {
      Place place = locate(pass, arguments, tile, run, first + thread_index() % pass.slice_threads);
      UNROLL
      for (u32 table = 0; table < TABLES; table++) {
        if (place.exists) {
          start_copy(arguments, table, buffer + table_offset(pass, table) + place.offset,
                     (const Element *)arguments->sources[table] +
                         spread_index(place.index, spread));
        }
      }
    }
  }
  async_commit();
}

#if WORKING_BASIS
/* Takes the values that this thread has copied, and waited for, into the working basis. */
DEVICE void enter_tile(Pass pass, const PassArguments *arguments, u64 tile, Element *buffer) {
  NO_UNROLL
  for (u32 run = thread_index() / pass.slice_threads; run < corner_count(pass);
       run += pass.slices) {
    NO_UNROLL
    for (u32 first = 0; first < pass.cells; first += pass.slice_threads) {
      Place place = locate(pass, arguments, tile, run, first + thread_index() % pass.slice_threads);
      UNROLL
      for (u32 table = 0; table < TABLES; table++) {
        u32 offset = table_offset(pass, table) + place.offset;
        Element value = gf_warp_enter(place.exists ? buffer[offset] : gf_zero());
        if (place.exists) {
          buffer[offset] = value;
        }
      }
    }
  }
}
#endif

/* The two factors of one cell's weight. They are loaded ahead of the tile and multiplied after the
 * sums of the one before, so that nothing waits for them. */
typedef struct Weight {
  Element low;
  Element high;
} Weight;

DEVICE const Element *low_factor(const PassArguments *arguments, u64 cell) {
  return (const Element *)arguments->low_factors +
         (cell & ((1ULL << arguments->low_variables) - 1));
}

DEVICE const Element *high_factor(const PassArguments *arguments, u64 cell) {
  return (const Element *)arguments->high_factors + (cell >> arguments->low_variables);
}

/* Word by word, since the compiler keeps an element that is loaded under a condition in memory. */
DEVICE Weight load_weight(const PassArguments *arguments, u64 cell, bool wanted) {
  const Element *low = low_factor(arguments, cell);
  const Element *high = high_factor(arguments, cell);
  Weight weight;
  UNROLL
  for (u32 i = 0; i < ELEMENT_WORDS; i++) {
    weight.low.word[i] = wanted ? low->word[i] : 0;
    weight.high.word[i] = wanted ? high->word[i] : 0;
  }
  return weight;
}

DEVICE void store_weight(Pass pass, Weight weight, Element *buffer) {
  buffer[table_offset(pass, TABLES) + thread_index()] = gf_mul(weight.low, weight.high);
}
