/* Tables of text, written as aligned columns or as CSV. */
#ifndef TUNER_OUTPUT_TABLE_H
#define TUNER_OUTPUT_TABLE_H

#include "base/text.h"

enum {
  TABLE_MAX_COLUMNS = 64
};

typedef enum Alignment {
  ALIGN_LEFT, /* text */
  ALIGN_RIGHT /* numbers */
} Alignment;

/* Start from {0}, add every column, then add the cells row by row. Failures are remembered, and
 * passed on to the Text that the table is written to. */
typedef struct Table {
  Text cells; /* the titles and then the rows, each cell with a NUL after it */
  Alignment alignments[TABLE_MAX_COLUMNS];
  size_t column_count;
  /* Keeps it within REPORT_WIDTH: a last column of text wraps, and a first cell that is too long
   * gets a line of its own. */
  bool fitted;
} Table;

void table_column(Table *table, const char *title, Alignment alignment);
void table_cell(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the table for a terminal. Control characters become '?', and a table whose titles are
 * all empty has no title row. */
void table_write(const Table *table, Text *text);

/* Appends the table as RFC 4180 CSV. A cell that a spreadsheet would run as a formula gets a
 * leading apostrophe. */
void table_write_csv(const Table *table, Text *text);

void table_free(Table *table);

#endif
