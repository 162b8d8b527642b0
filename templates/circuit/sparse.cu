/* Sums of rows, by records that the runtime has sorted into levels. A record reads only rows that
 * earlier levels wrote, and a thread adds up one column of one record.
 *
 * `sum_level` gives a wide level the whole grid. A launch costs more than a narrow level does, so
 * `sum_steps` takes many of those in one block, with a barrier between them. */
#include "templates/circuit/arguments.h"

#if COLUMN_BYTES == 16
typedef Bytes16 Column;

DEVICE Column add_columns(Column a, Column b) {
  Column sum = {a.low ^ b.low, a.high ^ b.high};
  return sum;
}
#else
typedef COLUMN_TYPE Column;

DEVICE Column add_columns(Column a, Column b) {
  return a ^ b;
}
#endif

typedef struct ALIGNED(16) Record {
  u32 target;
  u32 terms[FAN_IN];
} Record;

/* A column of one of `rows`, which are the caller's, or of a row of the scratch. */
DEVICE Column *locate(const SparseArguments *arguments, const void *rows, u32 row, u32 column) {
  bool in_scratch = row >= IN_SCRATCH;
  Column *first = (Column *)(in_scratch ? arguments->scratch : rows);
  u32 columns = in_scratch ? arguments->columns : arguments->row_columns;
  return first + multiply_wide(row % IN_SCRATCH, columns) + column;
}

/* All the loads start before any is waited for. */
DEVICE void sum_record(const SparseArguments *arguments, const Record *record, u32 column) {
  Column zero = {0};
  Column terms[FAN_IN];
  UNROLL
  for (u32 i = 0; i < FAN_IN; i++) {
    u32 row = record->terms[i];
    terms[i] = zero;
    if (row != NO_ROW) {
      terms[i] = *locate(arguments, arguments->in, row, column);
    }
  }
  UNROLL
  for (u32 i = 1; i < FAN_IN; i++) {
    terms[0] = add_columns(terms[0], terms[i]);
  }
  *locate(arguments, arguments->out, record->target, column) = terms[0];
}

DEVICE void sum_level(const SparseArguments *arguments) {
  u32 item = block_index() * BLOCK + thread_index();
  u32 index = item / arguments->columns;
  if (index < arguments->count) {
    Record record = ((const Record *)arguments->records)[arguments->first + index];
    sum_record(arguments, &record, item % arguments->columns);
  }
}

/* A step is as many of one level's records as the block has threads for. While it runs, the next
 * step's records are on their way, and so is the end of the step after that. */
DEVICE void sum_steps(const SparseArguments *arguments) {
  const Record *records = (const Record *)arguments->records + thread_index() / arguments->columns;
  const u32 *steps = arguments->steps + arguments->first;
  u32 index = thread_index() / arguments->columns;
  u32 start = steps[0];
  u32 end = steps[1];
  Record next = {NO_ROW};
  NO_UNROLL
  for (u32 step = 0; step <= arguments->count; step++) {
    Record record = next;
    next.target = NO_ROW;
    if (index < end - start) {
      next = records[start];
    }
    start = end;
    end = step + 2 <= arguments->count ? steps[step + 2] : end;
    if (record.target != NO_ROW) {
      sum_record(arguments, &record, thread_index() % arguments->columns);
    }
    block_barrier();
  }
}
