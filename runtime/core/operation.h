/* An operation's declaration: all that plans, the tuner, the command and the bindings know of it.
 */
#ifndef RUNTIME_CORE_OPERATION_H
#define RUNTIME_CORE_OPERATION_H

#include "runtime/core/operand.h"
#include "runtime/core/parameter.h"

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

typedef enum Access {
  ACCESS_PUBLIC,  /* gft_NAME and gft_plan_launch launch it */
  ACCESS_COMMAND, /* only `gftune run` launches it whole: programs have an object for it */
  ACCESS_TIMING   /* only `tune` and `bench` launch it */
} Access;

/* How a pipeline cuts up an operation whose operands are one output and inputs of one length. */
typedef enum Streaming {
  STREAMS_NOT,
  STREAMS_UNITS,   /* each unit of the inputs has its own output */
  STREAMS_SUM,     /* the output is one element: the sum of the pieces' */
  STREAMS_MESSAGES /* the plan's whole output for each whole input */
} Streaming;

typedef enum FieldKinds {
  FIELDS_BINARY, /* it needs characteristic 2 */
  FIELDS_ANY
} FieldKinds;

struct Operation {
  const char *name;
  const char *summary;
  const char *template_path;
  const char *definition; /* these two are for users' own kernels: see runtime/ops/own/own.h */
  const char *recipe;
  FieldKinds fields;
  /* Optional: a declaration with the same name, parameters and operands, whose kernels serve prime
   * fields. A request in such a field has that one as its operation. */
  const Operation *in_prime_fields;
  Access access;
  Streaming streams;
  bool fixed_shape; /* launches take their shape from the plan, so the size is required */
  bool waits;       /* a launch may wait for the device, and then no graph can capture it */

  const Parameter *parameters; /* the plan options that it takes beside size and variant */
  size_t parameter_count;
  const Operand *operands; /* in the order of its public function */
  size_t operand_count;

  /* Optional: checks what the parameters cannot say, and adds settings and detail to a request. */
  gft_status (*describe)(Request *request, gft_error *error);

  /* Sets plan->state, from the variant and the shape, so that launches need only read it. It may
   * allocate device memory and wait. `release` is optional, and runs whenever there is state,
   * even if this failed; the state itself is then released with free(). */
  gft_status (*prepare)(gft_plan *plan, gft_error *error);
  void (*release)(gft_plan *plan);

  /* Optional, for an operation that needs scratch. */
  uint64_t (*scratch_bytes)(const gft_plan *plan, uint64_t size);

  /* Optional: refuses given counts that the operands cannot rule out, before any other count is
   * worked out from them. The call has its size, and as yet no plan and no memory. */
  gft_status (*check)(Call *call, gft_error *error);

  /* Queues the work of a call that has passed every check. */
  gft_status (*launch)(const Call *call, gft_error *error);

  /* Computes a workload's outputs on the CPU. Users' own kernels have no reference: their variants
   * are compared with the first that is verified. */
  gft_status (*reference)(const Request *request, void *const *buffers, gft_error *error);

  /* Changes `options`, a copy of the plan's, to the index-th awkward shape of the same problem, or
   * returns false past the last. Together they reach every path of the plan's variant, and each
   * takes the reference a few milliseconds. The first alone is the check that a new plan passes. */
  bool (*check_shape)(const gft_plan *plan, size_t index, gft_plan_options *options);

  /* Tuning. */
  const Case *cases; /* at least one; the first gives the defaults */
  size_t case_count;
  const Baseline *baselines;
  size_t baseline_count; /* see request_baseline_count */
  double tune_seconds;   /* the default budget of one case on a GPU */
  bool sustained;        /* finalists are compared under sustained load */
  const char *unit;      /* rates count the size in these: "products" */
  Ceiling ceiling;       /* the floor is the time to move the device's operands at this */
  void (*adjust_workload)(const Request *request, Workload *workload); /* if either is not so */

  /* One execution at the request's shape: its buffers, the structure that they need once they hold
   * random values, and its launches. DECLARE_OPERANDS derives all three. Only an operation whose
   * workload is more than one call writes its own, as the hashes do. */
  void (*workload)(const Request *request, Workload *workload);
  gft_status (*arrange)(const gft_plan *plan, void *const *buffers, gft_error *error);
  gft_status (*execute)(const gft_plan *plan, void *const *buffers, const gft_launch *launch,
                        gft_error *error);
};

/* These fill in an Operation's lists from arrays. */
#define DECLARE_PARAMETERS(array) .parameters = (array), .parameter_count = COUNT_OF(array)
#define DECLARE_CASES(array) .cases = (array), .case_count = COUNT_OF(array)
#define DECLARE_BASELINES(array) .baselines = (array), .baseline_count = COUNT_OF(array)
#define DECLARE_OPERANDS(array)                                                                    \
  .operands = (array), .operand_count = COUNT_OF(array), USUAL_WORKLOAD
#define USUAL_WORKLOAD                                                                             \
  .workload = workload_lay_out, .arrange = workload_arrange, .execute = workload_execute

/* A pipeline has no way to take scalars. */
static inline Streaming operation_streaming(const Operation *operation,
                                            const gft_plan_options *options) {
  return options->scalars != NULL ? STREAMS_NOT : operation->streams;
}

#define OPERATION(name) extern const Operation name;
#include "runtime/ops/list.h"
#undef OPERATION

/* The index-th operation, or NULL past the last. */
const Operation *operation_at(size_t index);

/* An unknown name is refused with the valid ones listed. */
gft_status operation_find(const Operation **operation, const char *name, gft_error *error);

#endif
