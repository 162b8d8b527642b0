/* One interface over a CUDA GPU and `host`. Any thread may call it; the caller's current CUDA
 * context is left as it was. On `host` all work is done by the time a call returns. */
#ifndef RUNTIME_DEVICE_DEVICE_H
#define RUNTIME_DEVICE_DEVICE_H

#include "base/image.h"
#include "base/model.h"
#include "templates/prelude/matrix.h"

typedef struct Device Device;
typedef struct Module Module;
typedef struct Event Event;

typedef struct DeviceInfo {
  Model model;
  char name[24]; /* "cuda:0" or "host" */
  bool is_host;
  int driver_version;        /* 13000 for CUDA 13.0; 0 on `host` */
  uint32_t max_shared_bytes; /* for one block, after opting in */
  uint64_t l2_bytes;
  uint64_t memory_bytes;
  char pci_bus_id[32];
} DeviceInfo;

/* One entry point of a loaded module. */
typedef struct Kernel {
  void *function;
  Entry entry;
  uint64_t resident_blocks; /* how many of its blocks fit on the device at once; at least one */
} Kernel;

/* How many CUDA devices there are. With none, it fails and says why. */
gft_status device_count(int *count, gft_error *error);

/* Reads a GPU's name: "cuda:N", or "cuda" for the first. */
bool device_parse_name(const char *name, int *ordinal);

/* Describes a device without opening it, so also a GPU that another process holds for itself. */
gft_status device_describe(DeviceInfo *info, const char *name, gft_error *error);

/* Opens "cuda:N", "cuda" or "host". `cuda_context` may be NULL, for the primary context. */
gft_status device_open(Device **device, const char *name, void *cuda_context, gft_error *error);
void device_close(Device *device);
const DeviceInfo *device_info(const Device *device);

/* Memory is aligned to 256 bytes. A size past what is free is GFT_ERROR_MEMORY, and the message
 * gives both amounts. */
gft_status device_free_bytes(Device *device, uint64_t *bytes, gft_error *error);
gft_status device_alloc(Device *device, void **memory, uint64_t bytes, gft_error *error);
void device_free(Device *device, void *memory);

/* Page-locked host memory, which kernels can also read and write at the same address. */
gft_status device_alloc_pinned(Device *device, void **memory, uint64_t bytes, gft_error *error);
void device_free_pinned(Device *device, void *memory);
bool device_is_pinned(Device *device, const void *memory);

/* Queue a copy, between host and device memory in any direction, or a fill. */
gft_status device_copy(Device *device, void *to, const void *from, uint64_t bytes, void *stream,
                       gft_error *error);
gft_status device_fill(Device *device, void *memory, uint8_t value, uint64_t bytes, void *stream,
                       gft_error *error);

/* Describes a matrix in device memory for a kernel's bulk copies. A GPU must be sm_90 or later. */
gft_status device_map_matrix(Device *device, MatrixMap *map, Matrix matrix, gft_error *error);

/* Streams made here do not synchronise with the default stream, which is NULL. */
gft_status device_stream_create(Device *device, void **stream, gft_error *error);
void device_stream_free(Device *device, void *stream);
gft_status device_synchronize(Device *device, void *stream, gft_error *error);

/* Waits for every stream of the CUDA context. */
gft_status device_synchronize_all(Device *device, gft_error *error);

/* Whether a stream has finished its work, without waiting. A fault in that work is a failure. */
gft_status device_stream_idle(Device *device, void *stream, bool *idle, gft_error *error);

/* Whether work on a stream goes into a CUDA graph. True as well if the driver cannot say. */
bool device_stream_capturing(Device *device, void *stream);

gft_status device_event_create(Device *device, Event **event, gft_error *error);
void device_event_free(Device *device, Event *event);
gft_status device_event_record(Device *device, Event *event, void *stream, gft_error *error);
gft_status device_event_synchronize(Device *device, Event *event, gft_error *error);

/* Makes later work on `stream` wait for the event. */
gft_status device_stream_wait(Device *device, void *stream, Event *event, gft_error *error);

/* Waits for `end` and gives the time from `start` to it. */
gft_status device_event_seconds(Device *device, Event *start, Event *end, double *seconds,
                                gft_error *error);

/* Loads an image and all its entry points. The image need not outlive the call. */
gft_status device_load(Device *device, const Image *image, Module **module, gft_error *error);
void device_unload(Device *device, Module *module);

/* An entry point by name, or NULL. It lives as long as the module. */
const Kernel *module_kernel(const Module *module, const char *name);

/* Queues `blocks` blocks, or nothing if that is zero. `arguments` points to the kernel's one
 * struct, which is copied. On `host`, a deadlock among a block's threads is GFT_ERROR_DEVICE. */
gft_status device_launch(Device *device, const Kernel *kernel, uint64_t blocks,
                         const void *arguments, void *stream, gft_error *error);

/* The CPU time of `count` launches of one block straight through the driver, with the context
 * already current: what a plan's launches are measured against. Not for `host`. */
gft_status device_bare_launch_seconds(Device *device, const Kernel *kernel, const void *arguments,
                                      void *stream, uint64_t count, double *seconds,
                                      gft_error *error);

/* The order in which `host` runs blocks, and the threads of a block. A missing barrier often shows
 * in one order alone, so by default it alternates between blocks and between a kernel's launches.
 */
typedef enum HostOrder {
  HOST_ALTERNATING,
  HOST_ASCENDING,
  HOST_DESCENDING
} HostOrder;

/* For tests. It does nothing on a GPU. */
void device_set_order(Device *device, HostOrder order);

#endif
