#include "tuner/run/pipes.h"

#include "base/numbers.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MAX_PIPES = 64, /* more than any command has inputs */
  PIECE_BYTES = 1 << 16,
  QUIET_MILLISECONDS = 3000
};

typedef struct Pipe {
  const char *path;
  int descriptor; /* negative once it has ended */
  Text backlog;
  size_t taken; /* of the backlog */
} Pipe;

static Pipe pipes[MAX_PIPES];
static size_t pipe_count;
static size_t backlog_limit;
static bool stall_noted;

static bool is_standard(const char *path) {
  return strcmp(path, "-") == 0;
}

static bool is_pipe(const char *path) {
  struct stat file;
  return path != NULL &&
         (is_standard(path) ? fstat(STDIN_FILENO, &file) : stat(path, &file)) == 0 &&
         S_ISFIFO(file.st_mode);
}

gft_status pipes_open(const char *const *paths, size_t count, size_t limit, gft_error *error) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++) {
    found += is_pipe(paths[i]);
  }
  backlog_limit = limit;
  for (size_t i = 0; i < count && found > 1 && pipe_count < MAX_PIPES; i++) {
    if (is_pipe(paths[i])) {
      int descriptor = is_standard(paths[i]) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                             : open(paths[i], O_RDONLY | O_NONBLOCK | O_CLOEXEC);
      if (descriptor < 0) {
        return FAIL(error, GFT_ERROR_IO, "cannot read %s: %s", paths[i], strerror(errno));
      }
      pipes[pipe_count++] = (Pipe){.path = paths[i], .descriptor = descriptor};
    }
  }
  return GFT_OK;
}

void pipes_close(void) {
  while (pipe_count > 0) {
    Pipe *pipe = &pipes[--pipe_count];
    if (pipe->descriptor >= 0) {
      close(pipe->descriptor);
    }
    text_free(&pipe->backlog);
  }
}

static size_t unread_bytes(const Pipe *pipe) {
  return pipe->backlog.length - pipe->taken;
}

/* This and the next return false, with errno set, if they fail. */
static bool read_piece(Pipe *pipe) {
  char piece[PIECE_BYTES];
  ssize_t count = read(pipe->descriptor, piece, sizeof piece);
  if (count < 0) {
    return errno == EAGAIN || errno == EINTR;
  }
  if (count == 0) {
    close(pipe->descriptor);
    pipe->descriptor = -1;
  }
  text_append(&pipe->backlog, piece, (size_t)count);
  errno = ENOMEM;
  return !pipe->backlog.failed;
}

/* If the full pipe's writer feeds the others too, it waits for us as we do for it. */
static void note_stall(const Pipe *full) {
  fprintf(stderr,
          "gftune: %s is %zu MiB ahead, and another input has stopped; a program that feeds both "
          "must write to them in turn, or one of them to a file\n",
          full->path, backlog_limit >> 20);
  stall_noted = true;
}

/* Waits until some pipe with room has something to say, and reads each that has. */
static bool read_ahead(void) {
  struct pollfd watches[MAX_PIPES];
  const Pipe *full = NULL;
  for (size_t i = 0; i < pipe_count; i++) {
    bool has_room = unread_bytes(&pipes[i]) < backlog_limit;
    full = has_room ? full : &pipes[i];
    watches[i] = (struct pollfd){.fd = has_room ? pipes[i].descriptor : -1, .events = POLLIN};
  }
  int ready = poll(watches, pipe_count, full != NULL && !stall_noted ? QUIET_MILLISECONDS : -1);
  if (ready == 0 && full != NULL) {
    note_stall(full);
  }
  bool sound = ready >= 0 || errno == EINTR;
  for (size_t i = 0; i < pipe_count && sound; i++) {
    sound = watches[i].revents == 0 || read_piece(&pipes[i]);
  }
  return sound;
}

static ssize_t read_pipe(void *cookie, char *bytes, size_t capacity) {
  Pipe *pipe = cookie;
  while (unread_bytes(pipe) == 0 && pipe->descriptor >= 0) {
    if (!read_ahead()) {
      return -1;
    }
  }
  size_t count = min_u64(capacity, unread_bytes(pipe));
  memcpy(bytes, text_string(&pipe->backlog) + pipe->taken, count);
  pipe->taken += count;
  if (pipe->taken > unread_bytes(pipe)) {
    memmove(pipe->backlog.data, pipe->backlog.data + pipe->taken, unread_bytes(pipe));
    pipe->backlog.length -= pipe->taken;
    pipe->taken = 0;
  }
  return (ssize_t)count;
}

FILE *pipes_open_file(const char *path) {
  for (size_t i = 0; i < pipe_count; i++) {
    if (strcmp(pipes[i].path, path) == 0) {
      return fopencookie(&pipes[i], "r", (cookie_io_functions_t){.read = read_pipe});
    }
  }
  return is_standard(path) ? stdin : fopen(path, "rbe");
}
