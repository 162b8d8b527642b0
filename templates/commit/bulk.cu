/* A producer whose tiles come and go by the bulk copy engine. A warp's own loads and stores cost it
 * address arithmetic, and its stores hold up every warp's use of shared memory while they drain. */
#include "prelude/bulk.h"
#include "templates/commit/producer.cu"

static_assert(sizeof(Copier) <= COPIER_BYTES, "a Copier must fit the room that it is given");

DEVICE Strip strip_of(Step step, const MatrixMap *map, const Layout *layout, u32 form) {
  u32 rows = 1U << (TILE_BITS - LOG_BOX_ELEMENTS);
  Strip strip = {map, step.band * rows & (u32)layout->row_mask, rows, step.across * BOX_ROW_BYTES,
                 buffer_start(step.buffer, form)};
  return strip;
}

/* The first thread sends for the next tile before this one is transformed, and has this one stored
 * while it is hashed. The wait before a store also frees the buffer that the next load goes to. */
DEVICE void produce_in_bulk(const CommitArguments *arguments, Step step, u32 thread, u32 form) {
  const Pass *pass = &arguments->pass;
  Tile tile = tile_of(step, thread, form);
  Copier *copier = (Copier *)(tile.parts + SHARED_PARTS);
  if (thread == 0 && step.number == 0) {
    bulk_start(copier);
    bulk_load(copier, strip_of(step, &arguments->from, &pass->from, form));
  }
  if (step.across == 0) {
    LoadedParts parts = read_parts(pass, &tile, form);
    write_parts(pass, &tile, &parts, form);
    ASYNC_WAIT(0);
  }
  if (thread == 0) {
    bulk_await_load(copier);
  }
  Step next = step_after(pass, step, form);
  await_empty(next, form);
  if (thread == 0 && step_exists(next)) {
    bulk_load(copier, strip_of(next, &arguments->from, &pass->from, form));
  }
  Element held[HELD];
  transform_tile(pass, &tile, held, true, form);
  fill_buffer(arguments, &tile, held, form);
  bulk_fence(copier);
  announce_full(step);
  if (thread == 0) {
    bulk_await_store(copier);
    bulk_store(copier, strip_of(step, &arguments->to, &pass->to, form));
    if (!step_exists(next)) {
      bulk_await_store(copier);
    }
  }
}
