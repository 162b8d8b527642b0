/* A file whose first bytes can be looked at before they are read, even if it is a pipe. */
#ifndef TUNER_RUN_READER_H
#define TUNER_RUN_READER_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>

enum {
  HEAD_BYTES = 2048
};

/* A read error looks like the file's end: the caller checks ferror. A copy whose `file` is NULL
 * reads the head alone. */
typedef struct Reader {
  FILE *file;
  const char *name;          /* for messages */
  char head[HEAD_BYTES + 1]; /* with a NUL after it */
  size_t head_length;
  size_t head_position;
} Reader;

/* "-" is standard input. A pipe gives each byte once, so one that this process has opened before,
 * under any name, is refused. */
gft_status reader_open(Reader *reader, const char *path, gft_error *error);
void reader_close(Reader *reader);

/* Call it once, before reading. It waits for a pipe's writer. */
void reader_fill_head(Reader *reader);

size_t reader_read(Reader *reader, void *bytes, size_t count);

static inline int reader_byte(Reader *reader) {
  if (reader->head_position < reader->head_length) {
    return (uint8_t)reader->head[reader->head_position++];
  }
  return reader->file != NULL ? getc_unlocked(reader->file) : EOF;
}

/* `cause` is a value of errno. */
gft_status reader_fail(const Reader *reader, int cause, gft_error *error);

/* Tells the user, on standard error, how the file was understood. */
void reader_note(const Reader *reader, const char *note);

#endif
