/* The arguments of the sumcheck kernels, and the terms that they all use.
 *
 * A ROUND of the protocol binds one variable. A PASS reads the tables once and serves several
 * rounds. A CELL is the values of a table, its corners, that differ only in those rounds'
 * variables. A block takes a TILE of neighbouring cells at a time. An index in a table has these
 * bits:
 *
 *   binding `top`:  | corner | tile | cell of the tile |
 *   binding `low`:  | tile | cell of the tile | corner |
 *
 * Every pass but the first also folds by the challenges of the one before. The values that fold
 * into one differ in further bits, which lie above these for `top`, and below them for `low`.
 *
 * A cell's corners fix a multilinear for each table. The pass sums the composition of those over
 * all cells, at each point of a GRID that has a dimension for each round. A point's number has a
 * digit for each dimension, in the order of the corner's bits. A thread holds the sums for all
 * values of the inner digits, and the outer ones number its SLICE of the grid:
 *
 *   a point:   | slice | INNER digits |
 *   a thread:  | slice | its first cell in each tile | */
#ifndef TEMPLATES_SUMCHECK_ARGUMENTS_H
#define TEMPLATES_SUMCHECK_ARGUMENTS_H

#include "templates/multilinear/arguments.h"

enum {
  MAX_TABLES = 16,
  MAX_PASS_ROUNDS = 4,
  MAX_GRID_POINTS = 81,
  ROW_WEIGHTS = 64 /* one for each bit of a row, in tables of packed bits */
};

/* A template lowers this to what its problem needs, so that launches copy no more. */
#ifndef CONSTANT_WORDS
#define CONSTANT_WORDS (MAX_TABLES * POINT_ELEMENT_WORDS)
#endif

/* In device memory. It is all zeros between passes. */
typedef struct Totals {
  uint64_t words[MAX_GRID_POINTS * POINT_ELEMENT_WORDS];
  uint32_t finished_blocks;
} Totals;

/* Binding `low` in place, a block may overwrite only what it alone reads. So it leaves each folded
 * tile where the first of that tile's sources was, and gaps open: with a `spread` of s, a table's
 * tiles start 2^s tiles apart. Binding `top`, the spread is always zero. */
typedef struct PassArguments {
  const void *sources[MAX_TABLES];
  void *targets[MAX_TABLES];
  uint64_t count; /* the values in each table, once it is folded */
  uint32_t source_spread;
  uint32_t target_spread;
  uint32_t fold_variables;

  /* Cell j has the weight low_factors[j mod 2^low_variables] high_factors[j / 2^low_variables]. */
  uint32_t low_variables;
  const void *low_factors;
  const void *high_factors;

  Totals *totals;
  void *answer;      /* pinned host memory, for the grid's sums as words */
  uint64_t *receipt; /* pinned host memory, which gets `ticket` once the answer is complete */
  uint64_t ticket;
  uint64_t point[MAX_PASS_ROUNDS * POINT_ELEMENT_WORDS]; /* the challenges to fold by */

  uint32_t count_bits; /* the log of `count` */

  /* For add_and_sums: one table, once it is folded, gains a multiple of the addend. */
  uint32_t addend_table;
  const void *addend;
  uint64_t addend_scalar[POINT_ELEMENT_WORDS];

  uint64_t source_ends[MAX_TABLES]; /* with zero tails: the address from which each is zeros */
  uint64_t sources_are_bits;
  uint64_t constants[CONSTANT_WORDS]; /* the expression's scalars, and then any rows' weights */
} PassArguments;

/* Writes two pyramids of 2^(levels + 1) elements each. Level l of a pyramid starts at its element
 * 2^l, and is the table of eq over l variables: for the first pyramid the l that are bound last,
 * and for the second the l that are bound just before the last `levels`. */
typedef struct FactorArguments {
  void *pyramids;
  const uint64_t *point;
  uint32_t variables;
  uint32_t levels;
} FactorArguments;

#endif
