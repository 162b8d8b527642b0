/* The buffers of one request's workload, allocated once and shared by all its variants. */
#ifndef TUNER_MEASURE_RIG_H
#define TUNER_MEASURE_RIG_H

#include "runtime/core/plan.h"
#include "tuner/measure/meter.h"

enum {
  MAX_SETS = 64
};

typedef struct Rig {
  Meter *meter;
  const Request *request;
  Workload workload;
  /* Runs take the sets of buffers in turn, so that none finds its data in L2. */
  void *sets[MAX_SETS][MAX_BUFFERS];
  size_t set_count;
  size_t next_set;
  bool filled;
  gft_launch launch;
} Rig;

/* A checksum of each buffer that one execution defines. */
typedef struct Fingerprint {
  uint64_t sums[MAX_BUFFERS];
} Fingerprint;

/* A plan on a rig. */
typedef struct Mount {
  Rig *rig;
  const gft_plan *plan;
} Mount;

/* Close a rig even if opening it fails. The meter and the request must outlive it. */
gft_status rig_open(Rig *rig, Meter *meter, const Request *request, gft_error *error);
void rig_close(Rig *rig);

/* Executes a plan once, always on the same random inputs, with poisoned outputs and scratch. A plan
 * must go through this or rig_expect before it is timed. */
gft_status rig_fingerprint(Rig *rig, const gft_plan *plan, Fingerprint *fingerprint,
                           gft_error *error);

/* Does the same, and fails with GFT_ERROR_VERIFICATION unless the plan gives `expected`, which came
 * from the variant that `source` describes. */
gft_status rig_expect(Rig *rig, const gft_plan *plan, const Fingerprint *expected,
                      const char *source, gft_error *error);

/* The series of a mounted plan's executions, with no samples yet. */
Series mount_series(Mount *mount);

#endif
