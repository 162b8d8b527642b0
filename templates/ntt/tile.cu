/* Transforming one tile. A kernel in which only some of the block's warps do so defines
 * TILE_BARRIER() to synchronise just those. */
#include "templates/ntt/forms.cu"
#include "templates/ntt/layers.cu"

#ifndef TILE_BARRIER
#define TILE_BARRIER() block_barrier()
#endif

/* Leaves a window's results in shared memory for the next. If both windows start within a warp's
 * bits, each warp reads back only what it wrote, and need not wait for the others. */
DEVICE void exchange(const Tile *tile, const Window *window, u32 next_low_bit,
                     const Element *held) {
  write_shared(tile, window, held);
  if (window->low_bit <= WARP_BITS && next_low_bit <= WARP_BITS) {
    warp_barrier();
  } else {
    TILE_BARRIER();
  }
}

#if WORKING_BASIS
/* Takes a thread's elements into a tower's working basis, or out of it. */
DEVICE void change_basis(Element *held, bool enters) {
  UNROLL
  for (u32 i = 0; i < HELD; i++) {
    held[i] = enters ? gf_enter(held[i]) : gf_leave(held[i]);
  }
}
#endif

/* Does a window's layers, on elements that the thread holds or else reads first. */
DEVICE void run_window(const Pass *pass, const Window *window, const Tile *tile, bool from_shared,
                       Element *held, u32 form) {
  if (from_shared) {
    read_shared(tile, window, held);
  }
#if WORKING_BASIS /* no such pass is unrolled */
  if (pass->is_first && window == pass->windows) {
    change_basis(held, true);
  }
#endif
  /* In band 0, the top window's layers start at block 0, whose twiddle is zero and needs no
   * products. Early unrolled passes have code for that, and so do passes with tables, whose
   * products are dear. A last pass has too many bands for it to matter. */
  bool unrolled_early = form >= FORM_COLUMN_BIT && (form & FORM_SHORT) == 0;
  bool skips_zeros = unrolled_early || (TWIDDLE_TABLES && form == FORM_ANY);
  if (skips_zeros && window->low_bit == THREAD_BITS && tile->band == 0) {
    transform_window(pass, window, tile, held, false, true);
  } else {
    transform_window(pass, window, tile, held, form == FORM_STORED, false);
  }
#if WORKING_BASIS
  if (pass->is_last && window + 1 == pass->windows + pass->window_count) {
    change_basis(held, false);
  }
#endif
}

/* Transforms a tile, from shared memory if it is `staged` and else from `held`. The thread's
 * results stay in `held`, for write_global, or for write_shared with the last window. `form` is a
 * constant. */
DEVICE void transform_tile(const Pass *pass, const Tile *tile, Element *held, bool staged,
                           u32 form) {
  if (form >= FORM_COLUMN_BIT) {
    UNROLL
    for (u32 index = 0; index < unrolled_window_count(form); index++) {
      Window window = unrolled_window(pass, form, index);
      run_window(pass, &window, tile, staged || index > 0, held, form);
      if (index + 1 < unrolled_window_count(form)) {
        exchange(tile, &window, unrolled_window(pass, form, index + 1).low_bit, held);
      }
    }
    return;
  }
  NO_UNROLL
  for (u32 index = 0;; index++) {
    const Window *window = &pass->windows[index];
    run_window(pass, window, tile, staged || index > 0, held, form);
    if (index + 1 == pass->window_count) {
      return;
    }
    exchange(tile, window, window[1].low_bit, held);
  }
}
