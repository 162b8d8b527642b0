/* Folds tiles on their way into shared memory, and writes them back. */
#include "templates/multilinear/weights.cu"
#include "templates/sumcheck/tile.cu"

/* Unrolling lets loads overlap, which matters only where products are a few instructions each. */
#if SMALL_PRODUCTS
#define UNROLL_IF_SMALL UNROLL
#else
#define UNROLL_IF_SMALL NO_UNROLL
#endif

/* The tables stay in the field's own basis, and a tile is in the working basis. Warps change it
 * together, so there a thread with no place goes through the motions on the first value. */
#define WHOLE_WARPS WORKING_BASIS

DEVICE Element entered(Element value, bool whole_warp) {
  return whole_warp ? gf_warp_enter(value) : gf_enter(value);
}

DEVICE Element read_source(const PassArguments *arguments, u32 table, const Element *source) {
  if (is_stored(arguments, table, source)) {
    return *source;
  }
  return gf_zero();
}

/* Value `index` of a table once it is folded. The weights add up to 1, which saves the first of the
 * values that fold into it a product. */
DEVICE Element folded_value(const PassArguments *arguments, u32 variables, const Element *weights,
                            u32 table, u64 index, bool whole_warp) {
  const Element *source = (const Element *)arguments->sources[table];
  source += BIND_LOW ? spread_index(index << variables, arguments->source_spread) : index;
  u64 stride = BIND_LOW ? 1 : arguments->count;
  Element first = read_source(arguments, table, source);
  if (variables == 0) {
    return entered(first, whole_warp);
  }
  Unreduced sum =
      gf_product(entered(gf_add(read_source(arguments, table, source + stride), first), whole_warp),
                 weights[1]);
  UNROLL_IF_SMALL
  for (u32 i = 2; i < 1U << variables; i++) {
    sum = gf_accumulate(
        sum, entered(gf_add(read_source(arguments, table, source + i * stride), first), whole_warp),
        weights[i]);
  }
  return gf_reduce_add(sum, entered(first, whole_warp));
}

DEVICE void fold_run(Pass pass, const PassArguments *arguments, u32 variables,
                     const Element *weights, u64 tile, u32 run, Element *buffer, bool whole_warp) {
  Place place = locate(pass, arguments, tile, run, thread_index() % pass.slice_threads);
  if (!place.exists && !whole_warp) {
    return;
  }
  UNROLL_TABLES
  for (u32 table = 0; table < TABLES; table++) {
    u64 index = place.exists ? place.index : 0;
    Element value = folded_value(arguments, variables, weights, table, index, whole_warp);
    if (place.exists) {
      buffer[table_offset(pass, table) + place.offset] = value;
    }
  }
}

/* Each lane of an aligned team of `count` has a term of each of `count` sums. Lane l gets sum
 * number l mod `count`. */
DEVICE Element scatter_sums(Element *terms, u32 count) {
  UNROLL
  for (u32 half = count / 2; half > 0; half /= 2) {
    bool upper = (thread_index() & half) != 0;
    UNROLL
    for (u32 i = 0; i < count / 2 * ELEMENT_WORDS; i++) {
      if (i < half * ELEMENT_WORDS) {
        Word *low = &terms[i / ELEMENT_WORDS].word[i % ELEMENT_WORDS];
        Word high = terms[half + i / ELEMENT_WORDS].word[i % ELEMENT_WORDS];
        *low = (upper ? high : *low) ^ (Word)shuffle_xor64(upper ? *low : high, half);
      }
    }
  }
  return terms[0];
}

/* Binding `low`, the sources of one value fill a cache line, and a warp that reads from 32 lines at
 * once is held back by L1. Here a team of lanes shares each value, two sources to a lane, and then
 * trades terms so that each lane has one value whole. Folded tables have 32 values or more. */
DEVICE void fold_run_in_teams(Pass pass, const PassArguments *arguments, u32 variables,
                              const Element *weights, u64 tile, u32 run, Element *buffer) {
  u32 team = 1U << variables >> 1;
  u32 lane = thread_index() % WARP;
  u32 member = lane % team;
  u32 start = thread_index() % pass.slice_threads - lane + lane / team;
  Place first = locate(pass, arguments, tile, run, start);
  if (!first.exists) {
    return;
  }
  u64 index = spread_index(first.index << variables, arguments->source_spread) + member;
  u32 offset = locate(pass, arguments, tile, run, start + member * (WARP / team)).offset;
  UNROLL
  for (u32 table = 0; table < TABLES; table++) {
    Element terms[1 << (MAX_PASS_ROUNDS - 1)];
    UNROLL
    for (u32 i = 0; i < team; i++) {
      const Element *source = (const Element *)arguments->sources[table] + index +
                              spread_index(i * 2 * WARP, arguments->source_spread);
      Unreduced sum =
          gf_product(gf_warp_enter(read_source(arguments, table, source)), weights[member]);
      terms[i] =
          gf_reduce(gf_accumulate(sum, gf_warp_enter(read_source(arguments, table, source + team)),
                                  weights[member + team]));
    }
    buffer[table_offset(pass, table) + offset] = scatter_sums(terms, team);
  }
}

DEVICE void fold_tile(Pass pass, const PassArguments *arguments, u32 variables,
                      const Element *weights, u64 tile, Element *buffer) {
  NO_UNROLL
  for (u32 run = thread_index() / pass.slice_threads; run < corner_count(pass);
       run += pass.slices) {
    if (BIND_LOW && SMALL_PRODUCTS && variables >= LINE_BITS && pass.cells >= WARP) {
      fold_run_in_teams(pass, arguments, variables, weights, tile, run, buffer);
    } else {
      fold_run(pass, arguments, variables, weights, tile, run, buffer, WHOLE_WARPS);
    }
  }
}

/* Folds by however many challenges there are, and adds the addend's multiple to its table. */
DEVICE void fold_and_add_tile(Pass pass, const PassArguments *arguments, const Element *weights,
                              u64 tile, Element *buffer) {
  NO_UNROLL
  for (u32 run = thread_index() / pass.slice_threads; run < corner_count(pass);
       run += pass.slices) {
    Place place = locate(pass, arguments, tile, run, thread_index() % pass.slice_threads);
    if (place.exists) {
      Element addend = gf_enter(((const Element *)arguments->addend)[place.index]);
      fold_run(pass, arguments, arguments->fold_variables, weights, tile, run, buffer, false);
      Element *value = buffer + table_offset(pass, arguments->addend_table) + place.offset;
      *value =
          gf_add(*value, gf_mul(addend, gf_enter(unpack_element(arguments->addend_scalar, 0))));
    }
  }
}

/* Writes a folded tile back. By now the whole block has read the sources that it may replace. */
DEVICE void store_tile(Pass pass, const PassArguments *arguments, u64 tile, const Element *buffer) {
  NO_UNROLL
  for (u32 run = thread_index() / pass.slice_threads; run < corner_count(pass);
       run += pass.slices) {
    Place place = locate(pass, arguments, tile, run, thread_index() % pass.slice_threads);
    u64 index = spread_index(place.index, arguments->target_spread);
    if (place.exists || WHOLE_WARPS) {
      UNROLL
      for (u32 table = 0; table < TABLES; table++) {
        u32 offset = place.exists ? table_offset(pass, table) + place.offset : 0;
        Element value = gf_warp_leave(buffer[offset]);
        if (place.exists) {
          ((Element *)arguments->targets[table])[index] = value;
        }
      }
    }
  }
}
