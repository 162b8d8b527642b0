/* A cell is a thread's 16 bytes of one row of Leopard's symbols. With 16 bits to a symbol, each 64
 * bytes of a row are 32 low bytes and then 32 high ones, and a cell has eight of each. A product by
 * a constant is then four ByteMaps: from each half to each half. */
#include "templates/erasure/arguments.h"
#include "templates/matrix/lookup.cu"

typedef struct Cell {
  Pair half[2];
} Cell;

typedef struct ALIGNED(16) {
  ByteMap map[SYMBOL_BYTES][SYMBOL_BYTES]; /* to, from */
} Factor;

/* Where a thread works. */
typedef struct Column {
  u32 team;
  u64 in_slice;
  u64 stripe;
  u64 in_shard;
} Column;

DEVICE u64 cell_offset(u64 cell) {
  return SYMBOL_BYTES == 1 ? cell * CELL_BYTES : cell / 4 * 64 + cell % 4 * 8;
}

DEVICE Column find_column(const PassArguments *arguments) {
  u32 thread = block_index() * BLOCK + thread_index();
  u64 cell = arguments->first_cell + thread % arguments->cells;
  u64 stripe = cell < arguments->shard_cells ? 0 : cell / arguments->shard_cells;
  Column column = {thread / arguments->cells, cell_offset(thread % arguments->cells), stripe,
                   cell_offset(cell - stripe * arguments->shard_cells)};
  return column;
}

/* A thread's cells in the rows from `first` on, 2^level apart. */
typedef struct Walk {
  const Rows *rows;
  u64 offset; /* in each row */
  u32 first;
  u32 level;
  u32 count; /* how many of the rows exist */
} Walk;

DEVICE Walk start_walk(const Rows *rows, Column column, u32 first, u32 level) {
  u64 offset = rows->is_scratch ? column.in_slice : column.stripe * rows->stride + column.in_shard;
  u32 count = first < rows->count ? ((rows->count - first - 1) >> level) + 1 : 0;
  Walk walk = {rows, offset, first, level, count};
  return walk;
}

DEVICE u64 *cell_address(Walk walk, u32 index, bool is_listed) {
  const Rows *rows = walk.rows;
  if (is_listed) {
    return (u64 *)((u8 *)rows->list[walk.first + (index << walk.level)] + walk.offset);
  }
  u8 *start = (u8 *)rows->base + walk.first * rows->pitch + walk.offset;
  return (u64 *)(start + index * (rows->pitch << walk.level));
}

DEVICE void move_cell(Cell *cell, u64 *address, bool stores) {
  Bytes16 bytes = {bytes_of(cell->half[0]), bytes_of(cell->half[1])};
  if (stores && SYMBOL_BYTES == 1) {
    *(Bytes16 *)address = bytes;
  } else if (stores) {
    address[0] = bytes.low;
    address[4] = bytes.high;
  } else if (SYMBOL_BYTES == 1) {
    bytes = *(const Bytes16 *)address;
  } else {
    bytes.low = address[0];
    bytes.high = address[4];
  }
  cell->half[0] = pair_of(bytes.low);
  cell->half[1] = pair_of(bytes.high);
}

DEVICE void move_cells_by(Cell *cells, Walk walk, u32 count, bool stores, bool is_listed,
                          bool all_exist) {
  UNROLL
  for (u32 i = 0; i < count; i++) {
    Cell zero = {0};
    cells[i] = stores ? cells[i] : zero;
    if (all_exist || i < walk.count) {
      move_cell(&cells[i], cell_address(walk, i, is_listed), stores);
    }
  }
}

/* The usual case has a loop of its own, with no test for each row. */
DEVICE void move_cells(Cell *cells, Walk walk, u32 count, bool stores) {
  if (!walk.rows->list && walk.count >= count) {
    move_cells_by(cells, walk, count, stores, false, true);
  } else {
    move_cells_by(cells, walk, count, stores, walk.rows->list != 0, false);
  }
}

DEVICE void load_cells(Cell *cells, Walk walk, u32 count) {
  move_cells(cells, walk, count, false);
}

DEVICE void store_cells(Cell *cells, Walk walk, u32 count) {
  move_cells(cells, walk, count, true);
}

DEVICE Cell add_cells(Cell a, Cell b) {
  UNROLL
  for (u32 i = 0; i < 4; i++) {
    a.half[i / 2].word[i % 2] ^= b.half[i / 2].word[i % 2];
  }
  return a;
}

DEVICE Cell multiply_cell(Cell cell, const PassArguments *arguments, u32 symbol) {
  Factor factor = ((const Factor *)arguments->maps)[symbol];
  Nibbles nibbles[2] = {cut_into_nibbles(cell.half[0]), cut_into_nibbles(cell.half[1])};
  UNROLL
  for (u32 to = 0; to < 2; to++) {
    Pair sum = {{0, 0}};
    UNROLL
    for (u32 from = 0; from < SYMBOL_BYTES; from++) {
      sum = add_images(sum, factor.map[to % SYMBOL_BYTES][from],
                       nibbles[SYMBOL_BYTES == 1 ? to : from]);
    }
    cell.half[to] = put_in_order(sum);
  }
  return cell;
}
