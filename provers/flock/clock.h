#ifndef PROVERS_FLOCK_CLOCK_H
#define PROVERS_FLOCK_CLOCK_H

#include <time.h>

/* The wall clock, from some fixed moment. */
static inline double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
