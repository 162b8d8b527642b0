/* Transforming one tile. A kernel in which only some of the block's warps do so defines
 * TILE_BARRIER() to synchronise just those. */
#include "templates/ntt/forms.cu"
#include "templates/ntt/layers.cu"

#ifndef TILE_BARRIER
#define TILE_BARRIER() block_barrier()
#endif

/* Leaves a round's results in shared memory for the next. If both windows start within a warp's
 * bits, each warp reads back only what it wrote, and need not wait for the others. */
DEVICE void exchange(const Tile *tile, const Round *round, u32 next_window, const Element *held) {
  write_shared(tile, round, held);
  if (round->window <= WARP_BITS && next_window <= WARP_BITS) {
    warp_barrier();
  } else {
    TILE_BARRIER();
  }
}

/* Does a round's layers, on elements that the thread holds or else reads first. */
DEVICE void run_round(const Pass *pass, const Round *round, const Tile *tile, bool from_shared,
                      Element *held, u32 form) {
  if (from_shared) {
    read_shared(tile, round, held);
  }
  /* In band 0, the top window's layers start at block 0, whose twiddle is zero and needs no
   * products. A last pass has so many bands that code for this one is not worth having. */
  bool unrolled_early = form >= FORM_COLUMN_BIT && (form & FORM_SHORT) == 0;
  if (unrolled_early && round->window == THREAD_BITS && tile->band == 0) {
    transform_round(pass, round, tile, held, false, true);
  } else {
    transform_round(pass, round, tile, held, form == FORM_STORED, false);
  }
}

/* Transforms a tile, from shared memory if it is `staged` and else from `held`. The thread's
 * results stay in `held`, for write_global, or for write_shared with the last round. `form` is a
 * constant. */
DEVICE void transform_tile(const Pass *pass, const Tile *tile, Element *held, bool staged,
                           u32 form) {
  if (form >= FORM_COLUMN_BIT) {
    UNROLL
    for (u32 index = 0; index < unrolled_round_count(form); index++) {
      Round round = unrolled_round(pass, form, index);
      run_round(pass, &round, tile, staged || index > 0, held, form);
      if (index + 1 < unrolled_round_count(form)) {
        exchange(tile, &round, unrolled_round(pass, form, index + 1).window, held);
      }
    }
    return;
  }
  NO_UNROLL
  for (u32 index = 0;; index++) {
    const Round *round = &pass->rounds[index];
    run_round(pass, round, tile, staged || index > 0, held, form);
    if (index + 1 == pass->round_count) {
      return;
    }
    exchange(tile, round, round[1].window, held);
  }
}
