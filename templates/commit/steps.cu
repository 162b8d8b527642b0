/* How a block goes through its tiles, and how they pass from producers to consumers. The terms are
 * those of templates/ntt/arguments.h.
 *
 * In the last pass a row is a leaf and a column is a lane. A band of whole leaves is too large for
 * shared memory, so a block walks across it, in a STEP for each tile. It takes every
 * block_count()-th band. */
#include "prelude/named_barriers.h"
#include "templates/commit/arguments.h"

#if SPECIALISED

/* The barriers: one within each group of warps, and two between them for each buffer. */
enum {
  AMONG_PRODUCERS = 1,
  AMONG_CONSUMERS = 2,
  FULL = 3,
  EMPTY = FULL + BUFFERS + BULK_COPIES,
  THREADS = PRODUCERS + CONSUMERS
};

#define TILE_BARRIER() named_barrier_wait(AMONG_PRODUCERS, PRODUCERS)
#define CONSUMER_BARRIER() named_barrier_wait(AMONG_CONSUMERS, CONSUMERS)

#else

#define CONSUMER_BARRIER() block_barrier()

#endif

#include "templates/ntt/tile.cu"

typedef struct {
  u32 band;
  u32 across;
  u32 buffer;
  u32 number;
  u32 count; /* of the block's steps */
} Step;

/* Bulk copies serve the unrolled form whose tiles are as wide as their boxes. */
DEVICE bool moves_in_bulk(u32 form) {
  return BULK_COPIES && form / FORM_COLUMN_BIT == LOG_BOX_ELEMENTS;
}

/* With bulk copies, one more buffer takes in the next tile. */
DEVICE u32 buffer_count(u32 form) {
  return BUFFERS + moves_in_bulk(form);
}

/* Shared memory holds the buffers, then the twiddles' parts, then any Copier. */
DEVICE Element *buffer_start(u32 buffer, u32 form) {
  return (Element *)shared_memory() +
         buffer * (moves_in_bulk(form) ? 1 << TILE_BITS : PADDED_ELEMENTS);
}

DEVICE Step first_step(const CommitArguments *arguments) {
  u32 bands = (arguments->bands - block_index() - 1) / block_count() + 1;
  Step step = {block_index(), 0, 0, 0, bands * arguments->pass.column_tiles};
  return step;
}

DEVICE bool step_exists(Step step) {
  return step.number < step.count;
}

DEVICE bool ends_band(const Pass *pass, Step step) {
  return step.across + 1 == pass->column_tiles;
}

DEVICE Step step_after(const Pass *pass, Step step, u32 form) {
  step.band += ends_band(pass, step) ? block_count() : 0;
  step.across = ends_band(pass, step) ? 0 : step.across + 1;
  step.buffer = step.buffer + 1 == buffer_count(form) ? 0 : step.buffer + 1;
  step.number++;
  return step;
}

DEVICE Tile tile_of(Step step, u32 thread, u32 form) {
  Tile tile;
  tile.band = step.band;
  tile.across = step.across;
  tile.thread = thread;
  tile.elements = buffer_start(step.buffer, form);
  tile.parts = (Part *)buffer_start(buffer_count(form), form);
  tile.swizzled = moves_in_bulk(form);
  return tile;
}

#if SPECIALISED

/* Producers wait here for each other, and for the step's buffer if an earlier step has used it. */
DEVICE void await_empty(Step step, u32 form) {
  if (step.number >= buffer_count(form) && step_exists(step)) {
    named_barrier_wait(EMPTY + step.buffer, THREADS);
  } else {
    TILE_BARRIER();
  }
}

/* Producers first wait for each other: a bulk store needs that, and racecheck does not see that
 * arriving orders writes. */
DEVICE void announce_full(Step step) {
  TILE_BARRIER();
  named_barrier_arrive(FULL + step.buffer, THREADS);
}

DEVICE void await_full(Step step) {
  named_barrier_wait(FULL + step.buffer, THREADS);
}

DEVICE void announce_empty(Step step, u32 form) {
  if (step.number + buffer_count(form) < step.count) {
    named_barrier_arrive(EMPTY + step.buffer, THREADS);
  }
}

#else

/* The same warps do both jobs, so reaching the wait is the announcement. */
#define await_empty(step, form) block_barrier()
#define announce_full(step) ((void)0)
#define await_full(step) block_barrier()
#define announce_empty(step, form) ((void)0)

#endif
