#include "runtime/pipeline/link.h"

#include "base/numbers.h"
#include "runtime/pipeline/copy.h"

#include <inttypes.h>

gft_status link_open(Link *link, Device *device, const gft_pipeline_options *options,
                     gft_error *error) {
  link->device = device;
  link->piece_bytes = options->chunk_bytes;
  link->copy_threads = options->copy_threads;
  TRY(device_stream_create(device, &link->stream, error));
  for (size_t i = 0; i < LINK_PIECES; i++) {
    TRY(device_event_create(device, &link->pieces[i].copied, error));
  }
  return GFT_OK;
}

void link_close(Link *link) {
  if (link->device == NULL) {
    return;
  }
  for (size_t i = 0; i < LINK_PIECES; i++) {
    device_event_free(link->device, link->pieces[i].copied);
    device_free_pinned(link->device, link->pieces[i].memory);
  }
  device_stream_free(link->device, link->stream);
}

bool link_is_pinned(const Link *link, const void *memory, uint64_t bytes) {
  return bytes > 0 && device_is_pinned(link->device, memory) &&
         device_is_pinned(link->device, (const uint8_t *)memory + bytes - 1);
}

Reader link_reader(const Link *link, const gft_source *source) {
  bool pinned = source->read == NULL && link_is_pinned(link, source->memory, source->bytes);
  return (Reader){.source = *source, .pinned = pinned};
}

Writer link_writer(const Link *link, const gft_sink *sink) {
  bool pinned = sink->write == NULL && link_is_pinned(link, sink->memory, sink->bytes);
  return (Writer){.sink = *sink, .pinned = pinned};
}

/* Takes the ring's next piece once its last transfer is over, with room for as many of the `wanted`
 * bytes as one piece may hold. */
static gft_status take_piece(Link *link, uint64_t wanted, uint64_t grain, Piece **taken,
                             uint64_t *bytes, gft_error *error) {
  Piece *piece = &link->pieces[link->next];
  link->next = (link->next + 1) % LINK_PIECES;
  *taken = piece;
  *bytes = min_u64(wanted, max_u64(link->piece_bytes / grain, 1) * grain);
  TRY(device_event_synchronize(link->device, piece->copied, error));
  if (piece->capacity < *bytes) {
    device_free_pinned(link->device, piece->memory);
    piece->memory = NULL;
    piece->capacity = 0;
    TRY(device_alloc_pinned(link->device, &piece->memory, *bytes, error));
    piece->capacity = *bytes;
  }
  return GFT_OK;
}

/* A callback may fail without a word, so it starts from a message of ours. */
static gft_status report_callback(gft_status status, const gft_error *theirs, gft_error *error) {
  if (status == GFT_OK) {
    return GFT_OK;
  }
  return FAIL(error, status, "%.*s", (int)sizeof theirs->message - 1, theirs->message);
}

/* Fills a buffer from a callback, unless the stream ends first. */
static gft_status read_stream(Reader *reader, uint8_t *buffer, uint64_t capacity, uint64_t *filled,
                              gft_error *error) {
  const gft_source *source = &reader->source;
  for (*filled = 0; *filled < capacity && !reader->ended;) {
    uint64_t room = capacity - *filled;
    uint64_t count = 0;
    gft_error theirs = {.message = "a source's read callback failed"};
    gft_status status = source->read(source->user, buffer + *filled, room, &count, &theirs);
    TRY(report_callback(status, &theirs, error));
    if (count > room) {
      return FAIL(error, GFT_ERROR_ARGUMENT,
                  "a read callback counted %" PRIu64 " bytes, but had room for %" PRIu64, count,
                  room);
    }
    *filled += count;
    reader->ended = count == 0;
  }
  return GFT_OK;
}

static const void *reader_position(const Reader *reader) {
  return (const uint8_t *)reader->source.memory + reader->offset;
}

static gft_status upload_piece(Link *link, Reader *reader, void *to, uint64_t wanted,
                               uint64_t grain, uint64_t *bytes, gft_error *error) {
  if (reader->pinned) {
    *bytes = wanted;
    return device_copy(link->device, to, reader_position(reader), wanted, link->stream, error);
  }
  Piece *piece = NULL;
  TRY(take_piece(link, wanted, grain, &piece, bytes, error));
  if (reader->source.read != NULL) {
    TRY(read_stream(reader, piece->memory, *bytes, bytes, error));
  } else {
    parallel_copy(piece->memory, reader_position(reader), *bytes, link->copy_threads);
  }
  TRY(device_copy(link->device, to, piece->memory, *bytes, link->stream, error));
  return device_event_record(link->device, piece->copied, link->stream, error);
}

gft_status link_upload(Link *link, Reader *reader, void *to, uint64_t capacity, uint64_t grain,
                       uint64_t *bytes, gft_error *error) {
  if (reader->source.read == NULL) {
    capacity = min_u64(capacity, reader->source.bytes - reader->offset);
  }
  for (*bytes = 0; *bytes < capacity && !reader->ended;) {
    uint64_t moved = 0;
    TRY(upload_piece(link, reader, (uint8_t *)to + *bytes, capacity - *bytes, grain, &moved,
                     error));
    *bytes += moved;
    reader->offset += moved;
  }
  return GFT_OK;
}

/* Claims the next bytes of a sink's memory. */
static gft_status claim_memory(Writer *writer, uint64_t bytes, void **memory, gft_error *error) {
  if (bytes > writer->sink.bytes - writer->offset) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the output is longer than the sink's %" PRIu64 " bytes: give it more room",
                writer->sink.bytes);
  }
  *memory = (uint8_t *)writer->sink.memory + writer->offset;
  writer->offset += bytes;
  return GFT_OK;
}

gft_status link_write(const Link *link, Writer *writer, const void *from, uint64_t bytes,
                      gft_error *error) {
  if (writer->sink.write != NULL) {
    gft_error theirs = {.message = "the sink's write callback failed"};
    gft_status status = writer->sink.write(writer->sink.user, from, bytes, &theirs);
    return report_callback(status, &theirs, error);
  }
  void *memory = NULL;
  TRY(claim_memory(writer, bytes, &memory, error));
  parallel_copy(memory, from, bytes, link->copy_threads);
  return GFT_OK;
}

static gft_status deliver(Link *link, Writer *writer, Piece *piece, gft_error *error) {
  uint64_t bytes = piece->undelivered;
  if (bytes == 0) {
    return GFT_OK;
  }
  piece->undelivered = 0;
  TRY(device_event_synchronize(link->device, piece->copied, error));
  return link_write(link, writer, piece->memory, bytes, error);
}

gft_status link_download(Link *link, Writer *writer, const void *from, uint64_t bytes,
                         uint64_t grain, gft_error *error) {
  if (writer->pinned) {
    void *memory = NULL;
    TRY(claim_memory(writer, bytes, &memory, error));
    return device_copy(link->device, memory, from, bytes, link->stream, error);
  }
  for (uint64_t done = 0; done < bytes;) {
    TRY(deliver(link, writer, &link->pieces[link->next], error));
    Piece *piece = NULL;
    uint64_t count = 0;
    TRY(take_piece(link, bytes - done, grain, &piece, &count, error));
    TRY(device_copy(link->device, piece->memory, (const uint8_t *)from + done, count, link->stream,
                    error));
    TRY(device_event_record(link->device, piece->copied, link->stream, error));
    piece->undelivered = count;
    done += count;
  }
  return GFT_OK;
}

gft_status link_flush(Link *link, Writer *writer, gft_error *error) {
  for (size_t i = 0; i < LINK_PIECES; i++) {
    TRY(deliver(link, writer, &link->pieces[(link->next + i) % LINK_PIECES], error));
  }
  return GFT_OK;
}

gft_status link_settle(Link *link, gft_error *error) {
  for (size_t i = 0; i < LINK_PIECES; i++) {
    link->pieces[i].undelivered = 0;
  }
  link->next = 0; /* so that a short run reuses the pieces that are there already */
  return device_synchronize(link->device, link->stream, error);
}
