/* The `host` device: a small GPU, imitated on the calling thread. */
#ifndef RUNTIME_DEVICE_HOST_H
#define RUNTIME_DEVICE_HOST_H

#include "runtime/device/block.h"
#include "runtime/device/device.h"

typedef struct Host Host;
typedef struct HostModule HostModule;

void host_describe(DeviceInfo *info);
gft_status host_open(Host **host, DeviceInfo *info, gft_error *error);
void host_close(Host *host);
void host_set_order(Host *host, HostOrder order);

/* The memory that the system can give without swapping. */
uint64_t host_free_bytes(void);

/* Pinning locks nothing here. It is tracked so that callers take the paths they take on a GPU. */
bool host_pin(Host *host, const void *memory, uint64_t bytes);
void host_unpin(Host *host, const void *memory);
bool host_is_pinned(Host *host, const void *memory);

/* Loads a shared object. Release the module even if this fails. */
gft_status host_load(HostModule **module, const Text *code, gft_error *error);
void host_unload(HostModule *module);

/* Completes a kernel whose entry is set. */
gft_status host_find(HostModule *module, const char *symbol, Kernel *kernel, gft_error *error);

/* Runs every block, one after another. */
gft_status host_launch(Host *host, const Kernel *kernel, uint32_t blocks, const void *arguments,
                       gft_error *error);

#endif
