/* The passes of a transform over a prime field.
 *
 * The forward transform splits f mod (x^m - c) into its remainders mod (x^(m/R) - t w^k), where
 * t^R = c and w has order R: it multiplies part j by t^j, and does a transform of R points. So a
 * twiddle depends only on the position's higher bits, which number its block, and a coset only
 * changes the tables. The inverse undoes the same steps in the opposite order.
 *
 *   position:  | block (tile) | rows of this pass       | (tile)  | columns |   lane
 *                             | block | registers | ... |
 *                                       one step
 *
 * A pass gives each block of threads a tile. In each step a thread holds RADIX elements, and
 * between steps they go through shared memory. The runtime chooses which bits go where, and hands
 * that over as offsets, so that one kernel serves every size, order and number of lanes. */
#include "prelude/uncached.h"
#include "templates/prime_ntt/arguments.h"

#define RADIX (1 << RADIX_BITS)
#define SECTOR_BITS (ELEMENT_BYTES == 4 ? 3 : 2) /* of the elements in 32 bytes */

typedef struct Tile {
  u32 position;
  u32 block;
  u64 lane;
} Tile;

DEVICE u32 reversed(u32 value, u32 bits) {
  return reverse_bits(value) >> (32 - bits);
}

DEVICE Tile find_tile(const PrimePassArguments *arguments, u32 block) {
  const TileWalk *walk = &arguments->walk;
  u32 number = block / walk->lane_chunks;
  u64 lane = (u64)(block - number * walk->lane_chunks) << walk->lane_bits;
  number = (number + walk->first) ^ walk->flip;
  u32 high = number >> walk->low_bits;
  u32 position = (number - (high << walk->low_bits)) << walk->low_shift | high << walk->high_shift;
  if (arguments->target.reversed_bits != 0) {
    position = reversed(position, arguments->target.reversed_bits);
  }
  Tile tile = {position, (u32)((u64)position >> walk->block_shift), lane};
  return tile;
}

DEVICE ThreadPlace find_place(const PrimePassArguments *arguments, u32 step) {
  Bytes16 bytes =
      load_constant16((const Bytes16 *)arguments->places + step * BLOCK + thread_index());
  ThreadPlace place = {low32(bytes.low), high32(bytes.low), low32(bytes.high), high32(bytes.high)};
  return place;
}

/* The lowest set bit of a register's index, in a way that the compiler folds. */
DEVICE u32 last_bit(u32 index) {
  return (index % 2 == 0) + (index % 4 == 0) + (index % 8 == 0) + (index % 16 == 0);
}

DEVICE void find_addresses(const ArrayView *view, u64 lanes, Tile tile, ThreadPlace place,
                           u8 **addresses) {
  u32 position = (tile.position | place.position) & view->position_mask;
  position = view->reversed_bits != 0 ? reversed(position, view->reversed_bits) : position;
  addresses[0] = (u8 *)((Element *)view->elements + position * lanes + tile.lane + place.lane);
  UNROLL
  for (u32 i = 1; i < RADIX; i++) {
    addresses[i] = addresses[i & (i - 1)] + view->strides[last_bit(i)];
  }
}

/* A thread beyond the last lane reads the tile's first. */
DEVICE void find_sources(const PrimePassArguments *arguments, Tile tile, ThreadPlace place,
                         u8 **addresses) {
  place.lane = tile.lane + place.lane < arguments->lanes ? place.lane : 0;
  find_addresses(&arguments->source, arguments->lanes, tile, place, addresses);
}

/* Sends for later tiles, so that memory works while this one computes. Threads that would share a
 * sector each take one of a group of neighbouring tiles, which makes the runs long, and as many
 * blocks divide the registers between them. */
DEVICE void prefetch_ahead(const PrimePassArguments *arguments, ThreadPlace place) {
  u32 group = 1U << SECTOR_BITS;
  u32 share = block_index() % group;
  u32 ahead = block_index() - share + PREFETCH_TILES + thread_index() % group;
  if (PREFETCH_TILES == 0 || ahead >= block_count()) {
    return;
  }
  u8 *addresses[RADIX];
  find_sources(arguments, find_tile(arguments, ahead), place, addresses);
  u64 offset = 0;
  UNROLL
  for (u32 bit = 0; bit < SECTOR_BITS; bit++) {
    offset += share >> bit & 1 ? arguments->source.strides[RADIX_BITS - SECTOR_BITS + bit] : 0;
  }
  UNROLL
  for (u32 i = 0; i < RADIX >> SECTOR_BITS; i++) {
    prefetch_sector(addresses[i] + offset);
  }
}

/* The data goes past L1, which is left to the tables. */
DEVICE void load(const PrimePassArguments *arguments, Tile tile, ThreadPlace place, Loose *values) {
  u8 *addresses[RADIX];
  find_sources(arguments, tile, place, addresses);
  UNROLL
  for (u32 i = 0; i < RADIX; i++) {
    const void *address = addresses[i];
    values[i].word[0] =
        ELEMENT_BYTES == 4 ? load_uncached32(address) : (Word)load_coherent64((const u64 *)address);
  }
}

DEVICE void store(const PrimePassArguments *arguments, Tile tile, ThreadPlace place,
                  Loose *values) {
  if (tile.lane + place.lane >= arguments->lanes) {
    return;
  }
  if (arguments->finishes) {
    UNROLL
    for (u32 i = 0; i < RADIX; i++) {
      values[i] = gf_tighten(values[i]);
    }
  }
  u8 *addresses[RADIX];
  find_addresses(&arguments->target, arguments->lanes, tile, place, addresses);
  UNROLL
  for (u32 i = 0; i < RADIX; i++) {
    *(Loose *)addresses[i] = values[i];
  }
}

DEVICE Loose *in_shared(const Step *step, ThreadPlace place, u32 index) {
  u32 offset = place.shared;
  UNROLL
  for (u32 bit = 0; bit < RADIX_BITS; bit++) {
    offset ^= index >> bit & 1 ? step->shared[bit] : 0;
  }
  return (Loose *)((u8 *)shared_memory() + offset);
}

/* This thread's factor for its first register. The others follow every TABLE_RUN entries. */
DEVICE const Factor *find_factors(const TwiddleTable *table, Tile tile, ThreadPlace place) {
  u32 index = (place.twiddle & table->thread_mask) + tile.block * table->block_stride;
  return (const Factor *)table->factors + (u64)(index / TABLE_RUN) * TABLE_RUN * RADIX +
         index % TABLE_RUN;
}

DEVICE void multiply(const TwiddleTable *table, Tile tile, ThreadPlace place, Loose *values) {
  const Factor *factors = find_factors(table, tile, place);
  UNROLL
  for (u32 i = 1; i < RADIX; i++) {
    values[i] = gf_mul_loose(values[i], factors[i * TABLE_RUN]);
  }
}

/* Reverses the bits of a constant, in a way that the compiler folds. */
DEVICE u32 reversed_constant(u32 value, u32 bits) {
  return ((value & 1) << 4 | (value & 2) << 2 | (value & 4) | (value & 8) >> 2 | value >> 4) >>
         (5 - bits);
}

/* Transforms along the top `layers` bits of the registers' index. Evaluations are in bit-reversed
 * order, and an inverse is a forward transform that is read backwards. This is a macro because the
 * arrays stay in registers only if the loops' lengths are constants from the start. */
#define BUTTERFLIES(layers, transform)                                                             \
  case layers:                                                                                     \
    UNROLL                                                                                         \
    for (u32 column = 0; column < RADIX >> layers; column++) {                                     \
      Lazy in[1 << layers];                                                                        \
      Loose out[1 << layers];                                                                      \
      UNROLL                                                                                       \
      for (u32 i = 0; i < 1 << layers; i++) {                                                      \
        in[i] = inputs[(inverse ? reversed_constant(i, layers) : i) * (RADIX >> layers) + column]; \
      }                                                                                            \
      transform(out, in);                                                                          \
      UNROLL                                                                                       \
      for (u32 i = 0; i < 1 << layers; i++) {                                                      \
        values[i * (RADIX >> layers) + column] =                                                   \
            out[inverse ? (RADIX - i) % (1 << layers) : reversed_constant(i, layers)];             \
      }                                                                                            \
    }                                                                                              \
    break;

DEVICE void butterflies(const Step *step, bool inverse, Loose *values, const Lazy *inputs) {
  switch (step->layers) {
  default:
    EACH_SHORT_TRANSFORM
  }
}

DEVICE void forward_step(const Step *step, Tile tile, ThreadPlace place, Loose *values) {
  Lazy inputs[RADIX];
  if (step->tables[1].factors) {
    multiply(&step->tables[1], tile, place, values);
  }
  inputs[0] = gf_lazy(values[0]);
  if (step->tables[0].factors) {
    const Factor *factors = find_factors(&step->tables[0], tile, place);
    UNROLL
    for (u32 i = 1; i < RADIX; i++) {
      inputs[i] = gf_mul_lazy(values[i], factors[i * TABLE_RUN]);
    }
  } else {
    UNROLL
    for (u32 i = 1; i < RADIX; i++) {
      inputs[i] = gf_lazy(values[i]);
    }
  }
  butterflies(step, false, values, inputs);
}

DEVICE void inverse_step(const Step *step, Tile tile, ThreadPlace place, Loose *values) {
  Lazy inputs[RADIX];
  UNROLL
  for (u32 i = 0; i < RADIX; i++) {
    inputs[i] = gf_lazy(values[i]);
  }
  butterflies(step, true, values, inputs);
  NO_UNROLL
  for (u32 i = 0; i < 2 && step->tables[i].factors; i++) {
    multiply(&step->tables[i], tile, place, values);
  }
  if (step->scales) {
    values[0] = gf_mul_loose(values[0], *find_factors(&step->tables[0], tile, place));
  }
}

/* A thread writes shared memory only where it has just read, so one barrier a step is enough. */
DEVICE void pass(const PrimePassArguments *arguments, bool inverse) {
  Tile tile = find_tile(arguments, block_index());
  ThreadPlace place = find_place(arguments, 0);
  Loose values[RADIX];
  load(arguments, tile, place, values);
  prefetch_ahead(arguments, place);
  NO_UNROLL
  for (u32 index = 0;; index++) {
    const Step *step = &arguments->steps[index];
    if (step->layers > 0 && inverse) {
      inverse_step(step, tile, place, values);
    } else if (step->layers > 0) {
      forward_step(step, tile, place, values);
    }
    if (index + 1 == arguments->step_count) {
      break;
    }
    ThreadPlace next = find_place(arguments, index + 1);
    UNROLL
    for (u32 i = 0; i < RADIX; i++) {
      *in_shared(step, place, i) = values[i];
    }
    block_barrier();
    place = next;
    UNROLL
    for (u32 i = 0; i < RADIX; i++) {
      values[i] = *in_shared(step + 1, place, i);
    }
  }
  store(arguments, tile, place, values);
}

DEVICE void forward(const PrimePassArguments *arguments) {
  pass(arguments, false);
}

DEVICE void inverse(const PrimePassArguments *arguments) {
  pass(arguments, true);
}

#include "templates/prime_ntt/helpers.cu"
