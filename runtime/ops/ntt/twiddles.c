#include "runtime/ops/ntt/twiddles.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

/* Block j of layer i has as its twiddle the sum of terms[i][k] over the set bits k of j. */
typedef uint64_t Terms[MAX_TERMS][MAX_TERMS][2];

/* Walks the tables twice: without memory to measure them, then with it to fill them. */
typedef struct Builder {
  const gft_plan *plan;
  const Kernel *kernel;
  void *stream;
  unsigned part_bytes;
  uint8_t *memory;
  uint64_t parts;
  Terms terms;
} Builder;

/* Runs W_(n+1)(z) = W_n(z) (W_n(z) + W_n(b_n)) over all the later basis elements at once. */
static void compute_terms(Terms terms, const Transform *transform, const Field *field) {
  unsigned dimension = transform->log_domain;
  Element values[TRANSFORM_MAX_DEGREE];
  memcpy(values, transform->basis, sizeof values);
  for (unsigned n = 0; n < dimension; n++) {
    unsigned layer = dimension - 1 - n;
    bool used = layer >= transform->skip && layer < transform->log_positions;
    Element scale = used ? field_inverse(field, values[n]) : values[n];
    for (unsigned k = 0; k < layer; k++) {
      Element *value = &values[n + 1 + k];
      if (used) {
        Element term = field_mul(field, *value, scale);
        memcpy(terms[layer][k], term.words, sizeof terms[layer][k]);
      }
      *value = field_mul(field, *value, field_add(field, *value, values[n]));
    }
  }
}

/* Whether every twiddle of the layer is below 2^SHORT_BITS, as sums of such terms are. */
static bool is_short(const Builder *builder, unsigned layer) {
  bool fits = true;
  for (unsigned k = 0; k < layer; k++) {
    const uint64_t *term = builder->terms[layer][k];
    fits = fits && term[1] == 0 && term[0] >> SHORT_BITS == 0;
  }
  return fits;
}

/* Gives the number of the first of some fresh parts. */
static uint64_t reserve(Builder *builder, uint64_t count) {
  builder->parts += count;
  return builder->parts - count;
}

static void *address(const Builder *builder, uint64_t part) {
  return builder->memory != NULL ? builder->memory + part * builder->part_bytes : NULL;
}

/* A stage whose tables are being made, the parts where they start, and the layer reached. */
typedef struct Place {
  Stage *stage;
  const Tiling *tiling;
  uint64_t band_parts;
  uint64_t warp_parts;
  uint64_t bit_parts;
  uint64_t table;
  Window *window;
  unsigned bit; /* of the window */
} Place;

/* Fills parts with sums of the layer's terms from `first_term` on. */
static gft_status tabulate(const Builder *builder, const Place *place, uint64_t part,
                           unsigned first_term, Tabulation tabulation, gft_error *error) {
  if (builder->memory == NULL) {
    return GFT_OK;
  }
  const Layer *layer = &place->window->layers[place->bit];
  tabulation.table = address(builder, part);
  tabulation.kind = layer->kind;
  memcpy(tabulation.terms, builder->terms[place->stage->first_layer + layer->number][first_term],
         (MAX_TERMS - first_term) * sizeof tabulation.terms[0]);
  uint64_t blocks = divide_up(tabulation.count, builder->kernel->entry.block);
  return device_launch(builder->plan->device, builder->kernel, blocks, &tabulation, builder->stream,
                       error);
}

static gft_status build_stored_layer(Builder *builder, const Place *place, gft_error *error) {
  unsigned higher_bits = place->tiling->tile_bits - 1 - (place->window->low_bit + place->bit);
  Tabulation whole = {.count = place->stage->bands << higher_bits, .stride = 1};
  uint64_t part = reserve(builder, whole.count);
  place->window->layers[place->bit].first_part = (uint32_t)(part - place->table);
  return tabulate(builder, place, part, 0, whole, error);
}

/* From the lowest, a block's number has the bits of the window, lane, warp and band. */
static gft_status build_computed_layer(Builder *builder, const Place *place, gft_error *error) {
  Pass *pass = &place->stage->pass;
  Layer *layer = &place->window->layers[place->bit];
  unsigned low_bit = place->window->low_bit;
  unsigned thread_bits = place->tiling->tile_bits - place->tiling->window_bits;
  unsigned higher_bits = place->tiling->window_bits - 1 - place->bit;
  unsigned lane_bits = low_bit < WARP_BITS ? WARP_BITS - low_bit : 0;

  uint64_t first_bit_part =
      place->bit_parts + place->window->first_bit_part + higher_bits * (higher_bits - 1) / 2;
  for (unsigned i = 0; i < higher_bits; i++) {
    TRY(tabulate(builder, place, first_bit_part + i, i, (Tabulation){.first = 1, .count = 1},
                 error));
  }
  if (lane_bits > 0) {
    Tabulation lanes = {.count = 1U << lane_bits, .stride = 1};
    layer->first_part = pass->lane_part_count;
    pass->lane_part_count += 1U << lane_bits;
    TRY(tabulate(builder, place, reserve(builder, lanes.count), higher_bits, lanes, error));
  }
  Tabulation warps = {.count = 1U << (thread_bits - WARP_BITS),
                      .stride = pass->layer_count,
                      .idle_bits = low_bit + lane_bits - WARP_BITS};
  TRY(tabulate(builder, place, place->warp_parts + layer->number, higher_bits + lane_bits, warps,
               error));
  Tabulation bands = {.count = place->stage->bands, .stride = pass->layer_count};
  return tabulate(builder, place, place->band_parts + layer->number,
                  higher_bits + thread_bits - low_bit, bands, error);
}

static gft_status build_layer(Builder *builder, const Place *place, gft_error *error) {
  const Stage *stage = place->stage;
  Layer *layer = &place->window->layers[place->bit];
  layer->number = stage->first_layer_bit - (place->window->low_bit + place->bit);
  if (stage->stored_twiddles) {
    return build_stored_layer(builder, place, error);
  }
  const Transform *transform = builder->plan->request->detail;
  unsigned number = stage->first_layer + layer->number;
  bool among_last = number + SHORT_LAYERS >= transform->log_positions && place->bit < SHORT_LAYERS;
  if (place->tiling->short_twiddles && among_last && is_short(builder, number)) {
    layer->kind = LAYER_SHORT;
  }
  return build_computed_layer(builder, place, error);
}

static gft_status build_stage(Builder *builder, const Tiling *tiling, Stage *stage,
                              gft_error *error) {
  Pass *pass = &stage->pass;
  unsigned size = tiling->window_bits;
  Place place = {.stage = stage, .tiling = tiling};
  place.band_parts = reserve(builder, stage->bands * pass->layer_count);
  place.warp_parts = reserve(builder, pass->layer_count << (tiling->tile_bits - size - WARP_BITS));
  place.bit_parts = reserve(builder, MAX_BIT_PARTS);
  place.table = reserve(builder, 0);
  pass->band_parts = address(builder, place.band_parts);
  pass->warp_parts = address(builder, place.warp_parts);
  pass->table = address(builder, place.table);
  pass->lane_part_count = 0;

  unsigned next_bit_part = 0;
  for (place.window = pass->windows; place.window < pass->windows + pass->window_count;
       place.window++) {
    place.window->first_bit_part = next_bit_part;
    for (place.bit = 0; place.bit < size; place.bit++) {
      if (place.window->layers[place.bit].kind != LAYER_NONE) {
        TRY(build_layer(builder, &place, error));
        next_bit_part = place.window->first_bit_part + size * (size - 1) / 2;
      }
    }
  }
  if (builder->memory == NULL) {
    return GFT_OK;
  }
  /* These travel as arguments, where every thread reads them without a load. */
  return gft_download(builder->plan->context, pass->bit_parts, address(builder, place.bit_parts),
                      (uint64_t)MAX_BIT_PARTS * builder->part_bytes, builder->stream, error);
}

static gft_status build_stages(Builder *builder, Schedule *schedule, gft_error *error) {
  builder->parts = 0;
  for (unsigned i = 0; i < schedule->count; i++) {
    TRY(build_stage(builder, &schedule->tiling, &schedule->stages[i], error));
  }
  return GFT_OK;
}

static gft_status build(Builder *builder, Schedule *schedule, void **memory, gft_error *error) {
  const Request *request = builder->plan->request;
  Device *device = builder->plan->device;
  unsigned part_words = request->field.words == 1 ? NARROW_PART_WORDS : WIDE_PART_WORDS;
  builder->part_bytes = part_words * (unsigned)sizeof(uint64_t);
  compute_terms(builder->terms, request->detail, &request->field);
  TRY(plan_kernel(builder->plan, "tabulate", &builder->kernel, error));
  TRY(build_stages(builder, schedule, error));
  TRY(device_alloc(device, memory, builder->parts * builder->part_bytes, error));
  builder->memory = *memory;
  TRY(device_stream_create(device, &builder->stream, error));
  gft_status status = build_stages(builder, schedule, error);
  device_stream_free(device, builder->stream);
  return status;
}

gft_status twiddles_make(Schedule *schedule, const gft_plan *plan, void **memory, uint64_t *bytes,
                         gft_error *error) {
  Builder *builder = calloc(1, sizeof *builder);
  if (builder == NULL) {
    return FAIL_MEMORY(error);
  }
  builder->plan = plan;
  gft_status status = build(builder, schedule, memory, error);
  *bytes = builder->parts * builder->part_bytes;
  free(builder);
  return status;
}
