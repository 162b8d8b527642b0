/* All that plans, verification and the tuner know of an operation. */
#ifndef RUNTIME_CORE_OPERATION_H
#define RUNTIME_CORE_OPERATION_H

#include "runtime/core/request.h"

enum {
  MAX_BUFFERS = 24
};

typedef enum BufferRole {
  BUFFER_INPUT,    /* must be left as it was */
  BUFFER_OUTPUT,   /* every byte is written */
  BUFFER_IN_PLACE, /* an input that becomes an output */
  BUFFER_CONSUMED  /* an input that is left holding valid elements, but no particular ones */
} BufferRole;

typedef struct Buffer {
  const char *name;
  BufferRole role;
  uint64_t bytes;
  bool elements; /* inputs are filled with field elements, rather than any bytes */
  bool on_host;  /* `execute` gets host memory, as for keys and challenges */
} Buffer;

typedef enum Ceiling {
  CEILING_COPY, /* bytes read and written a second */
  CEILING_READ, /* bytes read a second */
  CEILING_NONE  /* bound by arithmetic */
} Ceiling;

/* One execution: the buffers it needs, and how its time turns into figures. */
typedef struct Workload {
  Buffer buffers[MAX_BUFFERS];
  size_t buffer_count;
  double items;     /* the rate is these a second */
  const char *unit; /* what they are: "products", "bytes" */
  Ceiling ceiling;
  double ceiling_bytes; /* the floor is the time of these bytes at that ceiling */
  bool waits;    /* `execute` talks with the device as it goes, so wall time is what counts */
  bool restores; /* the buffers that a run changes are filled again before the next is timed */
} Workload;

/* A problem and shape that `tune` and `bench` cover when the user names none. */
typedef struct Case {
  gft_plan_options options; /* with the size for a GPU */
  uint64_t host_size;       /* the size on `host`; 0 leaves the case out there */
  uint64_t host_batch;
} Case;

/* Variants to show beside the winner. Each is tuned over the axes that its pins leave free. */
typedef struct Baseline {
  const char *label;
  const char *pins;
} Baseline;

struct Operation {
  const char *name;
  const char *summary;
  const char *template_path;
  const char *definition; /* these two are for users' own kernels: see runtime/ops/own/own.h */
  const char *recipe;
  const char *options; /* the plan options it takes beside size and variant: "field expr" */
  bool fixed_shape;    /* launches take their shape from the plan, so the size is required */
  double tune_seconds; /* the default budget of one case on a GPU */
  bool sustained;      /* finalists are compared under sustained load */

  const Case *cases; /* at least one; the first gives the defaults */
  size_t case_count;
  const Baseline *baselines;
  size_t baseline_count;

  /* Checks the options, and adds its own settings and detail to the request. Optional. */
  gft_status (*describe)(Request *request, gft_error *error);

  /* Sets plan->state, from the variant and the shape, so that launches need only read it. It may
   * allocate device memory and wait. `release` is optional, and runs whenever there is state,
   * even if this failed; the state itself is then released with free(). */
  gft_status (*prepare)(gft_plan *plan, gft_error *error);
  void (*release)(gft_plan *plan);

  /* Optional, for an operation that needs scratch. */
  uint64_t (*scratch_bytes)(const gft_plan *plan, uint64_t size);

  /* Lays out one execution at the request's shape. */
  void (*workload)(const Request *request, Workload *workload);

  /* Optional: once the inputs hold random values, writes those that need structure, such as tables
   * of pointers. `buffers` are the ones that `execute` will get. It may wait. */
  gft_status (*arrange)(const gft_plan *plan, void *const *buffers, gft_error *error);

  /* Runs the workload through the public launch functions. */
  gft_status (*execute)(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error);

  /* Computes the same outputs on the CPU, in host memory that `arrange` has not touched. Users' own
   * kernels have none: their variants are compared with the first that is verified. */
  gft_status (*reference)(const Request *request, void *const *buffers, gft_error *error);

  /* Changes `options`, a copy of the plan's, to the index-th awkward shape of the same problem, or
   * returns false past the last. Together they reach every path of the plan's variant, and each
   * takes the reference a few milliseconds. The first alone is the check that a new plan passes. */
  bool (*check_shape)(const gft_plan *plan, size_t index, gft_plan_options *options);
};

/* The index-th operation, or NULL past the last. */
const Operation *operation_at(size_t index);

/* An unknown name is refused with the valid ones listed. */
gft_status operation_find(const Operation **operation, const char *name, gft_error *error);

/* Whether the operation takes the plan option of this name. */
bool operation_takes(const Operation *operation, const char *option);

/* Appends a buffer to a workload. */
void workload_add(Workload *workload, Buffer buffer);

/* The bytes of all its buffers. */
double workload_bytes(const Workload *workload);

#endif
