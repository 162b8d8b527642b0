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

DEVICE u8 *cell_address(const Rows *rows, Column column, u32 row) {
  u8 *start = rows->list ? (u8 *)rows->list[row] : (u8 *)rows->base + row * rows->pitch;
  return start +
         (rows->is_scratch ? column.in_slice : column.stripe * rows->stride + column.in_shard);
}

DEVICE Cell load_cell(const Rows *rows, Column column, u32 row) {
  Bytes16 bytes = {0, 0};
  if (row < rows->count && SYMBOL_BYTES == 1) {
    bytes = *(const Bytes16 *)cell_address(rows, column, row);
  } else if (row < rows->count) {
    const u64 *words = (const u64 *)cell_address(rows, column, row);
    bytes.low = words[0];
    bytes.high = words[4];
  }
  Cell cell = {{pair_of(bytes.low), pair_of(bytes.high)}};
  return cell;
}

DEVICE void store_cell(const Rows *rows, Column column, u32 row, Cell cell) {
  Bytes16 bytes = {bytes_of(cell.half[0]), bytes_of(cell.half[1])};
  if (row < rows->count && SYMBOL_BYTES == 1) {
    *(Bytes16 *)cell_address(rows, column, row) = bytes;
  } else if (row < rows->count) {
    u64 *words = (u64 *)cell_address(rows, column, row);
    words[0] = bytes.low;
    words[4] = bytes.high;
  }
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
