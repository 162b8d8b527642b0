#include "runtime/ops/commit/committer.h"

#include "base/numbers.h"
#include "templates/commit/arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t committer_leaf_count(const Request *request) {
  const Transform *transform = request->detail;
  return (uint64_t)1 << transform->log_positions;
}

uint64_t committer_leaf_bytes(const Request *request) {
  const Transform *transform = request->detail;
  return transform->lanes * request->field.bytes;
}

static const Stage *last_stage(const Committer *committer) {
  const Schedule *schedule = &committer->passes.schedule;
  return &schedule->stages[schedule->count - 1];
}

static bool has_chunk_tree(const Committer *committer) {
  return strstr(committer->hasher.suite->name, "blake3") != NULL &&
         committer->hasher.hashing.leaf_bytes > BLAKE3_CHUNK_BYTES;
}

/* A tile's rows must be distinct leaves and hold whole message blocks, and one chaining value must
 * be all the state that a leaf has. */
static bool can_hash_tiles(const gft_plan *plan) {
  const Committer *committer = plan->state;
  unsigned column_bits = last_stage(committer)->pass.column_bits;
  uint64_t rows = (uint64_t)1 << (committer->passes.schedule.tiling.tile_bits - column_bits);
  return column_bits >= LOG_BLOCK_ELEMENTS && rows <= committer_leaf_count(plan->request) &&
         !has_chunk_tree(committer);
}

/* The bulk copy engine takes a matrix in natural order, and numbers its rows in 31 bits. */
static bool suits_bulk_copies(const Pass *pass) {
  bool natural = pass->from.reversed_bits == 0 && pass->from.raised_bits == 0;
  return natural && pass->to.row_mask < INT32_MAX;
}

/* Finds the hashing form of the last pass's kernel. Not every unrolled pass has one that can serve,
 * but the general kernel serves them all. */
static gft_status find_joint(gft_plan *plan, gft_error *error) {
  Committer *committer = plan->state;
  const Kernel *last = committer->passes.kernels[committer->passes.schedule.count - 1];
  const Pass *pass = &last_stage(committer)->pass;
  char name[2 * ENTRY_NAME_CAPACITY];
  snprintf(name, sizeof name, "hashing_%s", last->entry.name);
  const Kernel *hashing = module_kernel(plan->module, name);
  TRY(plan_kernel(plan, "hashing_pass_any", &committer->joint, error));
  bool in_bulk =
      settings_is(plan->variant, "copy", "bulk") && pass->column_bits == LOG_BOX_ELEMENTS;
  if (hashing != NULL && hashing != committer->joint && (!in_bulk || suits_bulk_copies(pass))) {
    committer->joint = hashing;
    committer->in_bulk = in_bulk;
  }
  return GFT_OK;
}

/* Specialised warps take a while to get into step, so their blocks stay for all the bands. */
static gft_status prepare_joint(gft_plan *plan, bool specialised, gft_error *error) {
  Committer *committer = plan->state;
  TRY(find_joint(plan, error));
  uint64_t bands = last_stage(committer)->bands;
  committer->joint_blocks = specialised ? min_u64(bands, committer->joint->resident_blocks) : bands;
  committer->joint_levels = (uint32_t)min_u64(
      committer->hasher.leaf_levels, floor_log2(committer_leaf_count(plan->request) / bands));
  return GFT_OK;
}

/* A slice is whole bands, in the order of their tiles, and whole blocks of leaves. */
static gft_status prepare_slices(gft_plan *plan, gft_error *error) {
  Committer *committer = plan->state;
  const Stage *stage = last_stage(committer);
  uint64_t most =
      min_u64(stage->bands >> stage->pass.copy_bits,
              committer_leaf_count(plan->request) / committer->hasher.leaves->entry.block);
  committer->slices = (uint32_t)min_u64(settings_number(plan->variant, "slices", 1), most);
  if (committer->slices < 2) {
    return GFT_OK;
  }
  SideStream *side = calloc(1, sizeof *side);
  if (side == NULL) {
    return FAIL_MEMORY(error);
  }
  pthread_mutex_init(&side->lock, NULL);
  committer->side = side;
  TRY(device_stream_create(plan->device, &side->stream, error));
  return device_event_create(plan->device, &side->event, error);
}

/* Bulk copies need a last pass with a layer for each row bit of their tile. It gets those if that
 * makes it suit them, and leaves most SMs a band. */
static Tiling choose_tiling(const gft_plan *plan) {
  Tiling usual = tiling_from_variant(plan->variant);
  Tiling wanted = usual;
  wanted.last_layers = usual.tile_bits - LOG_BOX_ELEMENTS;
  Schedule schedule;
  if (!settings_is(plan->variant, "copy", "bulk") || has_chunk_tree(plan->state) ||
      schedule_make(&schedule, plan->request, wanted, NULL) != GFT_OK) {
    return usual;
  }
  const Stage *last = &schedule.stages[schedule.count - 1];
  bool suits = last->pass.column_bits == LOG_BOX_ELEMENTS && suits_bulk_copies(&last->pass);
  bool fills = 2 * last->bands > (uint64_t)device_info(plan->device)->model.sm_count;
  return suits && fills ? wanted : usual;
}

gft_status committer_prepare(gft_plan *plan, gft_error *error) {
  TRY(plan_allocate_state(plan, sizeof(Committer), error));
  Committer *committer = plan->state;
  TRY(hasher_prepare(&committer->hasher, plan, committer_leaf_bytes(plan->request), error));
  TRY(passes_set_up(&committer->passes, plan, choose_tiling(plan), error));
  bool specialised = settings_is(plan->variant, "strategy", "specialised");
  if (specialised || settings_is(plan->variant, "strategy", "fused")) {
    return can_hash_tiles(plan) ? prepare_joint(plan, specialised, error) : GFT_OK;
  }
  return prepare_slices(plan, error);
}

void committer_release(gft_plan *plan) {
  const Committer *committer = plan->state;
  if (committer == NULL) {
    return;
  }
  SideStream *side = committer->side;
  if (side != NULL) {
    device_event_free(plan->device, side->event);
    device_stream_free(plan->device, side->stream);
    pthread_mutex_destroy(&side->lock);
    free(side);
  }
  passes_release(plan);
}

/* Makes later work on `waiter` follow the work now on `stream`. A wait takes the event as it
 * stands, so the event is free again at once. */
static gft_status follow(const gft_plan *plan, void *waiter, void *stream, gft_error *error) {
  const Committer *committer = plan->state;
  TRY(device_event_record(plan->device, committer->side->event, stream, error));
  return device_stream_wait(plan->device, waiter, committer->side->event, error);
}

static gft_status launch_slices(const gft_plan *plan, const CommitArguments *last, void *stream,
                                gft_error *error) {
  const Committer *committer = plan->state;
  void *side = committer->side->stream;
  uint32_t tiles = last->pass.end_tile / committer->slices;
  uint64_t leaves = last->tree.leaf_count / committer->slices;
  Pass slice = last->pass;
  for (uint32_t i = 0; i < committer->slices; i++) {
    slice.first_tile = i * tiles;
    slice.end_tile = slice.first_tile + tiles;
    TRY(passes_launch(plan, committer->passes.schedule.count - 1, &slice, stream, error));
    TRY(follow(plan, side, stream, error));
    TRY(hasher_hash_leaves(&committer->hasher, &last->tree, slice.to.base, i * leaves, leaves, side,
                           error));
  }
  return GFT_OK;
}

/* The caller's stream waits for the side stream even after a failure, so that the caller can tell
 * when its memory is no longer in use. */
static gft_status launch_on_two_streams(const gft_plan *plan, const CommitArguments *last,
                                        void *stream, gft_error *error) {
  SideStream *side = ((const Committer *)plan->state)->side;
  pthread_mutex_lock(&side->lock);
  gft_status launched = launch_slices(plan, last, stream, error);
  gft_status joined = follow(plan, stream, side->stream, launched == GFT_OK ? error : NULL);
  pthread_mutex_unlock(&side->lock);
  return launched != GFT_OK ? launched : joined;
}

/* Capturing a graph would draw the side stream into the capture, where other launches could not
 * use it, so a capture gets one stream. */
static gft_status launch_last_pass_and_leaves(const gft_plan *plan, const CommitArguments *last,
                                              void *stream, gft_error *error) {
  const Committer *committer = plan->state;
  if (committer->side != NULL && !device_stream_capturing(plan->device, stream)) {
    return launch_on_two_streams(plan, last, stream, error);
  }
  TRY(passes_launch(plan, committer->passes.schedule.count - 1, &last->pass, stream, error));
  return hasher_hash_leaves(&committer->hasher, &last->tree, last->pass.to.base, 0,
                            last->tree.leaf_count, stream, error);
}

static gft_status map_array(const gft_plan *plan, MatrixMap *map, const Layout *layout,
                            gft_error *error) {
  Matrix matrix = {layout->base, layout->row_mask + 1, committer_leaf_bytes(plan->request)};
  return device_map_matrix(plan->device, map, matrix, error);
}

static gft_status launch_joint(const gft_plan *plan, CommitArguments *last, void *stream,
                               gft_error *error) {
  const Committer *committer = plan->state;
  last->bands = (uint32_t)last_stage(committer)->bands;
  last->levels = committer->joint_levels;
  if (committer->in_bulk) {
    TRY(map_array(plan, &last->from, &last->pass.from, error));
    TRY(map_array(plan, &last->to, &last->pass.to, error));
  }
  return device_launch(plan->device, committer->joint, committer->joint_blocks, last, stream,
                       error);
}

gft_status committer_launch(const gft_plan *plan, const Arrays *arrays, void *nodes, void *stream,
                            gft_error *error) {
  const Committer *committer = plan->state;
  const Hasher *hasher = &committer->hasher;
  unsigned early_passes = committer->passes.schedule.count - 1;
  for (unsigned i = 0; i < early_passes; i++) {
    Pass pass = passes_arguments(&committer->passes, i, arrays);
    TRY(passes_launch(plan, i, &pass, stream, error));
  }
  CommitArguments last = {.pass = passes_arguments(&committer->passes, early_passes, arrays),
                          .tree = {nodes, committer_leaf_count(plan->request), hasher->hashing}};
  if (committer->joint != NULL) {
    TRY(launch_joint(plan, &last, stream, error));
    return hasher_hash_nodes(hasher, &last.tree, last.levels, stream, error);
  }
  TRY(launch_last_pass_and_leaves(plan, &last, stream, error));
  uint32_t level = hasher_leaf_level(hasher, last.tree.leaf_count);
  return hasher_hash_nodes(hasher, &last.tree, level, stream, error);
}
