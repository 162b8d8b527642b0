#include "runtime/ops/bits/reference.h"

#include "base/numbers.h"
#include "runtime/ops/bits/aes_field.h"

#include <string.h>

enum {
  NODES = 64
};

static bool bit_at(const void *bits, uint64_t index) {
  return ((const uint8_t *)bits)[index / 8] >> index % 8 & 1;
}

static Element entry_at(const Field *field, Entries128 entries, uint64_t index) {
  if (entries.array != NULL) {
    return field_load(field, entries.array, index);
  }
  Element product = field_from_word(1);
  for (unsigned i = 0; i < entries.variables; i++) {
    Element factor = field_load(field, entries.point, i);
    factor.words[0] ^= ~index >> i & 1;
    product = field_mul(field, product, factor);
  }
  return product;
}

/* Adds an element to one of an array's, whose elements have 16 bytes. */
static void add_to(void *array, uint64_t index, const void *element) {
  for (size_t i = 0; i < 16; i++) {
    ((uint8_t *)array)[16 * index + i] ^= ((const uint8_t *)element)[i];
  }
}

void reference_rowmap(const Field *field, void *out, const void *weights, uint64_t row_bits,
                      Entries128 rows, uint64_t row_count) {
  memset(out, 0, row_count * field->bytes);
  for (uint64_t j = 0; j < row_count; j++) {
    Element entry = rows.array == NULL ? entry_at(field, rows, j) : field_from_word(0);
    const void *row = rows.array == NULL ? (const void *)entry.words
                                         : (const uint8_t *)rows.array + j * divide_up(row_bits, 8);
    for (uint64_t t = 0; t < row_bits; t++) {
      if (bit_at(row, t)) {
        add_to(out, j, (const uint8_t *)weights + t * field->bytes);
      }
    }
  }
}

void reference_colsums(const Field *field, void *out, Entries128 weights, const void *rows,
                       uint64_t row_bits, uint64_t row_count) {
  memset(out, 0, row_bits * field->bytes);
  for (uint64_t j = 0; j < row_count; j++) {
    Element weight = entry_at(field, weights, j);
    for (uint64_t t = 0; t < row_bits; t++) {
      if (bit_at(rows, j * round_up(row_bits, 8) + t)) {
        add_to(out, t, weight.words);
      }
    }
  }
}

/* The Lagrange weights of each node at each point. */
static void find_lagrange_weights(uint8_t weights[NODES][NODES]) {
  for (unsigned s = 0; s < NODES; s++) {
    uint8_t at_node = 1;
    for (unsigned t = 0; t < NODES; t++) {
      at_node = t != s ? aes_mul(at_node, (uint8_t)(s ^ t)) : at_node;
    }
    uint8_t scale = aes_inverse(at_node);
    for (unsigned i = 0; i < NODES; i++) {
      weights[s][i] = scale;
      for (unsigned t = 0; t < NODES; t++) {
        weights[s][i] = t != s ? aes_mul(weights[s][i], (uint8_t)((NODES + i) ^ t)) : weights[s][i];
      }
    }
  }
}

static void extend_row(uint8_t values[NODES], uint8_t weights[NODES][NODES], uint64_t row) {
  memset(values, 0, NODES);
  for (unsigned s = 0; s < NODES; s++) {
    for (unsigned i = 0; i < NODES && (row >> s & 1); i++) {
      values[i] ^= weights[s][i];
    }
  }
}

/* A product's value at a node counts with the square of that node's weight. */
static void add_node_terms(const Field *field, void *out, uint8_t lagrange[NODES][NODES],
                           const void *values) {
  for (unsigned s = 0; s < NODES; s++) {
    for (unsigned i = 0; i < NODES; i++) {
      Element weight = aes_embed(field, aes_mul(lagrange[s][i], lagrange[s][i]));
      add_to(out, i, field_mul(field, weight, field_load(field, values, s)).words);
    }
  }
}

void reference_skipround(const Field *field, void *out, const void *const tables[3],
                         const void *sums, uint64_t row_count, Entries128 weights) {
  uint8_t lagrange[NODES][NODES];
  find_lagrange_weights(lagrange);
  Element embedded[8];
  for (unsigned k = 0; k < 8; k++) {
    embedded[k] = aes_embed(field, (uint8_t)(1 << k));
  }
  memset(out, 0, 2 * NODES * field->bytes);
  uint64_t sums_error[NODES][2] = {{0}};
  for (uint64_t j = 0; j < row_count; j++) {
    uint64_t a_row = ((const uint64_t *)tables[0])[j];
    uint64_t b_row = ((const uint64_t *)tables[1])[j];
    uint8_t b_values[NODES];
    uint8_t values[2 * NODES];
    extend_row(values, lagrange, a_row);
    extend_row(b_values, lagrange, b_row);
    extend_row(values + NODES, lagrange, ((const uint64_t *)tables[2])[j]);
    for (unsigned i = 0; i < NODES; i++) {
      values[i] = aes_mul(values[i], b_values[i]);
    }
    Element weight = entry_at(field, weights, j);
    for (unsigned s = 0; s < NODES; s++) {
      if ((a_row & b_row) >> s & 1) {
        add_to(sums_error, s, weight.words);
      }
    }
    for (unsigned k = 0; k < 8; k++) {
      Element term = field_mul(field, weight, embedded[k]);
      for (unsigned i = 0; i < 2 * NODES; i++) {
        if (values[i] >> k & 1) {
          add_to(out, i, term.words);
        }
      }
    }
  }
  if (sums != NULL) {
    for (unsigned s = 0; s < NODES; s++) {
      add_to(sums_error, s, field_load(field, sums, s).words);
    }
    add_node_terms(field, out, lagrange, sums_error);
  }
}

void reference_transpose(void *out, const void *rows, uint64_t matrices, uint64_t row_count,
                         uint64_t row_bits) {
  uint64_t bits = row_count * row_bits;
  memset(out, 0, matrices * bits / 8);
  for (uint64_t from = 0; from < matrices * bits; from++) {
    uint64_t to = from / bits * bits + from % row_bits * row_count + from % bits / row_bits;
    ((uint8_t *)out)[to / 8] |= (uint8_t)(bit_at(rows, from) << to % 8);
  }
}
