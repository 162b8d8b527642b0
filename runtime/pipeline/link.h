/* One direction of the link between host and device: a stream, and a ring of pinned pieces through
 * which it moves whatever is not pinned already. */
#ifndef RUNTIME_PIPELINE_LINK_H
#define RUNTIME_PIPELINE_LINK_H

#include "gftune/pipeline.h"
#include "runtime/device/device.h"

enum {
  /* One for the host to work on, one in transit, and one to absorb the unevenness between them. */
  LINK_PIECES = 3
};

typedef struct Piece {
  void *memory;
  uint64_t capacity;
  Event *copied;        /* the end of the latest transfer that used it */
  uint64_t undelivered; /* downloaded bytes that the sink has yet to get */
} Piece;

typedef struct Link {
  Device *device;
  void *stream;
  uint64_t piece_bytes;
  uint64_t copy_threads;
  Piece pieces[LINK_PIECES];
  size_t next;
} Link;

/* How far a run has got through a source. */
typedef struct Reader {
  gft_source source;
  uint64_t offset;
  bool pinned;
  bool ended;
} Reader;

/* How far a run has got through a sink. */
typedef struct Writer {
  gft_sink sink;
  uint64_t offset; /* what has been delivered, or queued for pinned memory */
  bool pinned;
} Writer;

/* Opens a zeroed link. link_close releases it, even if this failed. */
gft_status link_open(Link *link, Device *device, const gft_pipeline_options *options,
                     gft_error *error);
void link_close(Link *link);

/* Whether the link can reach this memory directly, judging by its two ends. */
bool link_is_pinned(const Link *link, const void *memory, uint64_t bytes);

/* Start on a source or a sink, and find out whether its memory is pinned. */
Reader link_reader(const Link *link, const gft_source *source);
Writer link_writer(const Link *link, const gft_sink *sink);

/* Queues the upload of the source's next `capacity` bytes, or of fewer at its end alone. Callbacks
 * are handed multiples of `grain`, which must divide `capacity`. */
gft_status link_upload(Link *link, Reader *reader, void *to, uint64_t capacity, uint64_t grain,
                       uint64_t *bytes, gft_error *error);

/* Queues a download. It reaches the sink, in order, during later calls or during link_flush. */
gft_status link_download(Link *link, Writer *writer, const void *from, uint64_t bytes,
                         uint64_t grain, gft_error *error);
gft_status link_flush(Link *link, Writer *writer, gft_error *error);

/* Hands bytes that are already on the host to the sink. */
gft_status link_write(const Link *link, Writer *writer, const void *from, uint64_t bytes,
                      gft_error *error);

/* Waits for the link's transfers, and drops what they have not delivered. */
gft_status link_settle(Link *link, gft_error *error);

#endif
