/* Leopard's code, by the additive transform of Lin, Chung and Han. Both directions are an inverse
 * transform followed by a forward one, in passes of a few layers that a thread does in registers:
 *
 *   rise ---> rise ---> turn ---> fall ---> fall
 *     |         '------ risen -----^         ^
 *     '---------------- risen ---------------'
 *
 *   a row's number:   | team's high bits | a thread's LAYERS bits | team's `level` low bits |
 *
 * `turn` does the top layers of both transforms. Between them, an encoder adds up its GROUPS of
 * data, and a decoder takes the formal derivative. That is a sum of one term for each bit of a
 * row's number, and a term commutes with the layers above its bit. So each `fall` adds the terms of
 * its own bits, from what the matching `rise` wrote, and the derivative needs no pass. */
#include "templates/erasure/cells.cu"

enum {
  ROWS = 1 << LAYERS,
  TOP_ROWS = 1 << TOP_LAYERS
};

/* In a Cantor basis, the twiddle of a layer is a position shifted right. */
DEVICE void butterflies(Cell *cells, const PassArguments *arguments, u32 position, u32 layers,
                        bool is_inverse) {
  u32 pairs = (1U << layers) / 2;
  UNROLL
  for (u32 step = 0; step < layers * pairs; step++) {
    u32 layer = is_inverse ? step / pairs : layers - 1 - step / pairs;
    u32 block = step % pairs >> layer;
    Cell *a = &cells[step % pairs + (block << layer)];
    Cell *b = a + (1 << layer);
    u32 twiddle = (position >> arguments->level >> layer) + 2 * block;
    *b = is_inverse ? add_cells(*b, *a) : *b;
    *a = add_cells(*a, multiply_cell(*b, arguments, twiddle));
    *b = is_inverse ? *b : add_cells(*b, *a);
  }
}

DEVICE u32 first_row(const PassArguments *arguments, Column column) {
  u32 low = column.team & ((1U << arguments->level) - 1);
  return (column.team - low) * ROWS + low;
}

/* Adds a row to those whose numbers are its own without one bit. */
DEVICE void add_to_derivative(Cell *derivative, u32 row, Cell cell) {
  UNROLL
  for (u32 bit = 1; bit < ROWS; bit *= 2) {
    if (row & bit) {
      derivative[row - bit] = add_cells(derivative[row - bit], cell);
    }
  }
}

DEVICE void rise(const PassArguments *arguments) {
  Column column = find_column(arguments);
  if (column.team >= arguments->teams) {
    return;
  }
  u32 first = first_row(arguments, column);
  Cell cells[ROWS];
  load_cells(cells, start_walk(&arguments->from, column, first, arguments->level), ROWS);
  butterflies(cells, arguments, arguments->position + first, LAYERS, true);
  store_cells(cells, start_walk(&arguments->to, column, first, arguments->level), ROWS);
}

DEVICE void turn(const PassArguments *arguments) {
  Column column = find_column(arguments);
  if (column.team >= arguments->teams) {
    return;
  }
  Cell sums[TOP_ROWS] = {0};
  NO_UNROLL
  for (u32 group = 0; group < GROUPS; group++) {
    u32 first = column.team + (group * TOP_ROWS << arguments->level);
    Cell cells[TOP_ROWS];
    load_cells(cells, start_walk(&arguments->from, column, first, arguments->level), TOP_ROWS);
    butterflies(cells, arguments, arguments->position + first, TOP_LAYERS, true);
    UNROLL
    for (u32 i = 0; i < TOP_ROWS; i++) {
      if (DECODES) {
        add_to_derivative(sums, i, cells[i]);
      } else {
        sums[i] = add_cells(sums[i], cells[i]);
      }
    }
  }
  butterflies(sums, arguments, 0, TOP_LAYERS, false);
  store_cells(sums, start_walk(&arguments->to, column, column.team, arguments->level), TOP_ROWS);
}

DEVICE void fall(const PassArguments *arguments) {
  Column column = find_column(arguments);
  if (column.team >= arguments->teams) {
    return;
  }
  u32 first = first_row(arguments, column);
  Cell cells[ROWS];
  load_cells(cells, start_walk(&arguments->from, column, first, arguments->level), ROWS);
  Walk risen = start_walk(&arguments->risen, column, first, arguments->level);
  UNROLL
  for (u32 i = 1; i < ROWS && DECODES; i++) {
    Cell cell = {0};
    move_cell(&cell, cell_address(risen, i, false), false);
    add_to_derivative(cells, i, cell);
  }
  butterflies(cells, arguments, first, LAYERS, false);
  store_cells(cells, start_walk(&arguments->to, column, first, arguments->level), ROWS);
}

/* Parity comes first among the positions, and data from `position` on. */
DEVICE u32 shard_at(const PassArguments *arguments, u32 position) {
  return position < arguments->position ? INPUTS + position : position - arguments->position;
}

/* A decoder's first pass: each survivor times its factor, and zeros elsewhere. */
DEVICE void weigh(const PassArguments *arguments) {
  Column column = find_column(arguments);
  if (column.team >= arguments->teams) {
    return;
  }
  u32 factor = arguments->factors[column.team];
  Cell cell = {0};
  if (factor != 0 && factor < FACTOR_IS_LOST) {
    load_cells(&cell, start_walk(&arguments->from, column, shard_at(arguments, column.team), 0), 1);
    cell = multiply_cell(cell, arguments, factor);
  }
  store_cells(&cell, start_walk(&arguments->to, column, column.team, 0), 1);
}

/* Its last: each lost shard is its position's row times its factor. */
DEVICE void restore(const PassArguments *arguments) {
  Column column = find_column(arguments);
  if (column.team >= arguments->teams || arguments->factors[column.team] < FACTOR_IS_LOST) {
    return;
  }
  Cell cell;
  load_cells(&cell, start_walk(&arguments->from, column, column.team, 0), 1);
  cell = multiply_cell(cell, arguments, arguments->factors[column.team] - FACTOR_IS_LOST);
  store_cells(&cell, start_walk(&arguments->to, column, shard_at(arguments, column.team), 0), 1);
}

DEVICE void deposit(const DepositArguments *arguments) {
  for (u32 i = thread_index(); i < arguments->count; i += BLOCK) {
    arguments->to[i] = arguments->words[i];
  }
}
