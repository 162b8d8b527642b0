#include "tests/support/vectors.h"

#include <stdio.h>
#include <stdlib.h>

Vectors vectors_open(const char *name) {
  const char *folder = getenv("GFTUNE_VECTORS");
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder != NULL ? folder : "../shared/vectors", name);
  Vectors vectors = {0};
  if (text_read_file(&vectors.text, path, &test_error) != GFT_OK) {
    print_message("SKIPPED: the vectors are missing: %s\n", test_error.message);
    skip();
  }
  vectors.rest = vectors.text.data;
  return vectors;
}

bool vectors_next(Vectors *vectors) {
  while (vectors->rest != NULL) {
    char *line = strsep(&vectors->rest, "\n");
    if (line[0] != '#' && line[0] != '\0') {
      for (size_t i = 0; i < MAX_COLUMNS; i++) {
        vectors->columns[i] = strsep(&line, " ");
      }
      vectors->rows++;
      return true;
    }
  }
  text_free(&vectors->text);
  assert_true(vectors->rows > 0);
  return false;
}
