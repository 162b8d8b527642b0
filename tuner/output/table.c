#include "tuner/output/table.h"

#include "base/numbers.h"
#include "tuner/output/wrap.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  COLUMN_GAP = 2,
  LEAST_WRAPPED_WIDTH = 24,
  HANGING_INDENT = 4
};

void table_column(Table *table, const char *title, Alignment alignment) {
  if (table->column_count == TABLE_MAX_COLUMNS) {
    table->cells.failed = true;
    return;
  }
  table->alignments[table->column_count++] = alignment;
  table_cell(table, "%s", title);
}

void table_cell(Table *table, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *cell = NULL;
  int length = vasprintf(&cell, format, arguments);
  va_end(arguments);
  if (length < 0) {
    table->cells.failed = true;
    return;
  }
  text_append(&table->cells, cell, strlen(cell) + 1);
  free(cell);
}

static const char *first_cell(const Table *table) {
  return table->column_count > 0 ? table->cells.data : NULL;
}

static const char *next_cell(const Table *table, const char *cell) {
  const char *next = cell + strlen(cell) + 1;
  return next < table->cells.data + table->cells.length ? next : NULL;
}

/* Counts UTF-8 characters, by leaving out their continuation bytes. */
static size_t cell_width(const char *cell) {
  size_t width = 0;
  for (; *cell != '\0'; cell++) {
    width += (*cell & 0xc0) != 0x80;
  }
  return width;
}

/* Spaces are owed until text follows them, so that no line ends in any. */
static void write_cell(Text *text, const char *cell, size_t *spaces_owed) {
  if (*cell == '\0') {
    return;
  }
  text_printf(text, "%*s", (int)*spaces_owed, "");
  *spaces_owed = 0;
  for (; *cell != '\0'; cell++) {
    bool control = (unsigned char)*cell < ' ' || *cell == '\x7f';
    text_append(text, control ? "?" : cell, 1);
  }
}

static bool wraps(const Table *table, size_t column) {
  return table->fitted && column == table->column_count - 1 &&
         table->alignments[column] == ALIGN_LEFT;
}

/* Writes a cell that ends its line. */
static void write_wrapped(Text *text, const char *cell, size_t spaces_owed, size_t indent) {
  Text line = {0};
  write_cell(&line, cell, &spaces_owed);
  wrap_line(text, indent, "%s", text_string(&line));
  text->failed |= line.failed;
  text_free(&line);
}

/* Writes the row that starts at `cell`, and returns the start of the next. */
static const char *write_row(const Table *table, const char *cell, const size_t *widths,
                             Text *text) {
  size_t spaces_owed = 0;
  size_t start = 0;
  for (size_t column = 0; column < table->column_count && cell != NULL; column++) {
    if (wraps(table, column)) {
      write_wrapped(text, cell, spaces_owed, start);
      return next_cell(table, cell);
    }
    const char *shown = cell;
    if (cell_width(cell) > widths[column]) {
      write_wrapped(text, cell, 0, HANGING_INDENT);
      shown = "";
    }
    size_t padding = widths[column] - cell_width(shown);
    size_t before = table->alignments[column] == ALIGN_RIGHT ? padding : 0;
    spaces_owed += before;
    write_cell(text, shown, &spaces_owed);
    spaces_owed += padding - before + COLUMN_GAP;
    start += widths[column] + COLUMN_GAP;
    cell = next_cell(table, cell);
  }
  text_append(text, "\n", 1);
  return cell;
}

/* What the other columns of a fitted table leave for the first. */
static size_t room_for_first(const Table *table, const size_t *widths) {
  size_t taken = 0;
  for (size_t column = 1; column < table->column_count; column++) {
    size_t width = widths[column];
    taken += COLUMN_GAP + (wraps(table, column) ? min_u64(width, LEAST_WRAPPED_WIDTH) : width);
  }
  return REPORT_WIDTH - min_u64(taken, REPORT_WIDTH);
}

void table_write(const Table *table, Text *text) {
  text->failed |= table->cells.failed;
  size_t widths[TABLE_MAX_COLUMNS] = {0};
  size_t index = 0;
  for (const char *cell = first_cell(table); cell != NULL; cell = next_cell(table, cell)) {
    size_t *width = &widths[index++ % table->column_count];
    *width = cell_width(cell) > *width ? cell_width(cell) : *width;
  }
  if (table->fitted) {
    widths[0] = min_u64(widths[0], room_for_first(table, widths));
  }
  const char *body = first_cell(table);
  bool titled = false;
  for (size_t column = 0; column < table->column_count && body != NULL; column++) {
    titled |= *body != '\0';
    body = next_cell(table, body);
  }
  const char *row = titled ? first_cell(table) : body;
  while (row != NULL) {
    row = write_row(table, row, widths, text);
  }
}

static bool looks_like_formula(const char *cell) {
  if (*cell == '\0' || strchr("=+-@\t\r", *cell) == NULL) {
    return false;
  }
  char *end = NULL;
  (void)strtod(cell, &end);
  bool signed_number = (*cell == '+' || *cell == '-') && *end == '\0';
  return !signed_number;
}

static void write_csv_cell(Text *text, const char *cell) {
  const char *quote = strpbrk(cell, ",\"\r\n") != NULL ? "\"" : "";
  text_printf(text, "%s%s", quote, looks_like_formula(cell) ? "'" : "");
  for (; *cell != '\0'; cell++) {
    text_append(text, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
  }
  text_printf(text, "%s", quote);
}

void table_write_csv(const Table *table, Text *text) {
  text->failed |= table->cells.failed;
  size_t index = 0;
  for (const char *cell = first_cell(table); cell != NULL; cell = next_cell(table, cell)) {
    write_csv_cell(text, cell);
    text_append(text, ++index % table->column_count == 0 ? "\n" : ",", 1);
  }
}

void table_free(Table *table) {
  text_free(&table->cells);
  *table = (Table){0};
}
