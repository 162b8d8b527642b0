/* The rounds of one pass, worked out from its grid of sums.
 *
 * Summed over the variables that the pass leaves alone, the composition is a polynomial of degree d
 * in each of the others, so its values at d + 1 points along each determine it. Point p is the
 * element with the bits of p, but the last of three or more is infinity. */
#ifndef RUNTIME_OPS_SUMCHECK_GRID_H
#define RUNTIME_OPS_SUMCHECK_GRID_H

#include "runtime/ops/sumcheck/scalar.h"
#include "templates/sumcheck/arguments.h"

typedef struct Grid {
  const Field *field;
  unsigned points;
  /* The coefficients of the polynomial that is 1 at each point and 0 at the others. */
  Element basis[SUMCHECK_MAX_POINTS][SUMCHECK_MAX_POINTS];
  unsigned rounds; /* that are left */
  Element sums[MAX_GRID_POINTS];
} Grid;

/* The points along each dimension for a composition of this degree, and in a whole grid. */
unsigned grid_points(unsigned degree, unsigned rounds);

/* Works out the basis. The field must have more elements than the degree. */
void grid_init(Grid *grid, const Field *field, unsigned degree);

/* Takes the sums as a pass leaves them. */
void grid_load(Grid *grid, const uint64_t *words, unsigned rounds, bool low);

/* Adds the next round's polynomial to `coefficients`. `weights` is NULL, or the table of eq over
 * the grid's later rounds. */
void grid_round(const Grid *grid, const Element *weights, Element *coefficients);

/* Fixes the next round's variable, which leaves a grid of one dimension fewer. */
void grid_bind(Grid *grid, const Element *challenge);

#endif
