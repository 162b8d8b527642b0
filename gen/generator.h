/* The Lua generator, embedded: it knows each template's variants and writes their source. */
#ifndef GEN_GENERATOR_H
#define GEN_GENERATOR_H

#include "base/image.h"
#include "base/model.h"
#include "base/settings.h"
#include "base/sha256.h"

/* One Lua state. It caches circuits and proofs, and serves one thread at a time. */
typedef struct Generator Generator;

/* What the code must run on. */
typedef struct Target {
  Model model;
  uint32_t max_shared_bytes;  /* for one block */
  const char *clmad_obstacle; /* NULL if clmad is usable, else one line on what it would need */
} Target;

/* What to generate for. The three settings reach the template as tables. */
typedef struct Job {
  const char *template_path; /* an embedded file, such as "templates/elementwise/mul.lua" */
  const char *problem;
  const char *facts; /* derived from the problem, such as the field's modulus */
  const char *shape; /* guides defaults and predictions, and never changes the source */
  Target target;
  const char *definition; /* NULL, or a user's own kernel: the module then makes a template of it */
} Job;

typedef struct Candidate {
  char variant[VARIANT_CAPACITY];
  /* The axes that the runtime alone reads. Candidates with equal launches and equal sources are
   * the same program. */
  char launch[VARIANT_CAPACITY];
  double predicted_seconds;
} Candidate;

/* Sorted by prediction, fastest first. Release with free(candidates.items). */
typedef struct Candidates {
  Candidate *items;
  size_t count;
} Candidates;

/* Release with text_free(&source.text). */
typedef struct Source {
  Text text;
  Digest hash; /* of the text without its comments, so equal programs have equal hashes */
  Entries entries;
} Source;

gft_status generator_open(Generator **generator, gft_error *error);
void generator_close(Generator *generator);

/* Below, `pins` is "axis=value,..." as a user typed it, or NULL. A value may list alternatives, as
 * in "clmul=imad|lop3". An unknown axis or value is GFT_ERROR_ARGUMENT, with the valid ones listed;
 * pins that the target cannot run are GFT_ERROR_UNSUPPORTED, with the reason. */

/* The full variant that keeps `pins`, follows `hint` (a full variant, or NULL) where that fits,
 * and otherwise takes the template's defaults and the cost model's pick. */
gft_status generator_complete(Generator *generator, const Job *job, const char *pins,
                              const char *hint, Candidate *candidate, gft_error *error);

/* The simplest variant, which others are compared with at sizes too large for the CPU. */
gft_status generator_plain(Generator *generator, const Job *job, Candidate *candidate,
                           gft_error *error);

/* Every variant that keeps `pins` and fits the target; none if there are more than `limit`. */
gft_status generator_enumerate(Generator *generator, const Job *job, const char *pins, size_t limit,
                               Candidates *candidates, gft_error *error);

/* The variants that keep `pins` and differ from `variant` in one group of related axes. */
gft_status generator_neighbours(Generator *generator, const Job *job, const char *pins,
                                const char *variant, Candidates *candidates, gft_error *error);

/* Proves a full variant's arithmetic and writes its source, prelude included. */
gft_status generator_write(Generator *generator, const Job *job, const char *variant,
                           Source *source, gft_error *error);

/* Calls `function(job, argument)` of an embedded Lua module and appends the string it returns.
 * Reports are built on this. `job` and `argument` may be NULL. */
gft_status generator_call(Generator *generator, const char *module, const char *function,
                          const Job *job, const char *argument, Text *result, gft_error *error);

#endif
