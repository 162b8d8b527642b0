/* One execution of an operation at a request's shape, as verification and the tuner see it. */
#ifndef RUNTIME_CORE_WORKLOAD_H
#define RUNTIME_CORE_WORKLOAD_H

#include "runtime/core/request.h"

typedef enum BufferRole {
  BUFFER_INPUT,    /* must be left as it was */
  BUFFER_OUTPUT,   /* every byte is written */
  BUFFER_IN_PLACE, /* an input that becomes an output */
  BUFFER_CONSUMED  /* an input that is left holding valid elements, but no particular ones */
} BufferRole;

/* "input", "output", "in_place" and "consumed". */
extern const char *const BUFFER_ROLE_NAMES[BUFFER_CONSUMED + 1];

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

/* The buffers that it needs, and how its time turns into figures. */
typedef struct Workload {
  Buffer buffers[MAX_BUFFERS];
  size_t buffer_count;
  double items;     /* the rate is these a second */
  const char *unit; /* what they are: "products", "bytes" */
  Ceiling ceiling;
  double ceiling_bytes; /* the floor is the time of these bytes at that ceiling */
  bool waits;    /* `execute` talks with the device as it goes, so wall time is what counts */
  bool restores; /* the buffers that a run changes are filled again before the next is timed */
  bool arranges; /* `arrange` has work to do */
} Workload;

/* Appends a buffer to a workload. */
void workload_add(Workload *workload, Buffer buffer);

/* The bytes of all its buffers. */
double workload_bytes(const Workload *workload);

/* An Operation's `workload`, `arrange` and `execute`, as its operands imply them. There is a buffer
 * for each argument, in order; that of a number or of an absent operand is empty. */
void workload_lay_out(const Request *request, Workload *workload);
gft_status workload_arrange(const gft_plan *plan, void *const *buffers, gft_error *error);
gft_status workload_execute(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                            gft_error *error);

/* Does what workload_arrange does, to buffers that are all in host memory. */
void workload_structure(const Request *request, void *const *buffers);

#endif
