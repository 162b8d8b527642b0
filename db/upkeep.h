/* Work on a database as a whole: listing, merging, pruning and checking it. */
#ifndef DB_UPKEEP_H
#define DB_UPKEEP_H

#include "db/store.h"

/* A subject and shape that have results. */
typedef struct StoredCase {
  Subject subject;
  char shape[SHAPE_CAPACITY];
  size_t result_count;
  bool has_winner;
  Result winner; /* also the first of store_results */
} StoredCase;

/* Release with stored_cases_free. */
typedef struct StoredCases {
  StoredCase *items;
  size_t count;
} StoredCases;

/* Every case, by model, operation, problem and shape. */
gft_status store_cases(Store *store, StoredCases *cases, gft_error *error);
void stored_cases_free(StoredCases *cases);

/* How many rows a merge added or changed, or a prune removed. */
typedef struct Tally {
  uint64_t results;
  uint64_t searches;
  uint64_t builds;         /* with the definitions of users' own kernels */
  uint64_t damaged_builds; /* left out of a merge, or among those pruned */
} Tally;

/* Adds what `source` has and `store` lacks. Of two rows with one key the later stays, so merging
 * again changes nothing and the order of merges does not matter. */
gft_status store_merge(Store *store, Store *source, Tally *tally, gft_error *error);

/* This build's recipe for an operation, or NULL if it has none, and so cannot call it stale. */
typedef const char *RecipeLookup(const char *operation);

/* Removes what is superseded, damaged or from another recipe, and shrinks the file. No winner
 * changes: one from another recipe stays, with its rivals in the final and its code. */
gft_status store_prune(Store *store, RecipeLookup *recipe_of, bool dry_run, Tally *tally,
                       gft_error *error);

/* Is told of every build, and whether it matches its checksums, and of each of the users' own
 * kernels that does not. It must not use the store. */
typedef struct Inspector {
  void (*build)(void *context, const BuildKey *key, const Build *build, bool sound);
  void (*damaged_kernel)(void *context, const char *name);
  void *context;
} Inspector;

/* Checks every page, index and reference of the file, and then shows its code to the inspector. */
gft_status store_check(Store *store, const Inspector *inspector, gft_error *error);

#endif
