#include "runtime/device/driver.h"

#include "base/library.h"

#define HOST_INSTEAD "or choose the device \"host\", which needs no GPU"

#define DRIVER_SYMBOL(name, suffix, parameters) {#name suffix, offsetof(Driver, name)},
static const Symbol SYMBOLS[] = {DRIVER_FUNCTIONS(DRIVER_SYMBOL)};

static const char *describe(const Driver *driver, CUresult result) {
  const char *text = NULL;
  driver->cuGetErrorString(result, &text);
  return text != NULL ? text : "unknown error";
}

gft_status driver_bind(Driver *driver, const char *path, gft_error *error) {
  const char *reason = library_bind(path, SYMBOLS, COUNT_OF(SYMBOLS), driver);
  if (reason != NULL) {
    return FAIL(error, GFT_ERROR_DEVICE,
                "no usable CUDA driver (%s): install NVIDIA's driver for CUDA 12.0 or "
                "later, " HOST_INSTEAD,
                reason);
  }
  return GFT_OK;
}

gft_status driver_open(Driver *driver, int *device_count, gft_error *error) {
  *device_count = 0;
  TRY(driver_bind(driver, "libcuda.so.1", error));
  CUresult result = driver->cuInit(0);
  if (result == CUDA_SUCCESS) {
    result = driver->cuDeviceGetCount(device_count);
  }
  if (result != CUDA_SUCCESS || *device_count == 0) {
    return FAIL(error, GFT_ERROR_DEVICE,
                "the CUDA driver offers no GPU (%s, code %d): check nvidia-smi and "
                "CUDA_VISIBLE_DEVICES, " HOST_INSTEAD,
                describe(driver, result), result);
  }
  return GFT_OK;
}

gft_status driver_check(const Driver *driver, CUresult result, const char *name, gft_error *error) {
  if (result == CUDA_SUCCESS) {
    return GFT_OK;
  }
  gft_status status = result == CUDA_ERROR_OUT_OF_MEMORY ? GFT_ERROR_MEMORY : GFT_ERROR_DEVICE;
  return FAIL(error, status, "%s failed: %s (CUDA error %d)", name, describe(driver, result),
              result);
}
