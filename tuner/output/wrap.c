#include "tuner/output/wrap.h"

#include <string.h>

static size_t last_line_length(const Text *text) {
  const char *start = text_string(text);
  const char *newline = memrchr(start, '\n', text->length);
  return newline != NULL ? (size_t)(start + text->length - newline) - 1 : text->length;
}

void wrap_line(Text *text, size_t indent, const char *format, ...) {
  Text words = {0};
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&words, format, arguments);
  va_end(arguments);
  for (const char *at = text_string(&words); *at != '\0';) {
    size_t spaces = strspn(at, " ");
    size_t length = spaces + strcspn(at + spaces, " ,");
    length += at[length] == ',';
    size_t column = last_line_length(text);
    size_t dropped = 0;
    if (column > indent && column + length > REPORT_WIDTH) {
      text_printf(text, "\n%*s", (int)indent, "");
      dropped = spaces;
    }
    text_append(text, at + dropped, length - dropped);
    at += length;
  }
  text_printf(text, "\n");
  text->failed |= words.failed;
  text_free(&words);
}
