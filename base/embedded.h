/* The files that the build embeds: Lua sources, templates, SQL and shipped measurements.
 * Those under tuner/ are in the command alone. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
  const char *path; /* from the project's root, such as "gen/ir.lua" */
  const char *text; /* with a NUL after its `length` bytes */
  size_t length;
  /* For a template's .lua: the SHA-256, in hexadecimal, of the generator, the preludes and every
   * file that the template reaches, all without their comments. NULL for other files. */
  const char *recipe;
} EmbeddedFile;

/* Sorted by path. mk/embed.lua writes them. */
extern const EmbeddedFile EMBEDDED_FILES[];
extern const size_t EMBEDDED_FILE_COUNT;

/* The file with this path, or NULL. */
const EmbeddedFile *embedded_find(const char *path);

#endif
