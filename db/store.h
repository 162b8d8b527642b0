/* The tuning database. A store serves one thread at a time; any number of processes may share its
 * file. Each function is one transaction. */
#ifndef DB_STORE_H
#define DB_STORE_H

#include "base/image.h"
#include "base/model.h"
#include "base/settings.h"
#include "base/sha256.h"

typedef struct Store Store;

typedef enum StoreAccess {
  /* For plans. Opening creates nothing; the first save does. Where the file is read-only, damaged
   * or cannot be made, reads find what they can and saves fail. Reads wait for locks a few seconds
   * in all, and saves not at all. */
  STORE_SERVE,
  /* These two are for commands. They wait a minute for a lock, and say so on standard error. */
  STORE_READ, /* a missing file is empty; a damaged one is an error */
  STORE_WRITE /* creates the file and its folder, and fails at once if it cannot be written */
} StoreAccess;

/* What a measurement is about. */
typedef struct Subject {
  Model model;
  const char *operation;
  const char *problem;
} Subject;

typedef enum Outcome {
  OUTCOME_OK,
  OUTCOME_UNBUILT, /* it did not compile or load */
  OUTCOME_WRONG,
  OUTCOME_FAULT,
  OUTCOME_HANG
} Outcome;

/* As the database and reports write it: "ok", "unbuilt", "wrong", "fault" or "hang". */
const char *outcome_name(Outcome outcome);

/* Whether a result still speaks for its variant. Only a current one can win. */
typedef enum Standing {
  STANDING_CURRENT,
  STANDING_SUPERSEDED,  /* it was saved again since, with another source, compiler or name */
  STANDING_DISCREDITED, /* at another shape the variant failed: later, or with this very code */
  STANDING_FAILED
} Standing;

/* One variant's measurement. With its subject, the first four members are its key. */
typedef struct Result {
  char shape[SHAPE_CAPACITY];
  char variant[VARIANT_CAPACITY];
  Digest source;
  char compiler[64];

  Digest recipe; /* the build of gftune that last gave this source */
  Outcome outcome;
  char detail[200]; /* why, if it failed */
  double seconds;   /* the median */
  double spread;    /* the interquartile range over the median */
  uint32_t samples;
  uint32_t registers; /* the most of any entry point */
  uint32_t spill_bytes;
  uint32_t sm_mhz; /* this and the next two are 0 where NVML cannot say */
  uint32_t memory_mhz;
  uint64_t throttle_reasons;
  int64_t measured_at; /* microseconds since 1970 */
  int64_t final_at;    /* likewise, and shared by finalists that met; 0 if it was never one */
  bool pinned;         /* pins, a user's or a baseline's, confined the search that saved it */
  Standing standing;   /* worked out on reading */
} Result;

/* Whether plans with these pins may take a result: it is a current finalist that keeps them. */
bool result_serves_pins(const Result *result, const char *pins);

/* Release with free(results.items). */
typedef struct Results {
  Result *items;
  size_t count;
} Results;

/* What identifies compiled code to a plan. */
typedef struct BuildKey {
  const char *operation;
  const char *problem;
  const char *variant;
  const char *architecture;
} BuildKey;

/* Release with text_free(&build.image.code). */
typedef struct Build {
  Digest recipe;
  Digest source;
  char compiler[64];
  Image image;
} Build;

/* A search that ran to its end, so that the same one need not run again. */
typedef struct Search {
  const char *shape;
  const char *pins;
  const char *recipe;
  const char *compiler;
  double budget_seconds; /* infinite if it measured every variant */
} Search;

/* `path` may be NULL: then $GFTUNE_DB, else gftune/gftune.db in the XDG data directory. It may be
 * ":memory:". Another program's database, or a newer format, is refused and left untouched. */
gft_status store_open(Store **store, const char *path, StoreAccess access, gft_error *error);
void store_close(Store *store);
const char *store_path(const Store *store);

/* Appends the path that store_open would use, or nothing if there is no place for a database. */
void store_choose_path(Text *path, const char *given);

/* The last failure that STORE_SERVE passed over in order to go on, or NULL. */
const char *store_trouble(const Store *store);

/* Saves results, each in place of any with the same key. A sound result keeps the finals that the
 * one it replaces had reached, and stays unpinned if that one was. */
gft_status store_save_results(Store *store, const Subject *subject, const Result *results,
                              size_t count, gft_error *error);

/* The `final_at` for a final that is held now: the time of day, or else just after the latest final
 * at this shape, which a machine with a wrong clock may have put in the future. */
gft_status store_next_final(Store *store, const Subject *subject, const char *shape,
                            int64_t *final_at, gft_error *error);

/* Every result at one shape, best first: the winner, the other current ones by time, and then the
 * rest by standing. The latest finalists were timed with more care, and perhaps under sustained
 * load, so they go ahead of results that are up to a tenth faster. */
gft_status store_results(Store *store, const Subject *subject, const char *shape, Results *results,
                         gft_error *error);

/* The winner at the shape nearest to `shape` (see shape_distance) that has one. That is the winner
 * of the latest unpinned final, unless a later pinned final holds a faster result. A pinned
 * result that supersedes that winner stands in for it. Once that winner is otherwise not current,
 * it is the fastest current result. A shape that has had no such final has no winner. */
gft_status store_winner(Store *store, const Subject *subject, const char *shape, Result *winner,
                        bool *found, gft_error *error);

/* The same, from the measurements that ship with gftune, for this model and its siblings, or else
 * from an imitation at this very shape (see db/shipped.h). It touches no file. */
bool shipped_winner(const Subject *subject, const char *shape, Result *winner);

/* The best current finalist that keeps `pins`, at the nearest shape where a search with those very
 * pins has been recorded. */
gft_status store_pinned_winner(Store *store, const Subject *subject, const char *shape,
                               const char *pins, Result *winner, bool *found, gft_error *error);

/* Store compiled code, and read it back. Code that fails its checksum is not found. */
gft_status store_save_build(Store *store, const BuildKey *key, const Build *build,
                            gft_error *error);
gft_status store_load_build(Store *store, const BuildKey *key, Build *build, bool *found,
                            gft_error *error);

/* Stores the definition of a user's own kernel under its operation's name, and appends it to
 * `definition`. One that fails its checksum is not found. */
gft_status store_save_kernel(Store *store, const char *name, const char *definition,
                             gft_error *error);
gft_status store_load_kernel(Store *store, const char *name, Text *definition, bool *found,
                             gft_error *error);

/* Records a search, and asks whether the same one has run with at least this budget. */
gft_status store_save_search(Store *store, const Subject *subject, const Search *search,
                             gft_error *error);
gft_status store_has_search(Store *store, const Subject *subject, const Search *search, bool *found,
                            gft_error *error);

#endif
