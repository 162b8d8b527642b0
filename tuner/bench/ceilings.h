/* The most that a device can do, measured. Each figure is the best of many ways of doing it. */
#ifndef TUNER_BENCH_CEILINGS_H
#define TUNER_BENCH_CEILINGS_H

#include "runtime/core/operation.h"
#include "tuner/card.h"
#include "tuner/measure/meter.h"

typedef enum LimitKind {
  LIMIT_COPY, /* bytes read and written */
  LIMIT_READ,
  LIMIT_CLMAD,
  LIMIT_UPLOAD, /* over the link, from pinned memory */
  LIMIT_DOWNLOAD,
  LIMIT_COUNT
} LimitKind;

typedef struct Limit {
  const char *name;
  const char *unit;
  double rate;     /* 0 where there is no such thing */
  char method[96]; /* the way that won */
} Limit;

typedef struct Ceilings {
  Limit limits[LIMIT_COUNT];
} Ceilings;

gft_status ceilings_measure(Ceilings *ceilings, gft_context *context, Meter *meter,
                            gft_error *error);

/* Measures only the clmad ceiling, which is quick. */
gft_status ceilings_measure_clmad(double *per_second, gft_context *context, Meter *meter,
                                  gft_error *error);

/* The ceilings of a card that is not here, but for its link. */
void ceilings_assume(Ceilings *ceilings, const Card *card);

/* The limit that bounds a workload, or NULL if arithmetic does. */
const Limit *ceilings_bound(const Ceilings *ceilings, const Workload *workload);

#endif
