/* Cards that need not be here, as gen/cards.lua describes them. */
#ifndef TUNER_CARD_H
#define TUNER_CARD_H

#include "gen/generator.h"

typedef struct Card {
  Target target;
  double clmad_per_second;
  double bytes_per_second; /* copying, with reads and writes both counted */
} Card;

/* Finds a card by its name, by part of it, or by a driver's whole name for it. */
gft_status card_find(Card *card, Generator *generator, const char *name, gft_error *error);

/* Whether a measured model is the card that card_find describes: a GH200 is no H200, and an
 * imitation is not its card. */
bool card_is_model(const Model *card, const Model *model);

/* The time that a variant's reads and writes alone would take on the card. */
gft_status card_traffic_seconds(const Card *card, Generator *generator, const Job *job,
                                const char *variant, double *seconds, gft_error *error);

#endif
