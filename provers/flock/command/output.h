/* Writing a file whole or not at all. The path "-" is standard output. */
#ifndef PROVERS_FLOCK_COMMAND_OUTPUT_H
#define PROVERS_FLOCK_COMMAND_OUTPUT_H

#include <gftune.h>

/* Refuses a path that cannot be written, that is one of the inputs under any name, or that holds a
 * database. An input may be NULL. */
gft_status whole_file_check(const char *path, const char *const *inputs, size_t input_count,
                            gft_error *error);

/* A regular file is replaced in one step, once its bytes are on the disk. */
gft_status whole_file_write(const char *path, const void *bytes, size_t count, gft_error *error);

#endif
