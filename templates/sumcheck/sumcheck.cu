/* The passes of sumcheck. Each reads the tables once, folds them by the challenges since the last
 * pass, and sums the composition on a grid from which the host works out the next few rounds. */
#include "templates/sumcheck/answer.cu"
#include "templates/sumcheck/folding.cu"

DEVICE Pass first_pass(void) {
  Pass pass = {FIRST_ROUNDS, FIRST_CELLS, FIRST_SLICES, FIRST_SLICE_THREADS, INNER_POINTS};
  return pass;
}

DEVICE Pass later_pass(void) {
  Pass pass = {LATER_ROUNDS, LATER_CELLS, LATER_SLICES, LATER_SLICE_THREADS, INNER_POINTS};
  return pass;
}

/* What a kernel does with each tile. */
enum {
  FOLDS = 1,
  SUMS = 2,
  MEETS_GAPS = 4, /* it copies tables that an earlier kernel has folded */
  ADDS = 8
};

DEVICE void fetch_tile(Pass pass, u32 duties, const PassArguments *arguments,
                       const Element *weights, u64 tile, Element *buffer) {
  if ((duties & FOLDS) == 0) {
    copy_tile(pass, arguments, duties & MEETS_GAPS ? arguments->source_spread : 0, tile, buffer);
  } else if (duties & ADDS) {
    fold_and_add_tile(pass, arguments, weights, tile, buffer);
  } else if (FIRST_ROUNDS != LATER_ROUNDS && arguments->fold_variables == FIRST_ROUNDS) {
    fold_tile(pass, arguments, FIRST_ROUNDS, weights, tile, buffer);
  } else {
    fold_tile(pass, arguments, LATER_ROUNDS, weights, tile, buffer);
  }
}

/* A block fetches one tile while it works on the one before, so one barrier a tile is enough. */
DEVICE void run_pass(Pass pass, u32 duties, const PassArguments *arguments) {
  Element *fold_weights = (Element *)shared_memory();
  Element *buffers = (Element *)((u8 *)shared_memory() + WEIGHTS_BYTES);
  if (duties & FOLDS) {
    share_weights(fold_weights, arguments->point, arguments->fold_variables, pass_threads(pass));
  }
  Sum sums[INNER_POINTS];
  clear_sums(pass, sums);
  u64 tiles = tile_count(pass, arguments);
  u32 side = 0;
  NO_UNROLL
  for (u64 next = block_index(); next < tiles + block_count(); next += block_count()) {
    Element *fetched = buffers + side * buffer_elements(pass);
    bool weighs = WEIGHTED && (duties & SUMS) && next < tiles &&
                  thread_index() < filled_cells(pass, arguments);
    Weight weight = load_weight(arguments, next * pass.cells + thread_index(), weighs);
    if (next < tiles) {
      fetch_tile(pass, duties, arguments, fold_weights, next, fetched);
    }
    side ^= 1;
    const Element *ready = buffers + side * buffer_elements(pass);
    if (next >= block_count() && (duties & FOLDS)) {
      store_tile(pass, arguments, next - block_count(), ready);
    }
    if (next >= block_count() && (duties & SUMS)) {
      add_tile(pass, arguments, ready, sums);
    }
    if (weighs) {
      store_weight(pass, weight, fetched);
    }
    if ((duties & FOLDS) == 0) {
      ASYNC_WAIT(0);
    }
#if WORKING_BASIS
    if ((duties & FOLDS) == 0 && next < tiles) {
      enter_tile(pass, arguments, next, fetched);
    }
#endif
    block_barrier();
  }
  if (duties & SUMS) {
    answer(pass, arguments, sums);
  }
}

#if ROW_BITS
#include "templates/sumcheck/bits.cu"
#else
DEVICE void first_sums(const PassArguments *arguments) {
  run_pass(first_pass(), SUMS, arguments);
}

DEVICE void add_and_sums(const PassArguments *arguments) {
  run_pass(later_pass(), FOLDS | ADDS | SUMS, arguments);
}
#endif

#if FUSE
DEVICE void fold_and_sums(const PassArguments *arguments) {
  run_pass(later_pass(), FOLDS | SUMS, arguments);
}
#else
DEVICE void fold(const PassArguments *arguments) {
  run_pass(later_pass(), FOLDS, arguments);
}

DEVICE void later_sums(const PassArguments *arguments) {
  run_pass(later_pass(), SUMS | MEETS_GAPS, arguments);
}
#endif

/* A folded value, by code of its own for the usual numbers of challenges. */
DEVICE Element current_value(const PassArguments *arguments, const Element *weights, u32 table,
                             u64 index) {
#if ROW_BITS
  if (arguments->sources_are_bits) {
    return value_from_bits(arguments, weights, table, index);
  }
#endif
  if (FIRST_ROUNDS != LATER_ROUNDS && arguments->fold_variables == FIRST_ROUNDS) {
    return folded_value(arguments, FIRST_ROUNDS, weights, table, index, false);
  }
  if (arguments->fold_variables == LATER_ROUNDS) {
    return folded_value(arguments, LATER_ROUNDS, weights, table, index, false);
  }
  return folded_value(arguments, arguments->fold_variables, weights, table, index, false);
}

/* Folds each table that has a target into it, with no gaps. With a receipt, one block does so for
 * tables that are now small, into host memory, where the CPU finishes. */
DEVICE void hand_over(const PassArguments *arguments) {
  Element *weights = (Element *)shared_memory();
  share_weights(weights, arguments->point, arguments->fold_variables, SMALL_BLOCK);
  u32 variables = arguments->count_bits;
  NO_UNROLL
  for (u64 i = (u64)block_index() * SMALL_BLOCK + thread_index(); i >> variables < TABLES;
       i += (u64)block_count() * SMALL_BLOCK) {
    u32 table = (u32)(i >> variables);
    u64 index = i & (arguments->count - 1);
    Element *target = (Element *)arguments->targets[table];
    if (target) {
      target[index] = gf_leave(current_value(arguments, weights, table, index));
    }
  }
  if (arguments->receipt) {
    send_receipt(arguments);
  }
}

#if WEIGHTED
/* One thread for each element of the pyramids. The point is in host memory, so it is read once. */
DEVICE void eq_factors(const FactorArguments *arguments) {
  u64 *point = (u64 *)shared_memory();
  for (u32 i = thread_index(); i < arguments->variables * ELEMENT_WORDS; i += SMALL_BLOCK) {
    point[i] = arguments->point[i];
  }
  block_barrier();
  u64 element = (u64)block_index() * SMALL_BLOCK + thread_index();
  u64 pyramid = element >> (arguments->levels + 1);
  u64 place = element & ((2ULL << arguments->levels) - 1);
  u32 level = 0;
  while (place >> (level + 1) != 0) {
    level++;
  }
  u32 later = (u32)pyramid * arguments->levels;
  if (pyramid < 2 && later + level <= arguments->variables) {
    u32 lowest = BIND_LOW ? arguments->variables - later - level : later;
    ((Element *)arguments->pyramids)[element] =
        eq_weight(point + lowest * ELEMENT_WORDS, level, place);
  }
}
#endif
