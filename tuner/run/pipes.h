/* Several inputs that are pipes. One program may be feeding them all, and it stops at the first
 * that is full or not yet open. So while one of them is waited for, the others are read ahead. */
#ifndef TUNER_RUN_PIPES_H
#define TUNER_RUN_PIPES_H

#include "base/error.h"

#include <stdio.h>

/* Opens those of the paths that are pipes, if more than one is, without waiting for their writers.
 * A path may be NULL, or "-". Each is read ahead by at most about `limit` bytes. A process has one
 * such set at a time: close it, even if this fails, once its files are closed. */
gft_status pipes_open(const char *const *paths, size_t count, size_t limit, gft_error *error);
void pipes_close(void);

/* Opens a path for reading, through the set if it is there. Such a file has no descriptor. */
FILE *pipes_open_file(const char *path);

#endif
