/* Loading images and launching their kernels. */
#include "base/clock.h"
#include "runtime/device/private.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Module {
  CUmodule handle;  /* on a GPU */
  HostModule *host; /* on `host` */
  size_t kernel_count;
  Kernel kernels[];
};

static gft_status check_entry(const Device *device, const Entry *entry, gft_error *error) {
  if (entry->block == 0 || entry->block > MAX_BLOCK_THREADS) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED, "kernel %s has blocks of %u threads: choose 1 to %d",
                entry->name, entry->block, MAX_BLOCK_THREADS);
  }
  if (entry->shared_bytes > device->info.max_shared_bytes) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "kernel %s needs %u bytes of shared memory and %s has %u: choose a smaller variant",
                entry->name, entry->shared_bytes, device->info.name, device->info.max_shared_bytes);
  }
  return GFT_OK;
}

static gft_status find_on_gpu(Device *device, CUmodule module, const char *symbol, Kernel *kernel,
                              gft_error *error) {
  const Entry *entry = &kernel->entry;
  const uint32_t shared_without_opting_in = 48 << 10;
  CUfunction function = NULL;
  TRY(CUDA_CALL(device, error, cuModuleGetFunction, &function, module, symbol));
  if (entry->shared_bytes > shared_without_opting_in) {
    TRY(CUDA_CALL(device, error, cuFuncSetAttribute, function,
                  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)entry->shared_bytes));
  }
  int resident = 0;
  TRY(CUDA_CALL(device, error, cuOccupancyMaxActiveBlocksPerMultiprocessor, &resident, function,
                (int)entry->block, entry->shared_bytes));
  if (resident < 1) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "a block of kernel %s does not fit on an SM of %s: choose a smaller block",
                entry->name, device->info.name);
  }
  kernel->function = function;
  kernel->resident_blocks = (uint64_t)resident * (uint64_t)device->info.model.sm_count;
  return GFT_OK;
}

static gft_status load(Device *device, const Image *image, Module *module, gft_error *error) {
  if (device->host != NULL) {
    TRY(host_load(&module->host, &image->code, error));
  } else {
    TRY(CUDA_CALL(device, error, cuModuleLoadData, &module->handle, text_string(&image->code)));
  }
  for (size_t i = 0; i < module->kernel_count; i++) {
    Kernel *kernel = &module->kernels[i];
    kernel->entry = image->entries.items[i];
    TRY(check_entry(device, &kernel->entry, error));
    char symbol[sizeof "gftune_" + ENTRY_NAME_CAPACITY];
    snprintf(symbol, sizeof symbol, "gftune_%s", kernel->entry.name);
    TRY(device->host != NULL ? host_find(module->host, symbol, kernel, error)
                             : find_on_gpu(device, module->handle, symbol, kernel, error));
  }
  return GFT_OK;
}

gft_status device_load(Device *device, const Image *image, Module **module, gft_error *error) {
  *module = calloc(1, sizeof(Module) + image->entries.count * sizeof(Kernel));
  if (*module == NULL) {
    return FAIL_MEMORY(error);
  }
  (*module)->kernel_count = image->entries.count;
  gft_status status = load(device, image, *module, error);
  if (status != GFT_OK) {
    device_unload(device, *module);
    *module = NULL;
  }
  return status;
}

void device_unload(Device *device, Module *module) {
  if (module == NULL) {
    return;
  }
  if (module->handle != NULL) {
    (void)CUDA_CALL(device, NULL, cuModuleUnload, module->handle);
  }
  host_unload(module->host);
  free(module);
}

const Kernel *module_kernel(const Module *module, const char *name) {
  for (size_t i = 0; i < module->kernel_count; i++) {
    if (strcmp(module->kernels[i].entry.name, name) == 0) {
      return &module->kernels[i];
    }
  }
  return NULL;
}

gft_status device_launch(Device *device, const Kernel *kernel, uint64_t blocks,
                         const void *arguments, void *stream, gft_error *error) {
  if (blocks == 0) {
    return GFT_OK;
  }
  if (blocks > INT32_MAX) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED,
                "kernel %s would need %" PRIu64
                " blocks, more than a grid holds: use a smaller size",
                kernel->entry.name, blocks);
  }
  if (device->host != NULL) {
    return host_launch(device->host, kernel, (uint32_t)blocks, arguments, error);
  }
  void *parameters[] = {(void *)arguments};
  return CUDA_CALL(device, error, cuLaunchKernel, kernel->function, (unsigned)blocks, 1, 1,
                   kernel->entry.block, 1, 1, kernel->entry.shared_bytes, stream, parameters, NULL);
}

gft_status device_bare_launch_seconds(Device *device, const Kernel *kernel, const void *arguments,
                                      void *stream, uint64_t count, double *seconds,
                                      gft_error *error) {
  if (device->host != NULL) {
    return FAIL(error, GFT_ERROR_UNSUPPORTED, "host has no driver to launch through");
  }
  void *parameters[] = {(void *)arguments};
  CUresult result = CUDA_SUCCESS;
  TRY(cuda_enter(device, error));
  double start = clock_seconds();
  for (uint64_t i = 0; i < count && result == CUDA_SUCCESS; i++) {
    result = device->driver.cuLaunchKernel(kernel->function, 1, 1, 1, kernel->entry.block, 1, 1,
                                           kernel->entry.shared_bytes, stream, parameters, NULL);
  }
  *seconds = clock_seconds() - start;
  return cuda_leave(device, result, "cuLaunchKernel", error);
}
