#include "tuner/output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  MAX_LINKS = 40,
  MAX_NAME_ATTEMPTS = 100,
  NEW_FILE_MODE = 0666
};

struct OutputFile {
  int descriptor;
  const char *name;         /* for messages */
  char target[PATH_MAX];    /* where the file goes; empty if it is written directly */
  char temporary[PATH_MAX]; /* its name until then; empty while it has none */
};

static gft_status cannot_write(const OutputFile *file, gft_error *error) {
  return FAIL(error, GFT_ERROR_IO, "cannot write %s: %s", file->name, strerror(errno));
}

/* Sets `result` to `name` in the folder of `path`. */
static bool beside(char result[PATH_MAX], const char *path, const char *name) {
  const char *slash = strrchr(path, '/');
  size_t folder = slash != NULL && *name != '/' ? (size_t)(slash - path) + 1 : 0;
  memmove(result, path, folder);
  errno = ENAMETOOLONG;
  return string_copy(result + folder, PATH_MAX - folder, name);
}

/* A symbolic link stays one: the file that it names is replaced, or made. */
static bool find_target(char target[PATH_MAX], const char *path) {
  if (!beside(target, "", path)) {
    return false;
  }
  for (int depth = 0; depth < MAX_LINKS; depth++) {
    char link[PATH_MAX] = {0};
    if (readlink(target, link, sizeof link - 1) < 0) {
      return true;
    }
    if (!beside(target, target, link)) {
      return false;
    }
  }
  errno = ELOOP;
  return false;
}

static bool is_same_file(const char *a, const char *b) {
  struct stat first;
  struct stat second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool output_would_replace(const char *path, const char *other) {
  char targets[2][PATH_MAX];
  char folders[2][PATH_MAX];
  if (strcmp(path, "-") == 0 || !find_target(targets[0], path) || !find_target(targets[1], other)) {
    return false;
  }
  return is_same_file(path, other) ||
         (strcmp(basename(targets[0]), basename(targets[1])) == 0 &&
          beside(folders[0], targets[0], ".") && beside(folders[1], targets[1], ".") &&
          is_same_file(folders[0], folders[1]));
}

static bool create_or_link(OutputFile *file, const char *path) {
  if (file->descriptor < 0) {
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    return file->descriptor >= 0;
  }
  char self[32];
  snprintf(self, sizeof self, "/proc/self/fd/%d", file->descriptor);
  return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Gives the file a hidden name beside its target, creating it if it is not open yet. */
static bool take_temporary_name(OutputFile *file) {
  for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
    char name[48];
    char path[PATH_MAX];
    snprintf(name, sizeof name, ".gftune-%d-%d.partial", (int)getpid(), attempt);
    if (beside(path, file->target, name) && create_or_link(file, path)) {
      return string_copy(file->temporary, sizeof file->temporary, path);
    }
    if (errno != EEXIST) {
      break;
    }
  }
  return false;
}

/* A file without a name vanishes with the process, but not every file system has them. */
static bool open_temporary(OutputFile *file) {
  char folder[PATH_MAX];
  if (!find_target(file->target, file->name) || !beside(folder, file->target, ".")) {
    return false;
  }
  if (access("/proc/self/fd", X_OK) == 0) {
    file->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, NEW_FILE_MODE);
  }
  return file->descriptor >= 0 || take_temporary_name(file);
}

static bool is_standard_output(const struct stat *status) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
         output.st_ino == status->st_ino;
}

static bool open_standard_output(OutputFile *file) {
  fflush(stdout);
  file->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  return file->descriptor >= 0;
}

static bool open_path(OutputFile *file) {
  struct stat status;
  if (stat(file->name, &status) != 0) {
    return errno == ENOENT && *file->name != '\0' && open_temporary(file);
  }
  if (is_standard_output(&status)) {
    return open_standard_output(file);
  }
  if (!S_ISREG(status.st_mode)) {
    file->descriptor = open(file->name, O_WRONLY | O_CLOEXEC);
    return file->descriptor >= 0;
  }
  if (access(file->name, W_OK) != 0 || !open_temporary(file)) {
    return false;
  }
  (void)fchmod(file->descriptor, status.st_mode & ACCESSPERMS); /* not every file system can */
  return true;
}

gft_status output_open(OutputFile **file, const char *path, gft_error *error) {
  *file = NULL;
  OutputFile *made = calloc(1, sizeof *made);
  if (made == NULL) {
    return FAIL_MEMORY(error);
  }
  bool standard = path == NULL || strcmp(path, "-") == 0;
  made->descriptor = -1;
  made->name = standard ? "standard output" : path;
  if (!(standard ? open_standard_output(made) : open_path(made))) {
    gft_status status = cannot_write(made, error);
    output_close(made);
    return status;
  }
  *file = made;
  return GFT_OK;
}

gft_status output_write(OutputFile *file, const void *bytes, size_t count, gft_error *error) {
  for (size_t done = 0; done < count;) {
    ssize_t written = write(file->descriptor, (const char *)bytes + done, count - done);
    if (written < 0 && errno != EINTR) {
      return cannot_write(file, error);
    }
    done += written > 0 ? (size_t)written : 0;
  }
  return GFT_OK;
}

bool output_is_terminal(const OutputFile *file) {
  return isatty(file->descriptor) == 1;
}

gft_status output_commit(OutputFile *file, gft_error *error) {
  if (file->target[0] == '\0') {
    return GFT_OK;
  }
  /* Or else a power cut could leave the new name without its bytes. Not every file system can. */
  if (fsync(file->descriptor) != 0 && errno != EINVAL) {
    return cannot_write(file, error);
  }
  if (file->temporary[0] == '\0' && !take_temporary_name(file)) {
    return cannot_write(file, error);
  }
  /* A network file system reports a full disk only on closing. */
  int closed = close(file->descriptor);
  file->descriptor = -1;
  if (closed != 0 || rename(file->temporary, file->target) != 0) {
    return cannot_write(file, error);
  }
  file->temporary[0] = '\0';
  return GFT_OK;
}

void output_close(OutputFile *file) {
  if (file == NULL) {
    return;
  }
  if (file->descriptor >= 0) {
    close(file->descriptor);
  }
  if (file->temporary[0] != '\0') {
    unlink(file->temporary);
  }
  free(file);
}

gft_status output_text(const char *path, const Text *text, gft_error *error) {
  TRY(text_check(text, error));
  OutputFile *file = NULL;
  TRY(output_open(&file, path, error));
  gft_status status = output_write(file, text->data, text->length, error);
  if (status == GFT_OK) {
    status = output_commit(file, error);
  }
  output_close(file);
  return status;
}
