/* Copying host memory on several threads, since one alone is slower than the link. */
#ifndef RUNTIME_PIPELINE_COPY_H
#define RUNTIME_PIPELINE_COPY_H

#include <stdint.h>

enum {
  MAX_COPY_THREADS = 64
};

/* As memcpy, on up to `threads` threads, the caller's among them. */
void parallel_copy(void *to, const void *from, uint64_t bytes, uint64_t threads);

/* The same for memory that is not one run: `copy` is called for parts of the units. */
typedef void CopyUnits(const void *user, uint64_t first, uint64_t count);
void parallel_copy_units(CopyUnits *copy, const void *user, uint64_t units, uint64_t unit_bytes,
                         uint64_t threads);

#endif
