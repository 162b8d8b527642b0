/* The launches of `commit`, for each of its strategies. */
#ifndef RUNTIME_OPS_COMMIT_COMMITTER_H
#define RUNTIME_OPS_COMMIT_COMMITTER_H

#include "runtime/ops/merkle/hasher.h"
#include "runtime/ops/ntt/passes.h"

/* A second stream, which launches borrow in turn. */
typedef struct SideStream {
  pthread_mutex_t lock;
  void *stream;
  Event *event;
} SideStream;

/* The state of a plan for commit. At a shape that its strategy cannot serve, it has neither `joint`
 * nor `side`, and the kernels run one after another. */
typedef struct Committer {
  Passes passes;
  Hasher hasher;
  const Kernel *joint; /* does the last pass and hashes its leaves */
  bool in_bulk;        /* it moves its tiles by bulk copies */
  uint64_t joint_blocks;
  uint32_t joint_levels; /* that it hashes above the leaves */
  SideStream *side;      /* hashes each of the last pass's slices */
  uint32_t slices;
} Committer;

/* The number of leaves and the length of each, for a request that holds a Transform. */
uint64_t committer_leaf_count(const Request *request);
uint64_t committer_leaf_bytes(const Request *request);

/* An Operation's `prepare` and `release`. */
gft_status committer_prepare(gft_plan *plan, gft_error *error);
void committer_release(gft_plan *plan);

/* Queues everything, on arrays that have been checked. */
gft_status committer_launch(const gft_plan *plan, const Arrays *arrays, void *nodes, void *stream,
                            gft_error *error);

#endif
