/* Sets up the passes of a prime field's transform on the device, and queues them. */
#include "base/numbers.h"
#include "runtime/ops/prime_ntt/tables.h"
#include "runtime/ops/prime_ntt/transform.h"

#include <stdlib.h>

enum {
  SECTOR_BYTES = 32,
  /* Each pass has its places, and two tables for each step. */
  MAX_ALLOCATIONS = 2 * MAX_PRIME_PASSES * (1 + 2 * MAX_STEPS)
};

/* A sweep, ready to launch. */
typedef struct Route {
  const Kernel *kernel;
  unsigned count;
  uint64_t tiles[MAX_PRIME_PASSES];
  PrimePassArguments passes[MAX_PRIME_PASSES];
} Route;

typedef struct PrimePasses {
  Route main;
  /* For encode, the inverse that comes first. For an ntt whose first pass cannot work in place, the
   * same transform in bit-reversed order, unless there is scratch. */
  Route other;
  const Kernel *reverse;
  uint64_t scratch_bytes;
  size_t allocation_count;
  void *allocations[MAX_ALLOCATIONS];
} PrimePasses;

typedef struct Builder {
  gft_plan *plan;
  PrimePasses *state;
  void *stream;
} Builder;

static Geometry geometry_of(const gft_plan *plan) {
  unsigned bytes = plan->request->field.bytes;
  return (Geometry){
      .tile_bits = (unsigned)settings_number(plan->variant, "tile", 0),
      .radix_bits = floor_log2(settings_number(plan->variant, "radix", 1)),
      .run_bits = floor_log2(settings_number(plan->variant, "run", bytes) / bytes),
      .sector_bits = floor_log2(SECTOR_BYTES / bytes),
      .table_bits = (unsigned)settings_number(plan->variant, "table", 0),
  };
}

/* Makes a copy on the device that lives as long as the plan, and frees the original. */
static gft_status hand_over(Builder *builder, void *original, uint64_t bytes, void **copy,
                            gft_error *error) {
  gft_status status = device_alloc(builder->plan->device, copy, bytes, error);
  if (status == GFT_OK) {
    builder->state->allocations[builder->state->allocation_count++] = *copy;
    status = gft_upload(builder->plan->context, *copy, original, bytes, builder->stream, error);
  }
  free(original);
  return status;
}

static gft_status queue_helper(const gft_plan *plan, const Kernel *kernel,
                               PrimeArrayArguments arguments, void *stream, gft_error *error) {
  return device_launch(plan->device, kernel, divide_up(arguments.count, kernel->entry.block),
                       &arguments, stream, error);
}

/* Shoup's factors have a second word, for the quotient. */
static gft_status build_table(Builder *builder, const PassSetting *setting, const TablePlan *table,
                              const void **factors, gft_error *error) {
  const gft_plan *plan = builder->plan;
  const Kernel *prepare = NULL;
  TRY(plan_kernel(plan, "prepare", &prepare, error));
  size_t stride = (size_t)setting->field->bytes << settings_is(plan->variant, "reduce", "shoup");
  PrimeArrayArguments arguments = {.count = tables_count_entries(table, setting)};
  uint8_t *entries = calloc(arguments.count, stride);
  if (entries == NULL) {
    return FAIL_MEMORY(error);
  }
  tables_fill(table, setting, entries, stride);
  TRY(hand_over(builder, entries, arguments.count * stride, &arguments.items, error));
  *factors = arguments.items;
  return queue_helper(plan, prepare, arguments, builder->stream, error);
}

static gft_status build_pass(Builder *builder, const PassSetting *setting,
                             PrimePassArguments *arguments, gft_error *error) {
  const PassPlan *plan = setting->plan;
  size_t count = (size_t)plan->step_count
                 << (setting->geometry.tile_bits - setting->geometry.radix_bits);
  ThreadPlace *places = calloc(count, sizeof *places);
  if (places == NULL) {
    return FAIL_MEMORY(error);
  }
  places_write(setting, arguments, places);
  void *copy = NULL;
  TRY(hand_over(builder, places, count * sizeof *places, &copy, error));
  arguments->places = copy;
  for (unsigned i = 0; i < plan->step_count; i++) {
    Step *step = &arguments->steps[i];
    TablePlan tables[2];
    for (unsigned k = tables_choose(tables, setting, &plan->steps[i], step); k-- > 0;) {
      TRY(build_table(builder, setting, &tables[k], &step->tables[k].factors, error));
    }
  }
  return GFT_OK;
}

static gft_status build_route(Builder *builder, Route *route, Sweep sweep, gft_error *error) {
  const gft_plan *plan = builder->plan;
  PassPlan passes[MAX_PRIME_PASSES];
  PassSetting setting = {&plan->request->field, &sweep, geometry_of(plan), passes};
  route->count = schedule_sweep(passes, &sweep, setting.geometry);
  for (unsigned i = 0; i < route->count; i++) {
    setting.plan = &passes[i];
    TRY(build_pass(builder, &setting, &route->passes[i], error));
    route->tiles[i] = UINT64_C(1) << count_bits(places_between_tiles(&setting));
    /* A pass that starts where the last one ended finds some of its data in L2. */
    route->passes[i].walk.flip = i % 2 == 0 ? 0 : (uint32_t)(route->tiles[i] - 1);
  }
  route->passes[0].source.position_mask = (uint32_t)low_mask(sweep.layers);
  route->passes[route->count - 1].finishes = true;
  return plan_kernel(plan, sweep.inverse ? "inverse" : "forward", &route->kernel, error);
}

static gft_status build(Builder *builder, gft_error *error) {
  const Request *request = builder->plan->request;
  const Transform *transform = request->detail;
  PrimePasses *state = builder->state;
  Sweep sweep = {
      .lanes = transform->lanes,
      .layers = transform->log_positions - transform->log_copies,
      .log_copies = transform->log_copies,
      .inverse = transform->inverse,
      .natural = !transform->reversed,
      .coset = prime_coset(request),
  };
  TRY(build_route(builder, &state->main, sweep, error));
  if (sweep.log_copies > 0) {
    Sweep inverse = {sweep.lanes, sweep.layers, .inverse = true, .natural = true, .coset = 1};
    return build_route(builder, &state->other, inverse, error);
  }
  if (!sweep.natural || state->main.count == 1) {
    return GFT_OK;
  }
  if (request->options.second_buffer) {
    state->scratch_bytes = request->options.size * request->field.bytes;
    return GFT_OK;
  }
  sweep.natural = false;
  TRY(build_route(builder, &state->other, sweep, error));
  return plan_kernel(builder->plan, "reverse", &state->reverse, error);
}

gft_status prime_passes_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(PrimePasses), error));
  Builder builder = {plan, plan->state, NULL};
  TRY(device_stream_create(plan->device, &builder.stream, error));
  gft_status status = build(&builder, error);
  gft_status waited =
      device_synchronize(plan->device, builder.stream, status == GFT_OK ? error : NULL);
  device_stream_free(plan->device, builder.stream);
  return status != GFT_OK ? status : waited;
}

void prime_passes_release(gft_plan *plan) {
  const PrimePasses *state = plan->state;
  for (size_t i = 0; i < state->allocation_count; i++) {
    device_free(plan->device, state->allocations[i]);
  }
}

uint64_t prime_passes_scratch_bytes(const gft_plan *plan, uint64_t size) {
  (void)size;
  return ((const PrimePasses *)plan->state)->scratch_bytes;
}

/* Queues the passes from `source`, through `middle`, to `target`. Where the source stands for
 * copies of itself and is the first of them, the tiles that overwrite it come after the others. */
static gft_status queue_route(const Call *call, const Route *route, void *target, void *middle,
                              void *source, gft_error *error) {
  const Transform *transform = call->request->detail;
  for (unsigned i = 0; i < route->count; i++) {
    PrimePassArguments arguments = route->passes[i];
    arguments.source.elements = i == 0 ? source : middle;
    arguments.target.elements = i + 1 == route->count ? target : middle;
    uint64_t tiles = route->tiles[i];
    if (arguments.source.position_mask != arguments.target.position_mask) {
      arguments.walk.first = (uint32_t)(tiles >> transform->log_copies);
      TRY(call_queue_kernel(call, route->kernel,
                            (tiles - arguments.walk.first) * arguments.walk.lane_chunks, &arguments,
                            error));
      tiles = arguments.walk.first;
      arguments.walk.first = 0;
    }
    TRY(call_queue_kernel(call, route->kernel, tiles * arguments.walk.lane_chunks, &arguments,
                          error));
  }
  return GFT_OK;
}

/* In place and with no scratch, natural order takes one more pass, which only reverses. */
static gft_status queue_with_reversal(const Call *call, void *data, gft_error *error) {
  const PrimePasses *state = call->plan->state;
  const Transform *transform = call->request->detail;
  PrimeArrayArguments arguments = {data, transform_output_count(transform), transform->lanes,
                                   transform->log_positions};
  if (transform->inverse) {
    TRY(queue_helper(call->plan, state->reverse, arguments, call->launch.stream, error));
    return queue_route(call, &state->other, data, data, data, error);
  }
  TRY(queue_route(call, &state->other, data, data, data, error));
  return queue_helper(call->plan, state->reverse, arguments, call->launch.stream, error);
}

gft_status prime_passes_queue(const Call *call, gft_error *error) {
  const PrimePasses *state = call->plan->state;
  const Transform *transform = call->request->detail;
  void *out = call_memory(call, 0);
  void *in = call_memory(call, 1);
  if (transform->log_copies > 0) {
    TRY(queue_route(call, &state->other, out, out, in, error));
    return queue_route(call, &state->main, out, out, out, error);
  }
  if (out == in && state->reverse != NULL) {
    return queue_with_reversal(call, out, error);
  }
  void *middle = out == in && state->scratch_bytes > 0 ? call->launch.scratch : out;
  return queue_route(call, &state->main, out, middle, in, error);
}
