/* Passing chunks from the upload stream to the compute stream to the download stream. The streams
 * wait for each other on the device; the host waits only when it needs a pinned piece back. */
#include "base/numbers.h"
#include "runtime/pipeline/pipeline.h"

#include <inttypes.h>

enum {
  ALIGNMENT = 256,
  /* Short data of a known length is still cut into this many chunks, so that they overlap. */
  MIN_CHUNKS = 8,
  /* The calls for a smaller chunk would take longer than its transfer. */
  MIN_CHUNK_BYTES = 1 << 20
};

/* The count of units where every input is a stream. */
#define UNKNOWN_UNITS UINT64_MAX

typedef struct Flow {
  gft_pipeline *pipeline;
  const Stage *stage;
  uint64_t chunk_units;
  Reader readers[PIPELINE_MAX_INPUTS];
  Writer writer;
} Flow;

static gft_status refuse_unequal(size_t shorter, uint64_t bytes, size_t longer, gft_error *error) {
  return FAIL(error, GFT_ERROR_ARGUMENT,
              "inputs[%zu] ends after %" PRIu64 " bytes, but inputs[%zu] goes on: they must be of "
              "equal length",
              shorter, bytes, longer);
}

/* Refuses an input whose length differs from that of another, or is not whole units. */
static gft_status check_length(const Stage *stage, size_t index, uint64_t bytes, size_t other,
                               uint64_t other_bytes, gft_error *error) {
  if (bytes % stage->unit_bytes != 0) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "inputs[%zu] ends in a partial %s: its %" PRIu64
                " bytes are not a multiple of %" PRIu64,
                index, stage->unit_name, bytes, stage->unit_bytes);
  }
  if (bytes < other_bytes) {
    return refuse_unequal(index, bytes, other, error);
  }
  return bytes > other_bytes ? refuse_unequal(other, other_bytes, index, error) : GFT_OK;
}

/* Checks the inputs that are memory before anything is written, and counts their units. */
static gft_status check_sources(const Stage *stage, const gft_source *inputs, uint64_t *units,
                                gft_error *error) {
  *units = UNKNOWN_UNITS;
  size_t first = 0;
  for (size_t i = 0; i < stage->input_count; i++) {
    TRY(pipeline_check_source(&inputs[i], error));
    if (inputs[i].read == NULL) {
      first = *units == UNKNOWN_UNITS ? i : first;
      TRY(check_length(stage, i, inputs[i].bytes, first, inputs[first].bytes, error));
      *units = inputs[i].bytes / stage->unit_bytes;
    }
  }
  return GFT_OK;
}

/* A chunk's output is written while later chunks are still to be read. So it may take the place of
 * its own input, but must not reach any other part of one. */
static gft_status check_overlap(const Stage *stage, const gft_sink *out, const gft_source *inputs,
                                gft_error *error) {
  for (size_t i = 0; i < stage->input_count && out->write == NULL; i++) {
    const gft_source *input = &inputs[i];
    bool in_place = out->memory == input->memory && stage->out_unit_bytes == stage->unit_bytes;
    uint64_t written = input->bytes / stage->unit_bytes * stage->out_unit_bytes;
    if (input->read == NULL && !in_place &&
        ranges_overlap(out->memory, written, input->memory, input->bytes)) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "the output overlaps inputs[%zu]: give it memory of its own, unless it is "
                  "exactly that input and as long",
                  i);
    }
  }
  return GFT_OK;
}

static uint64_t choose_chunk_units(const gft_pipeline *pipeline, const Stage *stage,
                                   uint64_t units) {
  uint64_t unit_bytes = max_u64(stage->input_count * stage->unit_bytes, stage->out_unit_bytes);
  uint64_t wanted = max_u64(divide_up(units, MIN_CHUNKS), MIN_CHUNK_BYTES / unit_bytes);
  uint64_t chunk_units = min_u64(wanted, pipeline->chunk_bytes / unit_bytes);
  /* Whole runs of units keep the next chunk's host address as aligned as the first's. */
  if (chunk_units > ALIGNMENT) {
    chunk_units -= chunk_units % ALIGNMENT;
  }
  uint64_t grain_units = divide_up(stage->grain, stage->unit_bytes);
  return round_up(max_u64(min_u64(chunk_units, units), 1), grain_units);
}

static uint64_t output_bytes(const Stage *stage, uint64_t units) {
  return units * stage->out_unit_bytes + stage->out_chunk_bytes;
}

/* A slot grows on its first chunk of a run, before any of that run's work uses it. */
static gft_status lay_out(const Flow *flow, Slot *slot, Chunk *chunk, gft_error *error) {
  const Stage *stage = flow->stage;
  uint64_t stride = round_up(flow->chunk_units * stage->unit_bytes, ALIGNMENT);
  uint64_t bytes = stage->input_count * stride + output_bytes(stage, flow->chunk_units);
  TRY(reserve_grow(&slot->reserve, flow->pipeline->device, bytes, error));
  uint8_t *memory = slot->reserve.memory;
  for (size_t i = 0; i < stage->input_count; i++) {
    chunk->inputs[i] = memory + i * stride;
  }
  chunk->out = memory + stage->input_count * stride;
  return GFT_OK;
}

static gft_status upload(Flow *flow, Slot *slot, Chunk *chunk, gft_error *error) {
  const Stage *stage = flow->stage;
  Link *link = &flow->pipeline->up;
  TRY(device_stream_wait(link->device, link->stream, slot->computed, error));
  for (size_t i = 0; i < stage->input_count; i++) {
    Reader *reader = &flow->readers[i];
    uint64_t bytes = 0;
    TRY(link_upload(link, reader, chunk->inputs[i], flow->chunk_units * stage->unit_bytes,
                    stage->grain, &bytes, error));
    TRY(check_length(stage, i, reader->offset, 0, flow->readers[0].offset, error));
    chunk->units = bytes / stage->unit_bytes;
  }
  return device_event_record(link->device, slot->uploaded, link->stream, error);
}

static gft_status compute(const Flow *flow, Slot *slot, const Chunk *chunk, gft_error *error) {
  Device *device = flow->pipeline->device;
  void *stream = flow->pipeline->compute_stream;
  TRY(device_stream_wait(device, stream, slot->uploaded, error));
  TRY(device_stream_wait(device, stream, slot->downloaded, error));
  TRY(flow->stage->launch(flow->stage->user, chunk, error));
  return device_event_record(device, slot->computed, stream, error);
}

static gft_status download(Flow *flow, Slot *slot, const Chunk *chunk, gft_error *error) {
  Link *link = &flow->pipeline->down;
  TRY(device_stream_wait(link->device, link->stream, slot->computed, error));
  TRY(link_download(link, &flow->writer, chunk->out, output_bytes(flow->stage, chunk->units),
                    flow->stage->grain, error));
  return device_event_record(link->device, slot->downloaded, link->stream, error);
}

/* Whether every input is known to be used up, which saves laying out a slot for nothing. */
static bool exhausted(const Flow *flow) {
  for (size_t i = 0; i < flow->stage->input_count; i++) {
    const Reader *reader = &flow->readers[i];
    if (reader->source.read != NULL ? !reader->ended : reader->offset < reader->source.bytes) {
      return false;
    }
  }
  return true;
}

static gft_status pass_chunks(Flow *flow, gft_error *error) {
  for (uint64_t index = 0; !exhausted(flow); index++) {
    Slot *slot = &flow->pipeline->slots[index % PIPELINE_SLOTS];
    Chunk chunk = {0};
    TRY(lay_out(flow, slot, &chunk, error));
    TRY(upload(flow, slot, &chunk, error));
    if (chunk.units > 0) {
      TRY(compute(flow, slot, &chunk, error));
      TRY(download(flow, slot, &chunk, error));
    }
  }
  return link_flush(&flow->pipeline->down, &flow->writer, error);
}

static gft_status pass_pinned_chunks(const Flow *flow, uint64_t units, gft_error *error) {
  gft_pipeline *pipeline = flow->pipeline;
  const Stage *stage = flow->stage;
  for (uint64_t index = 0; index * flow->chunk_units < units; index++) {
    Slot *slot = &pipeline->slots[index % PIPELINE_SLOTS];
    Chunk chunk = {.units = min_u64(flow->chunk_units, units - index * flow->chunk_units)};
    TRY(lay_out(flow, slot, &chunk, error));
    TRY(device_stream_wait(pipeline->device, pipeline->up.stream, slot->computed, error));
    TRY(stage->upload(stage->user, &chunk, pipeline->up.stream, error));
    TRY(device_event_record(pipeline->device, slot->uploaded, pipeline->up.stream, error));
    TRY(compute(flow, slot, &chunk, error));
    TRY(device_stream_wait(pipeline->device, pipeline->down.stream, slot->computed, error));
    TRY(stage->download(stage->user, &chunk, pipeline->down.stream, error));
    TRY(device_event_record(pipeline->device, slot->downloaded, pipeline->down.stream, error));
  }
  return GFT_OK;
}

/* Ends a run that has come to `status`. It waits for all three streams, whichever of them fails:
 * the caller is about to reuse its memory. */
static gft_status settle(gft_pipeline *pipeline, gft_status status, gft_error *error) {
  error = status == GFT_OK ? error : NULL;
  gft_status up = link_settle(&pipeline->up, error);
  gft_status computed = device_synchronize(pipeline->device, pipeline->compute_stream, error);
  gft_status down = link_settle(&pipeline->down, error);
  if (status != GFT_OK || down != GFT_OK) {
    return status != GFT_OK ? status : down;
  }
  return computed != GFT_OK ? computed : up;
}

gft_status pipeline_flow(gft_pipeline *pipeline, const Stage *stage, const gft_sink *out,
                         const gft_source *inputs, gft_error *error) {
  uint64_t units = 0;
  TRY(check_sources(stage, inputs, &units, error));
  Flow flow = {.pipeline = pipeline,
               .stage = stage,
               .chunk_units = choose_chunk_units(pipeline, stage, units)};
  if (output_bytes(stage, 1) > 0) {
    uint64_t known_bytes = units == UNKNOWN_UNITS ? 0 : units * stage->out_unit_bytes;
    TRY(pipeline_check_sink(out, known_bytes, error));
    TRY(check_overlap(stage, out, inputs, error));
    flow.writer = link_writer(&pipeline->down, out);
  }
  for (size_t i = 0; i < stage->input_count; i++) {
    flow.readers[i] = link_reader(&pipeline->up, &inputs[i]);
  }
  return settle(pipeline, pass_chunks(&flow, error), error);
}

gft_status pipeline_flow_pinned(gft_pipeline *pipeline, const Stage *stage, uint64_t units,
                                gft_error *error) {
  Flow flow = {.pipeline = pipeline,
               .stage = stage,
               .chunk_units = choose_chunk_units(pipeline, stage, units)};
  return settle(pipeline, pass_pinned_chunks(&flow, units, error), error);
}
