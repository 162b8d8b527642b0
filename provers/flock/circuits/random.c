/* The first quarter of the used wires are inputs. Each later wire is the product of two sums of up
 * to eight earlier ones. */
#include "provers/flock/circuits/random.h"

#include "provers/flock/circuits/network.h"
#include "provers/flock/element.h"
#include "provers/flock/failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define STREAM_STEP UINT64_C(0x9E3779B97F4A7C15)

enum {
  MOST_TERMS = 8
};

uint64_t stream_next(uint64_t *stream) {
  uint64_t mixed = *stream += STREAM_STEP;
  mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
  return mixed ^ mixed >> 31;
}

/* Output number `index` from here on, without drawing it. */
static uint64_t stream_peek(uint64_t stream, uint64_t index) {
  stream += index * STREAM_STEP;
  return stream_next(&stream);
}

/* Draws a sum of wires below `wire`, in ascending order, and returns how many there are. */
static size_t draw_sum(uint32_t terms[MOST_TERMS], uint32_t wire, uint64_t *stream) {
  size_t count = 1 + stream_next(stream) % MOST_TERMS;
  for (size_t i = 0; i < count; i++) {
    uint32_t term = (uint32_t)(stream_next(stream) % wire);
    size_t place = i;
    for (; place > 0 && terms[place - 1] > term; place--) {
      terms[place] = terms[place - 1];
    }
    terms[place] = term;
  }
  return count;
}

/* Appends matrix 0, which is A, or matrix 1. The stream holds their rows by turns. */
static void draw_matrix(Rows *rows, uint32_t used, size_t matrix, uint64_t *stream) {
  for (uint32_t wire = 0; wire < rows->inputs; wire++) {
    bool is_input = wire == 0 || wire < used / 4;
    if (is_input) {
      rows_flip(rows, wire);
    }
    for (size_t turn = 0; turn < 2 && !is_input && wire < used; turn++) {
      uint32_t terms[MOST_TERMS];
      size_t count = draw_sum(terms, wire, stream);
      for (size_t i = 0; i < count && turn == matrix; i++) {
        rows_flip(rows, terms[i]);
      }
    }
    rows_end(rows);
  }
}

gft_status random_circuit(FlockCircuit *circuit, const char *name, uint64_t *stream,
                          gft_error *error) {
  unsigned k = 0;
  uint32_t used = 0;
  unsigned pinned = 0;
  int end = 0;
  bool parsed = sscanf(name, "random:%2u:%9" SCNu32 ":%1u%n", &k, &used, &pinned, &end) == 3;
  if (!parsed || name[end] != '\0' || k < FLOCK_MIN_LOG_WIRES || k > FLOCK_MAX_LOG_WIRES ||
      used < 4 || used > UINT32_C(1) << k || pinned > 1) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "a random circuit is named random:k:U:pinned, with k from %d to %d, U from 4 to "
                "2^k and pinned 0 or 1, but this one is '%.60s'",
                FLOCK_MIN_LOG_WIRES, FLOCK_MAX_LOG_WIRES, name);
  }
  circuit->log_wires = k;
  circuit->used_wires = used;
  circuit->pin = pinned == 1 ? used / 4 - 1 : FLOCK_NO_PIN;
  circuit->random = true;
  Rows rows = {.inputs = UINT64_C(1) << k};
  draw_matrix(&rows, used, 0, &(uint64_t){*stream});
  draw_matrix(&rows, used, 1, stream);
  return rows_finish(&rows, 2 * rows.inputs, &circuit->forward, error);
}

static Gf128 sum_row(const gft_network *rows, uint64_t row, const Gf128 *wires) {
  Gf128 sum = GF_ZERO;
  for (uint64_t i = rows->starts[row]; i < rows->starts[row + 1]; i++) {
    sum = gf_add(sum, wires[rows->terms[i]]);
  }
  return sum;
}

/* Computes 128 blocks from block `first` on. Bit j of a wire's element is its value in block j. */
static void compute_wires(Gf128 *wires, const FlockCircuit *circuit, uint64_t stream,
                          uint64_t draws_a_wire, uint64_t first) {
  const gft_network *rows = &circuit->forward;
  for (uint32_t wire = 0; wire < circuit->used_wires; wire++) {
    if (wire == circuit->pin) {
      wires[wire] = (Gf128){UINT64_MAX, UINT64_MAX};
    } else if (wire < circuit->used_wires / 4) {
      uint64_t draw = wire * draws_a_wire + first / 64;
      wires[wire] = (Gf128){stream_peek(stream, draw), stream_peek(stream, draw + 1)};
    } else {
      Gf128 a = sum_row(rows, wire, wires);
      Gf128 b = sum_row(rows, rows->inputs + wire, wires);
      wires[wire] = (Gf128){a.low & b.low, a.high & b.high};
    }
  }
}

gft_status random_witness(uint8_t *z, const FlockCircuit *circuit, unsigned log_bits,
                          FlockLayout layout, uint64_t *stream, gft_error *error) {
  Gf128 *wires = calloc(circuit->forward.inputs, sizeof *wires);
  if (wires == NULL) {
    return FAIL_MEMORY(error);
  }
  uint64_t blocks = flock_capacity(circuit, log_bits);
  uint64_t pieces = circuit->forward.inputs / ELEMENT_BITS;
  uint64_t draws_a_wire = (blocks + 63) / 64;
  for (uint64_t first = 0; first < blocks; first += ELEMENT_BITS) {
    compute_wires(wires, circuit, *stream, draws_a_wire, first);
    for (uint64_t piece = 0; piece < pieces; piece++) {
      Gf128 by_block[ELEMENT_BITS];
      gf_transpose(by_block, wires + ELEMENT_BITS * piece);
      for (uint64_t j = first; j < blocks && j < first + ELEMENT_BITS; j++) {
        uint64_t place = layout == FLOCK_LAYOUT_ROW ? piece + pieces * j : j + blocks * piece;
        memcpy(z + place * sizeof(Gf128), &by_block[j - first], sizeof(Gf128));
      }
    }
  }
  *stream += circuit->used_wires / 4 * draws_a_wire * STREAM_STEP;
  free(wires);
  return GFT_OK;
}
