#include "provers/flock/circuits/r1cs.h"

#include "provers/flock/circuits/network.h"
#include "provers/flock/failure.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct Reader {
  FILE *file;
  const char *path;
  Rows rows;
} Reader;

static gft_status read_number(Reader *reader, uint32_t *number, gft_error *error) {
  int low = getc_unlocked(reader->file);
  int high = getc_unlocked(reader->file);
  *number = (uint32_t)low | (uint32_t)high << 8;
  if (high == EOF && ferror(reader->file)) {
    return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", reader->path, strerror(errno));
  }
  if (high == EOF) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s ends after %" PRIu64 " rows: it is cut short, or is not a .r1cs file",
                reader->path, rows_done(&reader->rows));
  }
  return GFT_OK;
}

static gft_status refuse_row(const Reader *reader, const char *fault, gft_error *error) {
  uint64_t row = rows_done(&reader->rows);
  return FAIL(error, GFT_ERROR_ARGUMENT, "%s is not a valid .r1cs file: row %" PRIu64 " of %c %s",
              reader->path, row % reader->rows.inputs, row < reader->rows.inputs ? 'A' : 'B',
              fault);
}

/* Copies the earlier row's terms from *next on, while they are no larger than `column`. */
static void copy_up_to(Rows *rows, uint64_t *next, uint64_t end, uint64_t column) {
  for (; *next < end && rows->terms.items[*next] <= column; ++*next) {
    rows_flip(rows, rows->terms.items[*next]);
  }
}

static gft_status read_row(Reader *reader, gft_error *error) {
  Rows *rows = &reader->rows;
  uint64_t row = rows_done(rows);
  uint32_t back = 0;
  uint32_t count = 0;
  TRY(read_number(reader, &back, error));
  TRY(read_number(reader, &count, error));
  if (back > row % rows->inputs) {
    return refuse_row(reader, "copies a row from before the matrix", error);
  }
  uint64_t next = back > 0 ? rows->starts.items[row - back] : 0;
  uint64_t end = back > 0 ? rows->starts.items[row - back + 1] : 0;
  for (uint32_t column = 0, gap = 0; count > 0; count--) {
    TRY(read_number(reader, &gap, error));
    column += gap;
    if (column >= rows->inputs) {
      return refuse_row(reader, "has a column past the last wire", error);
    }
    copy_up_to(rows, &next, end, column);
    rows_flip(rows, column);
  }
  copy_up_to(rows, &next, end, rows->inputs);
  rows_end(rows);
  return rows_failed(rows) ? FAIL_MEMORY(error) : GFT_OK;
}

static gft_status read_rows(Reader *reader, gft_error *error) {
  uint32_t k = 0;
  TRY(read_number(reader, &k, error));
  if (k < FLOCK_MIN_LOG_WIRES || k > FLOCK_MAX_LOG_WIRES) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s starts with k = %" PRIu32 ", but a .r1cs file has k from %d to %d: if it is "
                "compressed, unpack it first",
                reader->path, k, FLOCK_MIN_LOG_WIRES, FLOCK_MAX_LOG_WIRES);
  }
  reader->rows.inputs = UINT64_C(1) << k;
  while (rows_done(&reader->rows) < 2 * reader->rows.inputs) {
    TRY(read_row(reader, error));
    if (reader->rows.terms.count > FLOCK_MAX_ONES) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "%s has more than the limit of %d ones in A and B",
                  reader->path, FLOCK_MAX_ONES);
    }
  }
  if (getc_unlocked(reader->file) != EOF) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "%s is not a valid .r1cs file: it goes on after the last row of B", reader->path);
  }
  return GFT_OK;
}

gft_status r1cs_read(gft_network *matrices, const char *path, gft_error *error) {
  Reader reader = {.file = fopen(path, "rbe"), .path = path};
  if (reader.file == NULL) {
    return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
  }
  gft_status status = read_rows(&reader, error);
  fclose(reader.file);
  TRY(rows_finish(&reader.rows, 2 * reader.rows.inputs, matrices, error));
  return status;
}
