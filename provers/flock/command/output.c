#include "provers/flock/command/output.h"

#include "provers/flock/failure.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gft_status cannot_write(const char *path, gft_error *error) {
  return FAIL(error, GFT_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
}

static bool same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_standard_output(const char *path) {
  struct stat named;
  struct stat output;
  return strcmp(path, "-") == 0 || (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
                                    same_file(&named, &output));
}

/* Only the library knows the tuning database's default place, so every database is spared. */
static bool is_database(const char *path) {
  static const char MAGIC[] = "SQLite format 3";
  char start[sizeof MAGIC];
  FILE *file = fopen(path, "rbe");
  if (file == NULL) {
    return false;
  }
  bool is = fread(start, sizeof start, 1, file) == 1 && memcmp(start, MAGIC, sizeof MAGIC) == 0;
  fclose(file);
  return is;
}

gft_status whole_file_check(const char *path, const char *const *inputs, size_t input_count,
                            gft_error *error) {
  if (is_standard_output(path) && isatty(STDOUT_FILENO)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "a proof is not text; send it to a file or a pipe");
  }
  struct stat target;
  if ((strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, &target) : stat(path, &target)) != 0) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return errno == ENOENT && access(dirname(folder), W_OK) == 0 ? GFT_OK
                                                                 : cannot_write(path, error);
  }
  for (size_t i = 0; i < input_count; i++) {
    struct stat input;
    if (inputs[i] != NULL && stat(inputs[i], &input) == 0 && same_file(&input, &target)) {
      return FAIL(error, GFT_ERROR_ARGUMENT, "the output would replace %s; choose another path",
                  inputs[i]);
    }
  }
  if (S_ISREG(target.st_mode) && is_database(path)) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the output would replace the database %s; choose another path", path);
  }
  errno = EISDIR;
  return !S_ISDIR(target.st_mode) && (is_standard_output(path) || access(path, W_OK) == 0)
             ? GFT_OK
             : cannot_write(path, error);
}

static bool write_all(FILE *file, const void *bytes, size_t count) {
  return fwrite(bytes, 1, count, file) == count && fflush(file) == 0;
}

/* Writes beside the target, and then takes its name. A symbolic link keeps leading to the file. */
static bool replace(const char *path, mode_t mode, const void *bytes, size_t count) {
  char resolved[PATH_MAX];
  const char *target = realpath(path, resolved) != NULL ? resolved : path;
  char folder[PATH_MAX];
  char temporary[PATH_MAX + sizeof "/.gftune-flock-XXXXXX"];
  snprintf(folder, sizeof folder, "%s", target);
  snprintf(temporary, sizeof temporary, "%s/.gftune-flock-XXXXXX", dirname(folder));
  int descriptor = mkstemp(temporary);
  if (descriptor < 0) {
    return false;
  }
  (void)fchmod(descriptor, mode); /* not every file system can */
  FILE *file = fdopen(descriptor, "wb");
  bool done = file != NULL && write_all(file, bytes, count) && fsync(descriptor) == 0 &&
              rename(temporary, target) == 0;
  int cause = errno;
  (void)(file != NULL ? fclose(file) : close(descriptor));
  if (!done) {
    unlink(temporary);
  }
  errno = cause;
  return done;
}

gft_status whole_file_write(const char *path, const void *bytes, size_t count, gft_error *error) {
  struct stat old;
  bool done = false;
  if (is_standard_output(path)) {
    done = write_all(stdout, bytes, count);
  } else if (stat(path, &old) != 0) {
    mode_t mask = umask(0);
    umask(mask);
    done = replace(path, DEFFILEMODE & ~mask, bytes, count);
  } else if (S_ISREG(old.st_mode)) {
    done = replace(path, old.st_mode & ACCESSPERMS, bytes, count);
  } else {
    FILE *file = fopen(path, "wb");
    done = file != NULL && write_all(file, bytes, count);
    done = file != NULL && fclose(file) == 0 && done;
  }
  return done ? GFT_OK : cannot_write(path, error);
}
