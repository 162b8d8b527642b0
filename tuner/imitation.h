/* --imitate: Hopper stands in for a card with a narrow pipe. docs/tuning.md describes the method.
 */
#ifndef TUNER_IMITATION_H
#define TUNER_IMITATION_H

#include "tuner/card.h"
#include "tuner/command.h"
#include "tuner/output/json.h"

#define IMITATE_FLAG                                                                               \
  { "imitate", "MODEL", "estimate for a card such as the RTX 5090, by imitating it on Hopper" }

typedef struct Imitation {
  Card card;     /* its target has the name under which the estimates are stored */
  Target actual; /* the device that imitates it */
  double scale;  /* a time on the card over that time here, by their SMs and clocks; 0 if unused */
} Imitation;

/* Opens a context as invocation_open does, and with --imitate disguises it as that card. */
gft_status imitation_open(Imitation *imitation, const Invocation *invocation, gft_context **context,
                          gft_error *error);

/* Prepares to imitate the card that `name` stands for on the `actual` device, or refuses to. */
gft_status imitation_prepare(Imitation *imitation, Generator *generator, const Target *actual,
                             const char *name, gft_error *error);

static inline bool imitation_is_on(const Imitation *imitation) {
  return imitation->scale > 0;
}

/* The functions from here on do nothing without --imitate. */

/* Makes a context choose, compile and store code for the imitated card. */
void imitation_disguise(const Imitation *imitation, gft_context *context);

/* Turns the time of a sound result into the estimate for the card. */
gft_status imitation_estimate(const Imitation *imitation, Generator *generator,
                              const Request *request, Result *result, gft_error *error);

/* Say that the times are estimates: in a line of text, or in the member "imitated_on". */
void imitation_write(const Imitation *imitation, Text *text);
void imitation_write_json(const Imitation *imitation, Json *json);

#endif
