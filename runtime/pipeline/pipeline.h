/* The inside of a pipeline: three streams, which pass chunks along through two slots of device
 * memory. It knows no operation. */
#ifndef RUNTIME_PIPELINE_PIPELINE_H
#define RUNTIME_PIPELINE_PIPELINE_H

#include "runtime/core/plan.h"
#include "runtime/pipeline/link.h"

enum {
  /* A slot's inputs and output are apart, so two slots keep all three streams busy. */
  PIPELINE_SLOTS = 2,
  PIPELINE_MAX_INPUTS = EXPR_MAX_VARIABLES
};

/* Device memory that grows to the most that was asked of it. */
typedef struct Reserve {
  void *memory;
  uint64_t capacity;
} Reserve;

typedef struct Slot {
  Reserve reserve;
  Event *uploaded;
  Event *computed;
  Event *downloaded;
} Slot;

struct gft_pipeline {
  gft_context *context;
  Device *device;
  uint64_t chunk_bytes;
  Link up;
  Link down;
  void *compute_stream;
  Slot slots[PIPELINE_SLOTS];
  Reserve scratch;
};

/* One chunk on the device. */
typedef struct Chunk {
  void *inputs[PIPELINE_MAX_INPUTS];
  void *out;
  uint64_t units;
} Chunk;

/* What a run does to each chunk. A unit is the least that it can take of each input. */
typedef struct Stage {
  size_t input_count;
  const char *unit_name; /* for messages: "element" */
  uint64_t unit_bytes;
  uint64_t grain;           /* callbacks are handed multiples of this many bytes */
  uint64_t out_unit_bytes;  /* the output for each unit */
  uint64_t out_chunk_bytes; /* and for each chunk, however many units it has */
  /* Queues a chunk's kernels on the compute stream. Chunks come in order, and none is empty. */
  gft_status (*launch)(void *user, const Chunk *chunk, gft_error *error);
  /* For pipeline_flow_pinned alone: these queue a chunk's copies on the stream. */
  gft_status (*upload)(void *user, const Chunk *chunk, void *stream, gft_error *error);
  gft_status (*download)(void *user, const Chunk *chunk, void *stream, gft_error *error);
  void *user;
} Stage;

/* Refuses a NULL pipeline or plan, or two of different contexts. */
gft_status pipeline_expect(const gft_pipeline *pipeline, const gft_plan *plan, gft_error *error);

/* Refuses a source with a length but nowhere to read it from. */
gft_status pipeline_check_source(const gft_source *source, gft_error *error);

/* Refuses a sink that cannot take `bytes`. */
gft_status pipeline_check_sink(const gft_sink *sink, uint64_t bytes, gft_error *error);

/* A launch on the compute stream, with at least this much scratch. If the scratch has to grow, this
 * waits for that stream. */
gft_status pipeline_launch(gft_pipeline *pipeline, uint64_t scratch_bytes, gft_launch *launch,
                           gft_error *error);

/* Sends the inputs through the stage. `out` may be NULL if the stage has no output. Whatever the
 * outcome, the pipeline's streams are idle when this returns. */
gft_status pipeline_flow(gft_pipeline *pipeline, const Stage *stage, const gft_sink *out,
                         const gft_source *inputs, gft_error *error);

/* The same for `units` that lie scattered in pinned memory, which the stage itself copies. */
gft_status pipeline_flow_pinned(gft_pipeline *pipeline, const Stage *stage, uint64_t units,
                                gft_error *error);

/* Grows a reserve that no queued work uses. */
gft_status reserve_grow(Reserve *reserve, Device *device, uint64_t bytes, gft_error *error);

#endif
