/* Opening and describing devices. */
#include "runtime/device/private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gft_status cuda_enter(const Device *device, gft_error *error) {
  return DRIVER_CALL(&device->driver, error, cuCtxPushCurrent, device->context);
}

gft_status cuda_leave(const Device *device, CUresult result, const char *name, gft_error *error) {
  CUcontext ours = NULL;
  device->driver.cuCtxPopCurrent(&ours);
  return driver_check(&device->driver, result, name, error);
}

gft_status device_count(int *count, gft_error *error) {
  Driver driver;
  return driver_open(&driver, count, error);
}

bool device_parse_name(const char *name, int *ordinal) {
  const char prefix[] = "cuda:";
  *ordinal = 0;
  if (strncmp(name, prefix, strlen(prefix)) != 0) {
    return strcmp(name, "cuda") == 0;
  }
  const char *digits = name + strlen(prefix);
  size_t length = strlen(digits);
  if (length == 0 || length > 6 || strspn(digits, "0123456789") != length) {
    return false;
  }
  *ordinal = (int)strtol(digits, NULL, 10);
  return true;
}

/* Every driver that gftune supports knows these attributes. */
static uint32_t attribute(const Device *device, CUdevice_attribute which) {
  int value = 0;
  device->driver.cuDeviceGetAttribute(&value, which, device->handle);
  return (uint32_t)value;
}

static gft_status describe_gpu(Device *device, gft_error *error) {
  const Driver *driver = &device->driver;
  DeviceInfo *info = &device->info;
  size_t memory_bytes = 0;
  TRY(DRIVER_CALL(driver, error, cuDriverGetVersion, &info->driver_version));
  TRY(DRIVER_CALL(driver, error, cuDeviceTotalMem, &memory_bytes, device->handle));
  TRY(DRIVER_CALL(driver, error, cuDeviceGetName, info->model.name, sizeof info->model.name - 1,
                  device->handle));
  /* Only monitoring needs the bus, and some virtual GPUs have none. */
  driver->cuDeviceGetPCIBusId(info->pci_bus_id, sizeof info->pci_bus_id - 1, device->handle);
  uint32_t major = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  uint32_t minor = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  info->model.capability = (int)(10 * major + minor);
  info->model.sm_count = (int)attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  info->max_shared_bytes = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  info->model.sm_shared_bytes =
      attribute(device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
  info->model.sm_threads = attribute(device, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  info->model.sm_mhz = attribute(device, CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000;
  info->model.fp64_ratio =
      attribute(device, CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO);
  info->l2_bytes = attribute(device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  info->memory_bytes = memory_bytes;
  return GFT_OK;
}

static gft_status attach_context(Device *device, CUcontext context, gft_error *error) {
  if (context == NULL) {
    TRY(DRIVER_CALL(&device->driver, error, cuDevicePrimaryCtxRetain, &device->context,
                    device->handle));
    device->retains_primary = true;
    return GFT_OK;
  }
  device->context = context;
  CUdevice owner = 0;
  TRY(CUDA_CALL(device, error, cuCtxGetDevice, &owner));
  if (owner != device->handle) {
    return FAIL(error, GFT_ERROR_ARGUMENT,
                "the CUDA context belongs to cuda:%d, not %s: name that device", owner,
                device->info.name);
  }
  return GFT_OK;
}

static gft_status find_gpu(Device *device, const char *name, gft_error *error) {
  int ordinal = 0;
  if (!device_parse_name(name, &ordinal)) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "unknown device \"%s\": use cuda:N or host", name);
  }
  int count = 0;
  TRY(driver_open(&device->driver, &count, error));
  if (ordinal >= count) {
    return FAIL(error, GFT_ERROR_DEVICE, "there is no %s: the last GPU here is cuda:%d", name,
                count - 1);
  }
  snprintf(device->info.name, sizeof device->info.name, "cuda:%d", ordinal);
  TRY(DRIVER_CALL(&device->driver, error, cuDeviceGet, &device->handle, ordinal));
  return describe_gpu(device, error);
}

static gft_status open_gpu(Device *device, const char *name, CUcontext context, gft_error *error) {
  TRY(find_gpu(device, name, error));
  return attach_context(device, context, error);
}

gft_status device_describe(DeviceInfo *info, const char *name, gft_error *error) {
  if (strcmp(name, "host") == 0) {
    host_describe(info);
    return GFT_OK;
  }
  Device device = {0};
  TRY(find_gpu(&device, name, error));
  *info = device.info;
  return GFT_OK;
}

gft_status device_open(Device **device, const char *name, void *cuda_context, gft_error *error) {
  *device = NULL;
  bool is_host = strcmp(name, "host") == 0;
  if (is_host && cuda_context != NULL) {
    return FAIL(error, GFT_ERROR_ARGUMENT, "host takes no CUDA context: leave it NULL");
  }
  Device *opened = calloc(1, sizeof *opened);
  if (opened == NULL) {
    return FAIL_MEMORY(error);
  }
  gft_status status = is_host ? host_open(&opened->host, &opened->info, error)
                              : open_gpu(opened, name, cuda_context, error);
  if (status != GFT_OK) {
    device_close(opened);
    return status;
  }
  *device = opened;
  return GFT_OK;
}

void device_close(Device *device) {
  if (device == NULL) {
    return;
  }
  if (device->retains_primary) {
    device->driver.cuDevicePrimaryCtxRelease(device->handle);
  }
  host_close(device->host);
  free(device);
}

const DeviceInfo *device_info(const Device *device) {
  return &device->info;
}

void device_set_order(Device *device, HostOrder order) {
  if (device->host != NULL) {
    host_set_order(device->host, order);
  }
}
