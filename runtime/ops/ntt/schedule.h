/* Lays a transform out as passes and windows, in the terms of templates/ntt/arguments.h. It touches
 * no device, and leaves the twiddles and the arrays' addresses to be filled in. */
#ifndef RUNTIME_OPS_NTT_SCHEDULE_H
#define RUNTIME_OPS_NTT_SCHEDULE_H

#include "runtime/ops/ntt/transform.h"
#include "templates/ntt/arguments.h"

enum {
  MAX_PASSES = 9
};

/* A variant's axes, as the runtime needs them. */
typedef struct Tiling {
  unsigned tile_bits;
  unsigned window_bits;
  unsigned width_bits;  /* a tile is at least this wide, or holds all the lanes */
  unsigned last_layers; /* the last pass takes this many if the others have room; or zero */
  unsigned prefetch_bytes;
  bool async_loads;
  bool extra_pass;
  bool early; /* layers that do not share out evenly go to the early passes, not the late */
  bool blocked;
  bool stored_twiddles;
  bool short_twiddles;
  bool twiddle_tables;
} Tiling;

typedef enum Array {
  ARRAY_INPUT,
  ARRAY_OUTPUT,
  ARRAY_SCRATCH
} Array;

/* A pass, with what the runtime alone needs to know of it. */
typedef struct Stage {
  Pass pass;
  Array from;
  Array to;
  bool stored_twiddles;
  uint64_t bands; /* of rows, each a tile high */
  unsigned first_layer;
  unsigned first_layer_bit; /* of a tile's index; later layers have the bits below it */
} Stage;

/* Its stages are in the order in which they run. */
typedef struct Schedule {
  Tiling tiling;
  Stage stages[MAX_PASSES];
  unsigned count;
  uint64_t scratch_bytes;
} Schedule;

/* Reads the axes from a variant in full, "axis=value,...". */
Tiling tiling_from_variant(const char *variant);

/* Lays out a request's Transform. It fails only for more tiles than a launch can number. */
gft_status schedule_make(Schedule *schedule, const Request *request, Tiling tiling,
                         gft_error *error);

#endif
