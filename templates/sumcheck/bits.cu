/* The first two passes over tables of packed bits, which bind `low`. A value is the row map of 64
 * bits. The map is linear, so a value folded k times is the row map of 2^k neighbouring rows, with
 * folded weights. Both passes therefore read the bits, and only the second stores any values.
 *
 * Each has FIRST_ROUNDS rounds, and fills shared memory with byte tables. A thread holds a whole
 * cell and the sums of the whole grid, and a tile is a warp's. */
#include "prelude/prefetch.h"
#include "templates/common/byte_tables.cu"
#include "templates/multilinear/weights.cu"
#include "templates/sumcheck/answer.cu"

enum {
  CORNERS = 1 << FIRST_ROUNDS
};

DEVICE Pass bits_pass(void) {
  Pass pass = {FIRST_ROUNDS, WARP, 1, BITS_THREADS, BITS_POINTS};
  return pass;
}

DEVICE Element row_weight(const PassArguments *arguments, u32 bit) {
  return unpack_element(arguments->constants, SCALARS + bit);
}

/* A folded value, bit by bit: for when there are too few to be worth any tables. */
DEVICE Element value_from_bits(const PassArguments *arguments, const Element *fold_weights,
                               u32 table, u64 index) {
  const u64 *rows = (const u64 *)arguments->sources[table] + (index << arguments->fold_variables);
  Element value = gf_zero();
  NO_UNROLL
  for (u32 i = 0; i < 1U << arguments->fold_variables; i++) {
    Element mapped = gf_zero();
    for (u32 bit = 0; bit < ROW_WEIGHTS; bit++) {
      mapped = gf_add(mapped, rows[i] >> bit & 1 ? row_weight(arguments, bit) : gf_zero());
    }
    value = gf_add(value, gf_mul(mapped, fold_weights[i]));
  }
  return value;
}

/* The tables for values that are folded this many times. */
DEVICE void build_folded_tables(Element *tables, const PassArguments *arguments, u32 variables) {
  NO_UNROLL
  for (u32 bit = thread_index(); bit < (u32)ROW_WEIGHTS << variables; bit += BITS_THREADS) {
    Element weight = row_weight(arguments, bit % ROW_WEIGHTS);
    if (variables > 0) {
      weight = gf_mul(weight, eq_weight(arguments->point, variables, bit / ROW_WEIGHTS));
    }
    tables[weight_entry(bit)] = weight;
  }
  complete_byte_tables(tables, 1U << variables, BITS_THREADS);
}

/* What a thread loads at a time: a cell's rows in the first pass, and a value's in the second. */
typedef struct Rows {
  u64 words[CORNERS];
} Rows;

/* A warp reads a tile of a table in this many runs, each of which gives every lane some Rows. */
DEVICE u32 run_count(bool folds) {
  return folds ? CORNERS : 1;
}

/* Reads past the table's end wrap round, so that they need no test. */
DEVICE Rows load_run(bool folds, const PassArguments *arguments, u32 table, u64 first_cell,
                     u32 run) {
  u64 index = first_cell * run_count(folds) + run * WARP + thread_index() % WARP;
  index &= arguments->count / CORNERS * run_count(folds) - 1;
  const Bytes16 *pairs = (const Bytes16 *)arguments->sources[table] + index * (CORNERS / 2);
  Rows rows;
  UNROLL
  for (u32 i = 0; i < CORNERS / 2; i++) {
    Bytes16 pair = pairs[i];
    rows.words[2 * i] = pair.low;
    rows.words[2 * i + 1] = pair.high;
  }
  return rows;
}

DEVICE u64 next_tile(u64 first_cell) {
  return first_cell + (u64)block_count() * BITS_THREADS;
}

/* Gives a run's rows, which wait in `ahead`, and starts to load the next run's there. */
DEVICE Rows take_run(bool folds, const PassArguments *arguments, u32 table, u64 first_cell, u32 run,
                     Rows *ahead) {
  Rows rows = *ahead;
  if (run + 1 < run_count(folds)) {
    *ahead = load_run(folds, arguments, table, first_cell, run + 1);
  } else if (table + 1 < TABLES) {
    *ahead = load_run(folds, arguments, table + 1, first_cell, 0);
  } else {
    *ahead = load_run(folds, arguments, 0, next_tile(first_cell), 0);
  }
  return rows;
}

DEVICE void map_corners(const Element *tables, const PassArguments *arguments, u32 table,
                        u64 first_cell, Rows *ahead, Element *corners) {
  Rows rows = take_run(false, arguments, table, first_cell, 0, ahead);
  UNROLL
  for (u32 corner = 0; corner < CORNERS; corner++) {
    corners[corner] = map_row(tables, &rows.words[corner], 1);
  }
}

/* Within each team of CORNERS lanes, lane l's value i becomes lane i's value l. */
DEVICE void transpose_in_teams(Element *values) {
  UNROLL
  for (u32 half = 1; half < CORNERS; half *= 2) {
    bool upper = (thread_index() & half) != 0;
    UNROLL
    for (u32 i = 0; i < CORNERS * ELEMENT_WORDS; i++) {
      if ((i / ELEMENT_WORDS & half) == 0) {
        Word *low = &values[i / ELEMENT_WORDS].word[i % ELEMENT_WORDS];
        Word *high = &values[i / ELEMENT_WORDS + half].word[i % ELEMENT_WORDS];
        Word received = shuffle_xor64(upper ? *low : *high, half);
        *low = upper ? received : *low;
        *high = upper ? *high : received;
      }
    }
  }
}

/* The warp maps and stores its tile's folded values in runs of neighbours, and then trades them so
 * that each lane has a cell:
 *
 *   a value of the tile:  | run | team | lane of the team |
 *   afterwards:           | lane of the team | team | corner | */
DEVICE void fold_corners(const Element *tables, const PassArguments *arguments, u32 table,
                         u64 first_cell, Rows *ahead, Element *corners) {
  UNROLL
  for (u32 run = 0; run < CORNERS; run++) {
    u64 index = first_cell * CORNERS + run * WARP + thread_index() % WARP;
    Rows rows = take_run(true, arguments, table, first_cell, run, ahead);
    corners[run] = map_row(tables, rows.words, CORNERS);
    if (index < arguments->count) {
      ((Element *)arguments->targets[table])[index] = corners[run];
    }
  }
  transpose_in_teams(corners);
}

DEVICE u32 cell_of_lane(bool folds) {
  u32 lane = thread_index() % WARP;
  return folds ? lane % CORNERS * (WARP / CORNERS) + lane / CORNERS : lane;
}

/* Sends for the rows of a tile, if it is whole, to L2. */
DEVICE void prefetch_tile(bool folds, const PassArguments *arguments, u32 table, u64 first_cell) {
  u32 cell_bytes = run_count(folds) * sizeof(Rows);
  if (thread_index() % WARP == 0 && (first_cell + WARP) * CORNERS <= arguments->count) {
    prefetch_l2((const u8 *)arguments->sources[table] + first_cell * cell_bytes, WARP * cell_bytes);
  }
}

/* A reduced sum takes under half the registers. */
DEVICE void reduce_sums(Sum *sums) {
  UNROLL
  for (u32 point = 0; point < BITS_POINTS; point++) {
    sums[point].others = gf_reduce_add(sums[point].products, sums[point].others);
    sums[point].products = gf_unreduced_zero();
  }
}

/* In a table smaller than a tile, the spare lanes add nothing. */
DEVICE void add_bits_tile(bool folds, const Element *tables, const PassArguments *arguments,
                          u64 first_cell, Rows *ahead, Sum *sums) {
  u64 cells = arguments->count / CORNERS;
  u64 cell = first_cell + cell_of_lane(folds);
  Element low = WEIGHTED ? *low_factor(arguments, cell & (cells - 1)) : gf_zero();
  Element high = WEIGHTED ? *high_factor(arguments, cell & (cells - 1)) : gf_zero();
  Element corners[TABLES * CORNERS];
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    prefetch_tile(folds, arguments, table, next_tile(first_cell));
    if (folds) {
      fold_corners(tables, arguments, table, first_cell, ahead, corners + table * CORNERS);
    } else {
      map_corners(tables, arguments, table, first_cell, ahead, corners + table * CORNERS);
    }
  }
  if (cell < cells) {
    Element weight = gf_mul(low, high);
    add_corners(bits_pass(), arguments, 0, FIRST_ROUNDS, corners, &weight, sums);
    if (folds || !BITS_DEFER) {
      reduce_sums(sums);
    }
  }
}

/* The shuffle shows the compiler that a warp stays together, so that it uses uniform registers. */
DEVICE void run_bits_pass(bool folds, const PassArguments *arguments) {
  u64 first_cell = (u64)block_index() * BITS_THREADS + shuffle32(thread_index(), 0);
  Rows ahead = load_run(folds, arguments, 0, first_cell, 0);
  Element *tables = (Element *)shared_memory();
  build_folded_tables(tables, arguments, folds ? FIRST_ROUNDS : 0);
  Sum sums[BITS_POINTS];
  clear_sums(bits_pass(), sums);
  NO_UNROLL
  for (; first_cell < arguments->count / CORNERS; first_cell = next_tile(first_cell)) {
    add_bits_tile(folds, tables, arguments, first_cell, &ahead, sums);
  }
  block_barrier();
  answer(bits_pass(), arguments, sums);
}

DEVICE void bits_sums(const PassArguments *arguments) {
  run_bits_pass(false, arguments);
}

DEVICE void bits_fold_and_sums(const PassArguments *arguments) {
  run_bits_pass(true, arguments);
}
