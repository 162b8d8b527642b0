#include "runtime/pipeline/copy.h"

#include "base/numbers.h"

#include <pthread.h>
#include <string.h>

enum {
  /* Starting a thread takes as long as copying a fraction of this. */
  MIN_PART_BYTES = 1 << 20,
  PAGE_BYTES = 4096
};

typedef struct Part {
  CopyUnits *copy;
  const void *user;
  uint64_t first;
  uint64_t count;
  pthread_t thread;
  bool started;
} Part;

static void *copy_part(void *argument) {
  const Part *part = argument;
  part->copy(part->user, part->first, part->count);
  return NULL;
}

void parallel_copy_units(CopyUnits *copy, const void *user, uint64_t units, uint64_t unit_bytes,
                         uint64_t threads) {
  uint64_t part_units = divide_up(units, min_u64(threads, MAX_COPY_THREADS));
  part_units = round_up(max_u64(part_units, divide_up(MIN_PART_BYTES, unit_bytes)),
                        divide_up(PAGE_BYTES, unit_bytes));
  Part parts[MAX_COPY_THREADS];
  size_t count = 0;
  for (uint64_t first = 0; first < units; first += part_units) {
    Part *part = &parts[count++];
    *part = (Part){copy, user, first, .count = min_u64(part_units, units - first)};
    bool is_last = first + part_units >= units;
    part->started = !is_last && pthread_create(&part->thread, NULL, copy_part, part) == 0;
    if (!part->started) {
      copy_part(part);
    }
  }
  for (size_t i = 0; i < count; i++) {
    if (parts[i].started) {
      pthread_join(parts[i].thread, NULL);
    }
  }
}

typedef struct Ends {
  uint8_t *to;
  const uint8_t *from;
} Ends;

static void copy_bytes(const void *user, uint64_t first, uint64_t count) {
  const Ends *ends = user;
  memcpy(ends->to + first, ends->from + first, count);
}

void parallel_copy(void *to, const void *from, uint64_t bytes, uint64_t threads) {
  parallel_copy_units(copy_bytes, &(Ends){to, from}, bytes, 1, threads);
}
