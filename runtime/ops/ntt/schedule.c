#include "runtime/ops/ntt/schedule.h"

#include "base/numbers.h"
#include "runtime/ops/ntt/prefetch.h"
#include "runtime/ops/ntt/windows.h"

enum {
  MAX_COPY_BITS = 3,
  /* A table of whole twiddles is small up to this layer, whatever the data's size. */
  SMALL_TABLE_LAYERS = 9,
  /* Later ones stay within a few percent of the data if this many columns share each twiddle. */
  LEAST_STORED_COLUMNS = 512,
  /* A tile is narrowed until only one column in this many is past the edge. */
  TOLERATED_WASTE = 16
};

Tiling tiling_from_variant(const char *variant) {
  return (Tiling){
      .tile_bits = floor_log2(settings_number(variant, "tile", 1)),
      .window_bits = (unsigned)settings_number(variant, "layers", 0),
      .width_bits = floor_log2(settings_number(variant, "width", 1)),
      .prefetch_bytes = 1024 * (unsigned)settings_number(variant, "prefetch", 0),
      .async_loads = settings_is(variant, "load", "async"),
      .extra_pass = settings_is(variant, "passes", "more"),
      .early = settings_is(variant, "split", "early"),
      .blocked = settings_is(variant, "layout", "blocked"),
      .stored_twiddles = settings_is(variant, "twiddles", "stored"),
      .short_twiddles = settings_is(variant, "short", "yes"),
      .twiddle_tables =
          settings_is(variant, "fixed", "mixed") || settings_is(variant, "fixed", "table"),
  };
}

static unsigned smaller(unsigned a, unsigned b) {
  return a < b ? a : b;
}

/* Sets the number of stages and the layers of each, in the forward order. */
static void share_layers(Schedule *schedule, const Transform *transform) {
  const Tiling *tiling = &schedule->tiling;
  unsigned layers = transform->log_positions - transform->skip;
  unsigned room = tiling->tile_bits - tiling->width_bits;
  unsigned last_room =
      tiling->tile_bits - smaller(tiling->width_bits, ceiling_log2(transform->lanes));
  unsigned count = 1 + (unsigned)divide_up(layers - smaller(layers, last_room), room);
  count += tiling->extra_pass && count < layers;
  for (unsigned i = count; i-- > 0;) {
    unsigned own_room = i + 1 == count ? last_room : room;
    unsigned share = (layers + (tiling->early ? 0 : i)) / (i + 1);
    if (i + 1 == count && tiling->last_layers != 0) {
      share = smaller(tiling->last_layers, layers - i);
    }
    /* The passes before it must have room for the rest. */
    share = (unsigned)max_u64(smaller(share, own_room), layers - smaller(layers, i * room));
    layers -= share;
    schedule->stages[i].first_layer = transform->skip + layers;
    schedule->stages[i].pass.layer_count = share;
  }
  schedule->count = count;
}

/* The widest tile of at most `bits` bits that wastes little at the matrix's edge. */
static unsigned fitting_column_bits(const Tiling *tiling, uint64_t columns, unsigned bits) {
  bits = smaller(smaller(bits, tiling->tile_bits - tiling->window_bits), ceiling_log2(columns));
  while (bits > tiling->width_bits &&
         round_up(columns, (uint64_t)1 << bits) - columns > columns / TOLERATED_WASTE) {
    bits--;
  }
  return bits;
}

/* A tile's rows are the pass's own bits of the position, with higher ones to fill a narrow tile and
 * lower ones to fill a window. If even those are too few, the rows repeat. */
static void shape_tiles(Stage *stage, const Transform *transform, const Tiling *tiling) {
  unsigned own = stage->pass.layer_count;
  unsigned later = transform->log_positions - stage->first_layer - own;
  unsigned fitting =
      fitting_column_bits(tiling, transform->lanes << later, tiling->tile_bits - own);
  unsigned higher = smaller(tiling->tile_bits - fitting - own, stage->first_layer);
  unsigned lower = smaller(later, tiling->window_bits - smaller(tiling->window_bits, higher + own));
  unsigned row_bits = (unsigned)max_u64(higher + own + lower, tiling->window_bits);

  Pass *pass = &stage->pass;
  pass->columns = transform->lanes << (later - lower);
  pass->column_bits = tiling->tile_bits - row_bits;
  pass->to.row_mask = ((uint64_t)1 << (stage->first_layer + own + lower)) - 1;
  pass->from.row_mask = pass->to.row_mask;
  stage->first_layer_bit = pass->column_bits + lower + own - 1;
  stage->bands = (uint64_t)1 << (stage->first_layer - higher);
  bool affordable =
      pass->columns >= LEAST_STORED_COLUMNS || stage->first_layer + own <= SMALL_TABLE_LAYERS;
  stage->stored_twiddles = tiling->stored_twiddles && later > 0 && affordable;
  stage->from = ARRAY_OUTPUT;
  stage->to = ARRAY_OUTPUT;
}

/* Counts the tiles of a shaped stage. */
static gft_status count_tiles(Stage *stage, gft_error *error) {
  Pass *pass = &stage->pass;
  uint64_t column_tiles = divide_up(pass->columns, (uint64_t)1 << pass->column_bits);
  if (column_tiles * stage->bands > INT32_MAX) {
    return FAIL(error, GFT_ERROR_MEMORY, "a transform of this size fits in no device's memory");
  }
  pass->column_tiles = (uint32_t)column_tiles;
  /* With this precision, a product and a shift divide any tile number below 2^31 exactly. */
  pass->reciprocal_bits = 31 + ceiling_log2(column_tiles);
  pass->reciprocal = (uint32_t)divide_up((uint64_t)1 << pass->reciprocal_bits, column_tiles);
  pass->end_tile = (uint32_t)(column_tiles * stage->bands);
  return GFT_OK;
}

/* Has the first pass read the message in place of its reversed and repeated copies. */
static void read_message(Stage *stage, const Transform *transform) {
  Pass *pass = &stage->pass;
  pass->from.row_mask >>= transform->log_copies;
  if (transform->log_copies > 0) {
    pass->copy_bits = smaller(floor_log2(stage->bands), MAX_COPY_BITS);
  }
  if (transform->reversed) {
    pass->from.reversed_bits =
        floor_log2(transform_output_count(transform)) - transform->log_copies;
  }
}

/* Between the first two passes, puts each tile of the second in one piece of the scratch. Nothing
 * changes where they are in one piece already, or where the lanes have no bits to swap. */
static void block_layout(Schedule *schedule, const Transform *transform, unsigned element_bytes) {
  const Pass *second = &schedule->stages[1].pass;
  if (schedule->count < 2 || !is_power_of_two(transform->lanes) || second->column_tiles == 1) {
    return;
  }
  Stage *writer = &schedule->stages[transform->inverse ? 1 : 0];
  Stage *reader = &schedule->stages[transform->inverse ? 0 : 1];
  unsigned row_bits = smaller(schedule->tiling.tile_bits - second->column_bits,
                              floor_log2(second->to.row_mask + 1));
  Layout *layouts[] = {&writer->pass.to, &reader->pass.from};
  for (size_t i = 0; i < COUNT_OF(layouts); i++) {
    layouts[i]->kept_bits = second->column_bits;
    layouts[i]->lowered_bits = row_bits;
    layouts[i]->raised_bits = floor_log2(second->column_tiles);
  }
  writer->to = ARRAY_SCRATCH;
  reader->from = ARRAY_SCRATCH;
  schedule->scratch_bytes = transform_output_count(transform) * element_bytes;
}

static void reverse_stages(Schedule *schedule) {
  for (unsigned i = 0; i < schedule->count / 2; i++) {
    Stage stage = schedule->stages[i];
    schedule->stages[i] = schedule->stages[schedule->count - 1 - i];
    schedule->stages[schedule->count - 1 - i] = stage;
  }
}

/* The transposed encoder's output has no room for the whole transform, so its passes work in the
 * scratch, and the last writes only what is kept. */
static void cut_output(Schedule *schedule, const Transform *transform, unsigned element_bytes) {
  for (unsigned i = 1; i < schedule->count; i++) {
    schedule->stages[i - 1].to = ARRAY_SCRATCH;
    schedule->stages[i].from = ARRAY_SCRATCH;
    schedule->scratch_bytes = transform_output_count(transform) * element_bytes;
  }
  schedule->stages[schedule->count - 1].pass.to.cut_bits = transform->cut_bits;
}

gft_status schedule_make(Schedule *schedule, const Request *request, Tiling tiling,
                         gft_error *error) {
  const Transform *transform = request->detail;
  *schedule = (Schedule){.tiling = tiling};
  share_layers(schedule, transform);
  for (unsigned i = 0; i < schedule->count; i++) {
    shape_tiles(&schedule->stages[i], transform, &tiling);
    TRY(count_tiles(&schedule->stages[i], error));
  }
  read_message(&schedule->stages[0], transform);
  if (tiling.blocked && request->options.second_buffer) {
    block_layout(schedule, transform, request->field.bytes);
  }
  for (unsigned i = 0; i < schedule->count; i++) {
    Stage *stage = &schedule->stages[i];
    windows_lay_out(stage, &tiling, transform->inverse, request->field.bytes);
    stage->pass.prefetch = prefetch_plan(&stage->pass, &tiling, request->field.bytes);
  }
  if (transform->inverse) {
    reverse_stages(schedule);
  }
  if (transform->cut_bits > 0) {
    cut_output(schedule, transform, request->field.bytes);
  }
  schedule->stages[0].from = ARRAY_INPUT;
  schedule->stages[0].pass.is_first = true;
  schedule->stages[schedule->count - 1].pass.is_last = true;
  return GFT_OK;
}
