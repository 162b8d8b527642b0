/* The profiles: for each size of witness, the levels of its Ligerito opening. */
#ifndef PROVERS_FLOCK_PROFILE_H
#define PROVERS_FLOCK_PROFILE_H

#include <stdbool.h>

enum {
  MIN_LOG_BITS = 22,
  MAX_LOG_BITS = 35,
  MAX_LEVELS = 7,
  MAX_QUERIES = 298,
  MAX_DEPTH = 24,      /* of a tree: c + rate */
  FIRST_LOG_LANES = 6, /* k at level 0 */
  LATER_LOG_LANES = 3, /* k at every other level */
  MAX_FINAL_LOG = 5    /* the last level is the first whose c is no more than this */
};

/* A table of 2^(c+k) elements is committed as 2^(c+rate) leaves of 2^k. */
typedef struct Level {
  unsigned k;
  unsigned c;
  unsigned rate;
  unsigned queries;
  unsigned query_bits;
  unsigned fold_bits;
  unsigned samples; /* 0 or 1, drawn once this level's root is in the transcript */
} Level;

typedef struct Profile {
  const char *name;
  unsigned number;
  unsigned level_count;
  Level levels[MAX_LEVELS];
} Profile;

/* Fills in "fast", "slim" or "secure" for a witness of 2^m bits. False if there is no such one. */
bool profile_find(Profile *profile, const char *name, unsigned m);

/* ceil(log2(queries)): the length of the point whose eq weights a level's queries. */
static inline unsigned level_log_queries(const Level *level) {
  return 32 - (unsigned)__builtin_clz(level->queries - 1);
}

#endif
