#include "tuner/run/reader.h"

#include "base/numbers.h"
#include "base/text.h"
#include "tuner/run/pipes.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MAX_STREAMS = 64 /* more than any command has inputs */
};

typedef struct Stream {
  dev_t device;
  ino_t inode;
  char name[256];
} Stream;

static gft_status claim_stream(const struct stat *file, const char *name, gft_error *error) {
  static Stream claimed[MAX_STREAMS];
  static size_t count;
  for (size_t i = 0; i < count; i++) {
    if (claimed[i].device == file->st_dev && claimed[i].inode == file->st_ino) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "only one input can be %s, and %s is the same stream; name a file for the others",
                  claimed[i].name, name);
    }
  }
  if (count < MAX_STREAMS) {
    claimed[count] = (Stream){.device = file->st_dev, .inode = file->st_ino};
    string_copy(claimed[count++].name, sizeof claimed[0].name, name);
  }
  return GFT_OK;
}

/* Any other file is read from its own position each time that it is opened. */
static bool is_stream(const struct stat *file) {
  struct stat input;
  bool is_terminal = isatty(STDIN_FILENO) && fstat(STDIN_FILENO, &input) == 0 &&
                     S_ISCHR(file->st_mode) && file->st_rdev == input.st_rdev;
  return S_ISFIFO(file->st_mode) || S_ISSOCK(file->st_mode) || is_terminal;
}

/* The stream is claimed first, since opening a FIFO again would wait for another writer. */
gft_status reader_open(Reader *reader, const char *path, gft_error *error) {
  bool standard = strcmp(path, "-") == 0;
  *reader = (Reader){.name = standard ? "standard input" : path};
  struct stat file;
  if ((standard ? fstat(STDIN_FILENO, &file) : stat(path, &file)) != 0) {
    return reader_fail(reader, errno, error);
  }
  if (S_ISDIR(file.st_mode)) {
    return reader_fail(reader, EISDIR, error);
  }
  if (standard || is_stream(&file)) {
    TRY(claim_stream(&file, reader->name, error));
  }
  reader->file = pipes_open_file(path);
  return reader->file != NULL ? GFT_OK : reader_fail(reader, errno, error);
}

void reader_close(Reader *reader) {
  if (reader->file != NULL && reader->file != stdin) {
    fclose(reader->file);
  }
}

void reader_fill_head(Reader *reader) {
  reader->head_length = fread(reader->head, 1, HEAD_BYTES, reader->file);
}

size_t reader_read(Reader *reader, void *bytes, size_t count) {
  size_t held = min_u64(count, reader->head_length - reader->head_position);
  memcpy(bytes, reader->head + reader->head_position, held);
  reader->head_position += held;
  return held + fread((char *)bytes + held, 1, count - held, reader->file);
}

gft_status reader_fail(const Reader *reader, int cause, gft_error *error) {
  return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", reader->name, strerror(cause));
}

void reader_note(const Reader *reader, const char *note) {
  fprintf(stderr, "gftune: %s %s\n", reader->name, note);
}
