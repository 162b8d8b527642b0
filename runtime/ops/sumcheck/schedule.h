/* What a plan's variant says about sumcheck's passes, and the scratch that they need. */
#ifndef RUNTIME_OPS_SUMCHECK_SCHEDULE_H
#define RUNTIME_OPS_SUMCHECK_SCHEDULE_H

#include "runtime/core/plan.h"

enum {
  MAX_TAIL_ROUNDS = 8,
  CACHE_LINE = 128
};

/* A kernel that walks over tiles, and how to launch it. */
typedef struct TileKernel {
  const Kernel *kernel;
  uint64_t tile_values;
  uint64_t block_limit;
} TileKernel;

/* A "sumcheck" plan's state starts with it. */
typedef struct PassSchedule {
  unsigned first_rounds;
  unsigned later_rounds;
  unsigned tail_rounds;
  bool low;
  TileKernel first_sums;
  TileKernel fold; /* has no kernel if `later_sums` folds too */
  TileKernel later_sums;
  TileKernel add_and_sums;       /* has no kernel if the tables are packed bits */
  TileKernel bits_fold_and_sums; /* has one only then */
  const Kernel *hand_over;
  const Kernel *eq_factors; /* NULL unless the rounds are weighted */
} PassSchedule;

/* A bit for each table that a run leaves as it was. It is the `detail` of a request. */
static inline uint32_t sumcheck_kept_tables(const Request *request) {
  return *(const uint32_t *)request->detail;
}

/* Reads the variant, and finds its kernels. */
gft_status sumcheck_schedule(PassSchedule *schedule, const gft_plan *plan, gft_error *error);

/* The scratch holds the two pyramids of eq's factors, and then the folded copy of each table that
 * is not folded in place. */
typedef struct ScratchLayout {
  unsigned pyramid_levels;
  uint64_t pyramids_bytes;
  uint64_t copy_bytes;
  uint32_t copied; /* a bit for each such table */
} ScratchLayout;

ScratchLayout sumcheck_lay_out_scratch(const gft_plan *plan, uint64_t size);
uint64_t sumcheck_scratch_bytes(const gft_plan *plan, uint64_t size);

#endif
