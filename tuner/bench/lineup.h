/* The plans that one case's benchmark sets side by side, made as users would make them. */
#ifndef TUNER_BENCH_LINEUP_H
#define TUNER_BENCH_LINEUP_H

#include "tuner/imitation.h"

enum {
  MAX_CONTENDERS = 32
};

typedef struct Contender {
  char label[VARIANT_CAPACITY];
  char pins[VARIANT_CAPACITY];
  bool tuned; /* a search on this device has measured its variant at this shape */
  gft_plan *plan;
  gft_error error; /* why it has no plan */
} Contender;

typedef struct Lineup {
  Contender items[MAX_CONTENDERS];
  size_t count;
} Lineup;

/* Without pins: the plan that users get, then the baselines or in an imitation Hopper's choice.
 * With pins: one contender for each combination of their alternatives. Those that do not exist for
 * this problem or device are left out, unless all are. Free a lineup even if this fails. */
gft_status lineup_make(Lineup *lineup, gft_context *context, const Imitation *imitation,
                       const Request *request, const char *pins, gft_error *error);
void lineup_free(Lineup *lineup);

/* Where a contender's variant came from: a plan's origin, or for pins "tuned" or "untuned". */
const char *contender_origin(const Contender *contender);

/* As gft_plan_create, for an operation that is already found. `pins` may be empty. */
gft_status plan_with_pins(gft_plan **plan, gft_context *context, const Request *request,
                          const char *pins, gft_error *error);

#endif
