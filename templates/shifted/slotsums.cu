/* Each slot's 64 column sums. A run has one slot, and a piece one word.
 *
 * Each thread adds up its piece's weights, and shares that sum and the word with its warp. The warp
 * then works as four teams of eight lanes. A team takes every fourth piece, and each of its lanes
 * keeps the sums of the eight columns in one byte of the word. */
#include "prelude/conditional.h"
#include "prelude/streaming.h"
#include "templates/shifted/arguments.h"

enum {
  TEAM = 8,
  TEAMS = WARP / TEAM
};

typedef Bytes16 Term;
typedef Bytes16 Sum;

typedef struct Pieces {
  Sum sums[WARP];
  u64 words[WARP];
} Pieces;

DEVICE Term load_term(const ShiftedArguments *arguments, u32 entry) {
  return ((const Term *)arguments->weights)[load_streaming32(arguments->slices.indices + entry)];
}

DEVICE Sum add_term(Sum sum, Term term) {
  Sum total = {sum.low ^ term.low, sum.high ^ term.high};
  return total;
}

#include "templates/shifted/walk.cu"

DEVICE void add_to_columns(Sum columns[8], const Pieces *pieces, u32 lane) {
  UNROLL
  for (u32 round = 0; round < WARP / TEAMS; round++) {
    Sum sum = pieces->sums[round * TEAMS + lane / TEAM];
    u32 byte = ((const u8 *)pieces->words)[round * WARP + lane];
    UNROLL
    for (u32 bit = 0; bit < 8; bit++) {
      columns[bit].low = xor_if(columns[bit].low, sum.low, byte & 1 << bit);
      columns[bit].high = xor_if(columns[bit].high, sum.high, byte & 1 << bit);
    }
  }
}

DEVICE u64 add_over_teams(u64 value) {
  value ^= shuffle_xor64(value, TEAM);
  return value ^ shuffle_xor64(value, 2 * TEAM);
}

/* Each team writes a quarter of the totals. */
DEVICE void write_columns(u64 *out, const Sum columns[8], u32 lane) {
  UNROLL
  for (u32 bit = 0; bit < 8; bit++) {
    u64 low = add_over_teams(columns[bit].low);
    u64 high = add_over_teams(columns[bit].high);
    u32 team = lane / TEAM;
    if (team / 2 == bit % 2) {
      atomic_xor64(out + 2 * (8 * (lane % TEAM) + bit) + team % 2, team % 2 ? high : low);
    }
  }
}

DEVICE void sum_runs(const ShiftedArguments *arguments) {
  Walk walk = start_walk(arguments);
  if (walk.run.slices == 0) {
    return;
  }
  Pieces *pieces = (Pieces *)shared_memory() + thread_index() / WARP;
  u32 lane = thread_index() % WARP;
  Sum zero = {0};
  Sum columns[8] = {{0}};
  while (walk.run.slices > 0) {
    pieces->sums[lane] = add_piece(arguments, &walk, zero);
    pieces->words[lane] = walk.owner != NO_OWNER ? ((const u64 *)arguments->values)[walk.owner] : 0;
    warp_barrier();
    add_to_columns(columns, pieces, lane);
    warp_barrier();
  }
  write_columns((u64 *)arguments->out + 2 * 64 * walk.run.slot, columns, lane);
}
