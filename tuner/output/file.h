/* Output that appears whole or not at all. A path of NULL or "-" is standard output. */
#ifndef TUNER_OUTPUT_FILE_H
#define TUNER_OUTPUT_FILE_H

#include "base/text.h"

/* Writes all of `text`, or fails if it ran out of memory. */
gft_status output_text(const char *path, const Text *text, gft_error *error);

/* Whether output to `path` would land on `other`, by whatever name, even if that is yet to be made.
 */
bool output_would_replace(const char *path, const char *other);

/* A file being written in pieces. Until it is committed, whatever was at its path stays there, even
 * if the process is killed. Devices, pipes and standard output are written directly. */
typedef struct OutputFile OutputFile;

gft_status output_open(OutputFile **file, const char *path, gft_error *error);
gft_status output_write(OutputFile *file, const void *bytes, size_t count, gft_error *error);
bool output_is_terminal(const OutputFile *file);

/* Puts the file in its place. */
gft_status output_commit(OutputFile *file, gft_error *error);

/* Releases the file, and discards it unless it was committed. NULL is ignored. */
void output_close(OutputFile *file);

#endif
