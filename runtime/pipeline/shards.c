/* Every stripe is cut into narrow ones, which flow one after the other. Long shards in pinned
 * memory cross the link from where they lie. Threads gather any others into pinned memory, and
 * scatter the results from there. */
#include "runtime/pipeline/shards.h"

#include "base/numbers.h"
#include "runtime/ops/erasure/stripes.h"
#include "runtime/pipeline/copy.h"
#include "runtime/pipeline/pipeline.h"

#include <stdlib.h>

enum {
  /* Gathered segments are no wider, so that a pinned piece has parts for every thread. A narrower
   * one is not worth a transfer of its own, which would take less time than its call. */
  SEGMENT_BYTES = 1 << 17,
  /* Pinned shards are cut into this many narrow stripes if they can be, so that those overlap. */
  MIN_NARROW_STRIPES = 16
};

/* The shards that go up, or those that come down. A segment is one shard of a narrow stripe. */
typedef struct Traffic {
  const struct Transit *transit;
  const Shards *host;
  uint32_t *numbers; /* those of the shards that travel */
  uint32_t count;
  void **on_device; /* a decoder's list of addresses */
  uint64_t segments_done;
  uint8_t *piece; /* the pinned memory of the segments that come next */
} Traffic;

typedef struct Transit {
  gft_pipeline *pipeline;
  const gft_plan *plan;
  const Coding *coding;
  uint64_t cuts;  /* narrow stripes in each of the caller's */
  uint64_t width; /* their shards' length; the last is padded with whatever was there */
  Solution solution;
  Traffic up;
  Traffic down;
} Transit;

/* Where a segment lies among the caller's shards. */
typedef struct Segment {
  uint8_t *memory;
  uint64_t bytes;
} Segment;

static Segment find_segment(const Traffic *traffic, uint64_t index) {
  const Transit *transit = traffic->transit;
  uint64_t narrow = index / traffic->count;
  uint64_t offset = narrow % transit->cuts * transit->width;
  uint8_t *shard = shard_at(traffic->host, traffic->numbers[index % traffic->count]);
  return (Segment){shard + narrow / transit->cuts * traffic->host->stride + offset,
                   min_u64(transit->width, transit->coding->bytes - offset)};
}

static void copy_segments(const void *user, uint64_t first, uint64_t count) {
  const Traffic *traffic = user;
  bool goes_up = traffic == &traffic->transit->up;
  for (uint64_t i = first; i < first + count; i++) {
    Segment theirs = find_segment(traffic, traffic->segments_done + i);
    uint8_t *ours = traffic->piece + i * traffic->transit->width;
    memcpy(goes_up ? ours : theirs.memory, goes_up ? theirs.memory : ours, theirs.bytes);
  }
}

static void move_segments(Traffic *traffic, void *piece, uint64_t segments) {
  const Transit *transit = traffic->transit;
  traffic->piece = piece;
  parallel_copy_units(copy_segments, traffic, segments, transit->width,
                      transit->pipeline->up.copy_threads);
  traffic->segments_done += segments;
}

static gft_status gather(void *user, void *buffer, uint64_t capacity, uint64_t *count,
                         gft_error *error) {
  (void)error;
  Traffic *up = user;
  const Transit *transit = up->transit;
  uint64_t left = transit->coding->stripes * transit->cuts * up->count - up->segments_done;
  uint64_t segments = min_u64(left, capacity / transit->width);
  move_segments(up, buffer, segments);
  *count = segments * transit->width;
  return GFT_OK;
}

static gft_status scatter(void *user, const void *buffer, uint64_t count, gft_error *error) {
  (void)error;
  Traffic *down = user;
  move_segments(down, (void *)buffer, count / down->transit->width);
  return GFT_OK;
}

static gft_status transfer_segments(Traffic *traffic, uint8_t *on_device, uint64_t narrow_stripes,
                                    void *stream, gft_error *error) {
  const Transit *transit = traffic->transit;
  bool goes_up = traffic == &transit->up;
  for (uint64_t i = 0; i < narrow_stripes * traffic->count; i++) {
    Segment theirs = find_segment(traffic, traffic->segments_done++);
    uint8_t *ours = on_device + i * transit->width;
    TRY(device_copy(transit->pipeline->device, goes_up ? ours : theirs.memory,
                    goes_up ? theirs.memory : ours, theirs.bytes, stream, error));
  }
  return GFT_OK;
}

static gft_status upload_chunk(void *user, const Chunk *chunk, void *stream, gft_error *error) {
  return transfer_segments(&((Transit *)user)->up, chunk->inputs[0], chunk->units, stream, error);
}

static gft_status download_chunk(void *user, const Chunk *chunk, void *stream, gft_error *error) {
  return transfer_segments(&((Transit *)user)->down, chunk->out, chunk->units, stream, error);
}

/* A decoder's shards keep their numbers, though only some of them are there. */
static Shards find_on_device(const Traffic *traffic, void *memory) {
  Shards shards = shards_end_to_end(memory, traffic->count, traffic->transit->width);
  if (traffic->transit->coding->losses != NULL) {
    for (uint32_t i = 0; i < traffic->count; i++) {
      traffic->on_device[traffic->numbers[i]] = shard_at(&shards, i);
    }
    shards.list = traffic->on_device;
  }
  return shards;
}

static gft_status launch_chunk(void *user, const Chunk *chunk, gft_error *error) {
  const Transit *transit = user;
  Coding coding = {find_on_device(&transit->up, chunk->inputs[0]),
                   find_on_device(&transit->down, chunk->out), transit->width, chunk->units,
                   transit->coding->losses};
  gft_launch launch;
  TRY(pipeline_launch(transit->pipeline,
                      coder_scratch_bytes(transit->plan, coding.bytes * coding.stripes), &launch,
                      error));
  return coder_queue_solved(transit->plan, &coding, &transit->solution, &launch, error);
}

static void choose_shards(Transit *transit) {
  const Code *code = plan_code(transit->plan);
  const Losses *losses = transit->coding->losses;
  for (uint32_t shard = 0; shard < code->shards; shard++) {
    bool is_result = losses != NULL ? is_lost(losses, shard) : shard >= code->data;
    uint32_t number = losses == NULL && is_result ? shard - code->data : shard;
    Traffic *traffic = is_result ? &transit->down : &transit->up;
    if (shard_at(traffic->host, number) != NULL) {
      traffic->numbers[traffic->count++] = number;
    }
  }
}

static bool is_pinned(const Traffic *traffic) {
  const Coding *coding = traffic->transit->coding;
  uint64_t extent = (coding->stripes - 1) * traffic->host->stride + coding->bytes;
  for (uint32_t i = 0; i < traffic->count; i++) {
    const void *shard = shard_at(traffic->host, traffic->numbers[i]);
    if (!link_is_pinned(&traffic->transit->pipeline->up, shard, extent)) {
      return false;
    }
  }
  return true;
}

/* Sets the width and the cuts, and says whether the segments need no gathering. */
static bool cut_stripes(Transit *transit) {
  uint64_t bytes = transit->coding->bytes;
  uint64_t fitting =
      transit->pipeline->chunk_bytes / max_u64(transit->up.count, transit->down.count);
  bool is_direct = min_u64(bytes, fitting) >= SEGMENT_BYTES && is_pinned(&transit->up) &&
                   is_pinned(&transit->down);
  uint64_t wanted = is_direct ? bytes * transit->coding->stripes / MIN_NARROW_STRIPES : 0;
  uint64_t widest = min_u64(max_u64(fitting, 1), max_u64(wanted, SEGMENT_BYTES));
  transit->width = round_up(divide_up(bytes, divide_up(bytes, widest)), LEOPARD_BLOCK_BYTES);
  transit->cuts = divide_up(bytes, transit->width);
  return is_direct;
}

static gft_status flow(Transit *transit, gft_error *error) {
  choose_shards(transit);
  if (transit->coding->bytes == 0 || transit->down.count == 0) {
    return GFT_OK;
  }
  TRY(coder_solve(&transit->solution, transit->plan, transit->coding, error));
  bool is_direct = cut_stripes(transit);
  Stage stage = {.input_count = 1,
                 .unit_name = "stripe",
                 .unit_bytes = transit->up.count * transit->width,
                 .grain = transit->width,
                 .out_unit_bytes = transit->down.count * transit->width,
                 .launch = launch_chunk,
                 .upload = upload_chunk,
                 .download = download_chunk,
                 .user = transit};
  if (is_direct) {
    return pipeline_flow_pinned(transit->pipeline, &stage, transit->coding->stripes * transit->cuts,
                                error);
  }
  gft_source source = {.read = gather, .user = &transit->up};
  gft_sink sink = {.write = scatter, .user = &transit->down};
  return pipeline_flow(transit->pipeline, &stage, &sink, &source, error);
}

gft_status pipeline_code(gft_pipeline *pipeline, const gft_plan *plan, const Coding *coding,
                         gft_error *error) {
  TRY(pipeline_expect(pipeline, plan, error));
  size_t shards = plan_code(plan)->shards;
  uint32_t *numbers = calloc(2 * shards, sizeof *numbers);
  void **addresses = (void **)calloc(2 * shards, sizeof *addresses);
  gft_status status = numbers != NULL && addresses != NULL ? GFT_OK : FAIL_MEMORY(error);
  if (status == GFT_OK) {
    Transit transit = {.pipeline = pipeline, .plan = plan, .coding = coding};
    transit.up = (Traffic){&transit, &coding->from, numbers, .on_device = addresses};
    transit.down =
        (Traffic){&transit, &coding->to, numbers + shards, .on_device = addresses + shards};
    status = flow(&transit, error);
    free(transit.solution.factors);
  }
  free(numbers);
  free((void *)addresses);
  return status;
}

gft_status gft_pipeline_erasure(gft_pipeline *pipeline, const gft_plan *plan,
                                const gft_stripes *stripes, gft_error *error) {
  Coding coding;
  TRY(stripes_to_encode(&coding, plan, stripes, error));
  return pipeline_code(pipeline, plan, &coding, error);
}

gft_status gft_pipeline_reconstruct(gft_pipeline *pipeline, const gft_plan *plan,
                                    const gft_stripes *stripes, const uint32_t *lost,
                                    uint64_t lost_count, gft_error *error) {
  Coding coding;
  Losses losses;
  TRY(stripes_to_decode(&coding, &losses, plan, stripes, lost, lost_count, error));
  return pipeline_code(pipeline, plan, &coding, error);
}
