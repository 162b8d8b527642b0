#include "runtime/ops/erasure/losses.h"

#include "base/numbers.h"
#include "templates/erasure/arguments.h"

#include <inttypes.h>
#include <stdlib.h>

gft_status losses_read(Losses *losses, const Code *code, const void *lost, uint64_t count,
                       gft_error *error) {
  if (count > 0) {
    REQUIRE(lost, error);
  }
  memset(losses->bits, 0, divide_up(code->shards, 64) * sizeof(uint64_t));
  for (uint64_t i = 0; i < count; i++) {
    uint32_t shard = 0;
    memcpy(&shard, (const uint8_t *)lost + i * sizeof shard, sizeof shard);
    if (shard >= code->shards) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "there is no shard %u to lose: they are numbered 0 to %u, the data first", shard,
                  code->shards - 1);
    }
    if (is_lost(losses, shard)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "shard %u is listed as lost twice: list it once",
                  shard);
    }
    losses->bits[shard / 64] |= UINT64_C(1) << shard % 64;
  }
  losses->count = (uint32_t)count;
  if (count > code->parity) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "too many shards are lost: %" PRIu64 ", where %u+%u can recover %u at most", count,
                code->data, code->parity, code->parity);
  }
  return GFT_OK;
}

/* A row says that a sum of multiples of the shards is zero. There is one for each parity shard. */
typedef struct Equations {
  uint8_t rows[MAX_BYTE_SHARDS][MAX_BYTE_SHARDS];
  bool is_spent[MAX_BYTE_SHARDS];
  uint8_t row_of[MAX_BYTE_SHARDS]; /* the one that gives a lost shard */
} Equations;

/* Spends a row on a shard, and clears that shard from the other rows. False if none has it. */
static bool eliminate(Equations *equations, const Code *code, uint32_t shard) {
  uint32_t pivot = 0;
  while (pivot < code->parity &&
         (equations->is_spent[pivot] || equations->rows[pivot][shard] == 0)) {
    pivot++;
  }
  if (pivot == code->parity) {
    return false;
  }
  equations->is_spent[pivot] = true;
  equations->row_of[shard] = (uint8_t)pivot;
  uint8_t *row = equations->rows[pivot];
  uint32_t scale = code_inverse(code, row[shard]);
  for (uint32_t column = 0; column < code->shards; column++) {
    row[column] = (uint8_t)code_multiply(code, row[column], scale);
  }
  for (uint32_t other = 0; other < code->parity; other++) {
    uint32_t factor = other != pivot ? equations->rows[other][shard] : 0;
    for (uint32_t column = 0; factor != 0 && column < code->shards; column++) {
      equations->rows[other][column] ^= (uint8_t)code_multiply(code, row[column], factor);
    }
  }
  return true;
}

/* A row that was not spent has been added to no other, so its parity shard is not needed. */
static void read_off(Recovery *recovery, const Equations *equations, const Code *code,
                     const Losses *losses) {
  uint32_t survivors = 0;
  uint32_t lost = 0;
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    if (is_lost(losses, shard)) {
      recovery->lost[lost++] = (uint8_t)shard;
    } else if (shard < code->data || equations->is_spent[shard - code->data]) {
      recovery->survivors[survivors++] = (uint8_t)shard;
    }
  }
  for (uint32_t i = 0; i < lost; i++) {
    const uint8_t *row = equations->rows[equations->row_of[recovery->lost[i]]];
    for (uint32_t j = 0; j < survivors; j++) {
      recovery->matrix[i * survivors + j] = row[recovery->survivors[j]];
    }
  }
}

/* Lost parity goes first, so that each spends its own row. */
gft_status losses_solve(Recovery *recovery, const Code *code, const Losses *losses,
                        gft_error *error) {
  Equations equations = {0};
  for (size_t i = 0; i < code->parity; i++) {
    memcpy(equations.rows[i], code->matrix + i * code->data, code->data);
    equations.rows[i][code->data + i] = 1;
  }
  for (uint32_t shard = code->shards; shard-- > 0;) {
    if (is_lost(losses, shard) && !eliminate(&equations, code, shard)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the code rs cannot recover these %u shards of %u+%u from any choice of the "
                  "survivors: find one more of them, and protect new data with the code cauchy",
                  losses->count, code->data, code->parity);
    }
  }
  read_off(recovery, &equations, code, losses);
  return GFT_OK;
}

static void walsh_hadamard(int64_t *values, uint32_t count) {
  for (uint32_t half = 1; half < count; half *= 2) {
    for (uint32_t i = 0; i < count; i = (i + half + 1) & ~half) {
      int64_t difference = values[i] - values[i + half];
      values[i] += values[i + half];
      values[i + half] = difference;
    }
  }
}

/* Sets sums[p] to the sum of the logarithms of p + e, over the missing positions e other than p,
 * times the number of positions. That is a convolution by XOR. `sums` starts as zeros, and is twice
 * as long as the result. No value passes 2^57, by Parseval's identity. */
static void sum_logarithms(int64_t *sums, const Code *code, const Losses *losses) {
  int64_t *logarithms = sums + code->positions;
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    sums[code_position(code, shard)] = is_lost(losses, shard);
  }
  for (uint32_t position = 0; position < code->positions; position++) {
    sums[position] |= position >= code->parity && position < code->first_data;
    logarithms[position] = code->logarithm[position];
  }
  walsh_hadamard(sums, code->positions);
  walsh_hadamard(logarithms, code->positions);
  for (uint32_t position = 0; position < code->positions; position++) {
    sums[position] *= logarithms[position];
  }
  walsh_hadamard(sums, code->positions);
}

gft_status losses_locate(uint32_t **factors, const Code *code, const Losses *losses,
                         gft_error *error) {
  int64_t *sums = calloc(code->positions, 2 * sizeof *sums);
  *factors = sums != NULL ? calloc(code->positions, sizeof **factors) : NULL;
  if (*factors == NULL) {
    free(sums);
    return FAIL_MEMORY(error);
  }
  sum_logarithms(sums, code, losses);
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    uint32_t position = code_position(code, shard);
    uint32_t logarithm = (uint32_t)((uint64_t)sums[position] >> floor_log2(code->positions));
    uint32_t value = code->exponential[logarithm % code->order];
    (*factors)[position] =
        is_lost(losses, shard) ? code_inverse(code, value) + FACTOR_IS_LOST : value;
  }
  free(sums);
  return GFT_OK;
}
