/* Symbols of 8 bits go by the matrix, also for Leopard. With 16 bits that would take too long, so
 * they go by whole transforms, a layer at a time, with the derivative as a step of its own. */
#include "runtime/ops/erasure/reference.h"

#include "templates/erasure/arguments.h"

#include <stdlib.h>

/* One place in every shard. */
typedef struct Column {
  const Code *code;
  const Coding *coding;
  uint64_t stripe;
  uint64_t symbol;
} Column;

/* A symbol's high byte, if it has one, is half a block after this. */
static uint8_t *low_byte(const Column *column, const Shards *shards, uint32_t shard) {
  uint64_t half = LEOPARD_BLOCK_BYTES / 2;
  uint64_t skipped = column->code->bits == 16 ? column->symbol / half * half : 0;
  return (uint8_t *)shard_at(shards, shard) + column->stripe * shards->stride + column->symbol +
         skipped;
}

static uint32_t load(const Column *column, uint32_t shard) {
  const uint8_t *low = low_byte(column, &column->coding->from, shard);
  return column->code->bits == 16 ? low[0] | (uint32_t)low[LEOPARD_BLOCK_BYTES / 2] << 8 : low[0];
}

static void store(const Column *column, uint32_t shard, uint32_t symbol) {
  uint8_t *low = low_byte(column, &column->coding->to, shard);
  low[0] = (uint8_t)symbol;
  if (column->code->bits == 16) {
    low[LEOPARD_BLOCK_BYTES / 2] = (uint8_t)(symbol >> 8);
  }
}

/* `recovery` is NULL to encode. */
static void by_matrix(const Column *column, const Recovery *recovery) {
  const Code *code = column->code;
  const uint8_t *coefficient = recovery != NULL ? recovery->matrix : code->matrix;
  uint32_t outputs = recovery != NULL ? column->coding->losses->count : code->parity;
  for (uint32_t i = 0; i < outputs; i++) {
    uint32_t sum = 0;
    for (uint32_t j = 0; j < code->data; j++) {
      sum ^= code_multiply(code, *coefficient++,
                           load(column, recovery != NULL ? recovery->survivors[j] : j));
    }
    store(column, recovery != NULL ? recovery->lost[i] : i, sum);
  }
}

/* From values at the positions from `first` on to coefficients. */
static void interpolate(const Code *code, uint32_t *rows, uint32_t count, uint32_t first) {
  uint32_t half = count / 2;
  if (half > 0) {
    interpolate(code, rows, half, first);
    interpolate(code, rows + half, half, first + half);
  }
  for (uint32_t i = 0; i < half; i++) {
    rows[half + i] ^= rows[i];
    rows[i] ^= code_multiply(code, first / half, rows[half + i]);
  }
}

static void evaluate(const Code *code, uint32_t *rows, uint32_t count, uint32_t first) {
  uint32_t half = count / 2;
  for (uint32_t i = 0; i < half; i++) {
    rows[i] ^= code_multiply(code, first / half, rows[half + i]);
    rows[half + i] ^= rows[i];
  }
  if (half > 0) {
    evaluate(code, rows, half, first);
    evaluate(code, rows + half, half, first + half);
  }
}

/* `rows` has a zero for each position. */
static void encode_by_transforms(const Column *column, uint32_t *rows) {
  const Code *code = column->code;
  uint32_t group = code->first_data;
  for (uint32_t j = 0; j < code->data; j++) {
    rows[group + j] = load(column, j);
  }
  for (uint32_t first = group; first < group + code->data; first += group) {
    interpolate(code, rows + first, group, first);
    for (uint32_t i = 0; i < group; i++) {
      rows[i] ^= rows[first + i];
    }
  }
  evaluate(code, rows, group, 0);
  for (uint32_t i = 0; i < code->parity; i++) {
    store(column, i, rows[i]);
  }
}

static void decode_by_transforms(const Column *column, uint32_t *rows, const uint32_t *factors) {
  const Code *code = column->code;
  const Losses *losses = column->coding->losses;
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    uint32_t position = code_position(code, shard);
    rows[position] =
        is_lost(losses, shard) ? 0 : code_multiply(code, factors[position], load(column, shard));
  }
  interpolate(code, rows, code->positions, 0);
  for (uint32_t i = 0; i < code->positions; i++) {
    rows[i] = 0;
    for (uint32_t bit = 1; bit < code->positions; bit *= 2) {
      rows[i] ^= (i & bit) == 0 ? rows[i + bit] : 0;
    }
  }
  evaluate(code, rows, code->positions, 0);
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    uint32_t position = code_position(code, shard);
    if (is_lost(losses, shard)) {
      store(column, shard, code_multiply(code, factors[position] - FACTOR_IS_LOST, rows[position]));
    }
  }
}

/* At most one of `recovery` and `factors` is not NULL, and that only to decode. */
static gft_status code_columns(const Code *code, const Coding *coding, const Recovery *recovery,
                               const uint32_t *factors, gft_error *error) {
  uint32_t *rows = malloc(code->positions * sizeof *rows);
  if (rows == NULL) {
    return FAIL_MEMORY(error);
  }
  uint64_t symbols = coding->bytes * 8 / code->bits;
  for (uint64_t i = 0; i < symbols * coding->stripes; i++) {
    Column column = {code, coding, i / symbols, i % symbols};
    memset(rows, 0, code->positions * sizeof *rows);
    if (code->bits == 8) {
      by_matrix(&column, recovery);
    } else if (factors == NULL) {
      encode_by_transforms(&column, rows);
    } else {
      decode_by_transforms(&column, rows, factors);
    }
  }
  free(rows);
  return GFT_OK;
}

gft_status reference_coding(const Code *code, const Coding *coding, gft_error *error) {
  if (coding->losses == NULL) {
    return code_columns(code, coding, NULL, NULL, error);
  }
  if (code->bits == 8) {
    Recovery recovery;
    TRY(losses_solve(&recovery, code, coding->losses, error));
    return code_columns(code, coding, &recovery, NULL, error);
  }
  uint32_t *factors = NULL;
  TRY(losses_locate(&factors, code, coding->losses, error));
  gft_status status = code_columns(code, coding, NULL, factors, error);
  free(factors);
  return status;
}
