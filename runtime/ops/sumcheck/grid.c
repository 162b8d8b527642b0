#include "runtime/ops/sumcheck/grid.h"

#include <string.h>

static unsigned power(unsigned base, unsigned exponent) {
  unsigned result = 1;
  for (unsigned i = 0; i < exponent; i++) {
    result *= base;
  }
  return result;
}

/* Every round needs the points 0 and 1, even if the composition is a constant. */
unsigned grid_points(unsigned degree, unsigned rounds) {
  return power(degree > 0 ? degree + 1 : 2, rounds);
}

/* Multiplies a polynomial by (X + root) scale. */
static void multiply_by_line(const Field *field, Element *polynomial, unsigned root,
                             Element scale) {
  Element lower = field_from_word(0);
  for (unsigned i = 0; i < SUMCHECK_MAX_POINTS; i++) {
    Element sum = field_add(field, lower, field_mul(field, polynomial[i], field_from_word(root)));
    lower = polynomial[i];
    polynomial[i] = field_mul(field, sum, scale);
  }
}

/* Lagrange's basis over the finite points. Infinity's is the monic polynomial that vanishes on
 * them. */
void grid_init(Grid *grid, const Field *field, unsigned degree) {
  *grid = (Grid){.field = field, .points = grid_points(degree, 1)};
  unsigned finite = grid->points > 2 ? grid->points - 1 : grid->points;
  for (unsigned point = 0; point < grid->points; point++) {
    grid->basis[point][0] = field_from_word(1);
    for (unsigned root = 0; root < finite; root++) {
      if (root != point) {
        Element distance = field_from_word(point < finite ? point ^ root : 1);
        multiply_by_line(field, grid->basis[point], root, field_inverse(field, distance));
      }
    }
  }
}

void grid_load(Grid *grid, const uint64_t *words, unsigned rounds, bool low) {
  size_t element_words = grid->field->words;
  unsigned count = power(grid->points, rounds);
  grid->rounds = rounds;
  for (unsigned i = 0; i < count; i++) {
    Element *sum = &grid->sums[low ? scalar_reverse_digits(i, grid->points, rounds) : i];
    memcpy(sum->words, words + i * element_words, element_words * sizeof *words);
  }
}

/* The place in the grid of the point whose digits are the bits of `corner`. */
static unsigned corner_place(unsigned corner, unsigned points) {
  unsigned place = 0;
  for (unsigned unit = 1; corner != 0; corner /= 2, unit *= points) {
    place += corner % 2 * unit;
  }
  return place;
}

void grid_round(const Grid *grid, const Element *weights, Element *coefficients) {
  const Field *field = grid->field;
  size_t stride = power(grid->points, grid->rounds - 1);
  for (unsigned point = 0; point < grid->points; point++) {
    Element value = {{0}};
    for (unsigned corner = 0; corner < 1U << (grid->rounds - 1); corner++) {
      const Element *sum = &grid->sums[point * stride + corner_place(corner, grid->points)];
      if (weights != NULL) {
        scalar_add_product(field, &value, sum, &weights[corner]);
      } else {
        scalar_add(field, &value, sum);
      }
    }
    for (unsigned i = 0; i < grid->points; i++) {
      scalar_add_product(field, &coefficients[i], &value, &grid->basis[point][i]);
    }
  }
}

static Element polynomial_at(const Field *field, const Element *coefficients, unsigned count,
                             const Element *x) {
  Element value = coefficients[count - 1];
  for (unsigned i = count - 1; i-- > 0;) {
    Element next = coefficients[i];
    scalar_add_product(field, &next, &value, x);
    value = next;
  }
  return value;
}

void grid_bind(Grid *grid, const Element *challenge) {
  if (--grid->rounds == 0) {
    return;
  }
  Element factors[SUMCHECK_MAX_POINTS];
  for (unsigned point = 0; point < grid->points; point++) {
    factors[point] = polynomial_at(grid->field, grid->basis[point], grid->points, challenge);
  }
  size_t stride = power(grid->points, grid->rounds);
  for (size_t rest = 0; rest < stride; rest++) {
    Element value = {{0}};
    for (unsigned point = 0; point < grid->points; point++) {
      scalar_add_product(grid->field, &value, &grid->sums[point * stride + rest], &factors[point]);
    }
    grid->sums[rest] = value;
  }
}
