/* Keeping the lines of a report within its width. */
#ifndef TUNER_OUTPUT_WRAP_H
#define TUNER_OUTPUT_WRAP_H

#include "base/text.h"

enum {
  REPORT_WIDTH = 100
};

/* Appends words to the last line of `text`, and then a newline. Lines break at spaces and after
 * commas, and go on at column `indent`. A longer word, such as a path, stays whole. */
void wrap_line(Text *text, size_t indent, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
