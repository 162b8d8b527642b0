/* The look-up order: which known variant suits a request best. */
#ifndef RUNTIME_CORE_CHOICE_H
#define RUNTIME_CORE_CHOICE_H

#include "runtime/core/request.h"

typedef struct Choice {
  char variant[VARIANT_CAPACITY]; /* empty if none is known: the generator then picks */
  gft_origin origin;
} Choice;

/* Looks in the store, at this shape and then the nearest, and then in the shipped measurements.
 * With pins, which may be NULL, the choice is a hint for the axes that they leave out. */
Choice choice_make(Store *store, const Request *request, const char *pins, const Model *model);

#endif
