/* The part of the CUDA driver's interface that gftune uses. It is declared here so that the build
 * needs no toolkit; tests/runtime/device/test_driver.c compares it with the real cuda.h. */
#ifndef RUNTIME_DEVICE_DRIVER_H
#define RUNTIME_DEVICE_DRIVER_H

#include "base/error.h"

typedef int CUresult;
typedef int CUdevice;
typedef int CUdevice_attribute;
typedef int CUfunction_attribute;
typedef int CUpointer_attribute;
typedef int CUstreamCaptureStatus;
typedef int CUtensorMapDataType;
typedef int CUtensorMapInterleave;
typedef int CUtensorMapSwizzle;
typedef int CUtensorMapL2promotion;
typedef int CUtensorMapFloatOOBfill;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUtensorMap_st CUtensorMap;

#define DRIVER_CONSTANTS(X)                                                                        \
  X(CUDA_SUCCESS, 0)                                                                               \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                                                   \
  X(CUDA_ERROR_NOT_READY, 600)                                                                     \
  X(CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 13)                                                            \
  X(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                  \
  X(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38)                                                         \
  X(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 39)                                        \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                              \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                              \
  X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 81)                                  \
  X(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 87)                                 \
  X(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)                                     \
  X(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                                            \
  X(CU_POINTER_ATTRIBUTE_MEMORY_TYPE, 2)                                                           \
  X(CU_MEMORYTYPE_HOST, 1)                                                                         \
  X(CU_MEMHOSTALLOC_PORTABLE, 1)                                                                   \
  X(CU_MEMHOSTALLOC_DEVICEMAP, 2)                                                                  \
  X(CU_STREAM_CAPTURE_STATUS_NONE, 0)                                                              \
  X(CU_STREAM_NON_BLOCKING, 1)                                                                     \
  X(CU_TENSOR_MAP_DATA_TYPE_UINT64, 4)                                                             \
  X(CU_TENSOR_MAP_INTERLEAVE_NONE, 0)                                                              \
  X(CU_TENSOR_MAP_SWIZZLE_128B, 3)                                                                 \
  X(CU_TENSOR_MAP_L2_PROMOTION_NONE, 0)                                                            \
  X(CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE, 0)

/* Name, suffix and parameters. The suffix pins the symbol that has this signature. */
#define DRIVER_FUNCTIONS(X)                                                                        \
  X(cuInit, "", (unsigned))                                                                        \
  X(cuDriverGetVersion, "", (int *))                                                               \
  X(cuGetErrorString, "", (CUresult, const char **))                                               \
  X(cuDeviceGetCount, "", (int *))                                                                 \
  X(cuDeviceGet, "", (CUdevice *, int))                                                            \
  X(cuDeviceGetName, "", (char *, int, CUdevice))                                                  \
  X(cuDeviceGetPCIBusId, "", (char *, int, CUdevice))                                              \
  X(cuDeviceGetAttribute, "", (int *, CUdevice_attribute, CUdevice))                               \
  X(cuDeviceTotalMem, "_v2", (size_t *, CUdevice))                                                 \
  X(cuDevicePrimaryCtxRetain, "", (CUcontext *, CUdevice))                                         \
  X(cuDevicePrimaryCtxRelease, "_v2", (CUdevice))                                                  \
  X(cuCtxPushCurrent, "_v2", (CUcontext))                                                          \
  X(cuCtxPopCurrent, "_v2", (CUcontext *))                                                         \
  X(cuCtxGetDevice, "", (CUdevice *))                                                              \
  X(cuCtxSynchronize, "", (void))                                                                  \
  X(cuMemGetInfo, "_v2", (size_t *, size_t *))                                                     \
  X(cuMemAlloc, "_v2", (CUdeviceptr *, size_t))                                                    \
  X(cuMemFree, "_v2", (CUdeviceptr))                                                               \
  X(cuMemHostAlloc, "", (void **, size_t, unsigned))                                               \
  X(cuMemFreeHost, "", (void *))                                                                   \
  X(cuPointerGetAttributes, "", (unsigned, CUpointer_attribute *, void **, CUdeviceptr))           \
  X(cuMemcpyAsync, "", (CUdeviceptr, CUdeviceptr, size_t, CUstream))                               \
  X(cuMemsetD8Async, "", (CUdeviceptr, unsigned char, size_t, CUstream))                           \
  X(cuTensorMapEncodeTiled, "",                                                                    \
    (CUtensorMap *, CUtensorMapDataType, uint32_t, void *, const uint64_t *, const uint64_t *,     \
     const uint32_t *, const uint32_t *, CUtensorMapInterleave, CUtensorMapSwizzle,                \
     CUtensorMapL2promotion, CUtensorMapFloatOOBfill))                                             \
  X(cuStreamCreate, "", (CUstream *, unsigned))                                                    \
  X(cuStreamDestroy, "_v2", (CUstream))                                                            \
  X(cuStreamSynchronize, "", (CUstream))                                                           \
  X(cuStreamIsCapturing, "", (CUstream, CUstreamCaptureStatus *))                                  \
  X(cuStreamQuery, "", (CUstream))                                                                 \
  X(cuStreamWaitEvent, "", (CUstream, CUevent, unsigned))                                          \
  X(cuEventCreate, "", (CUevent *, unsigned))                                                      \
  X(cuEventDestroy, "_v2", (CUevent))                                                              \
  X(cuEventRecord, "", (CUevent, CUstream))                                                        \
  X(cuEventSynchronize, "", (CUevent))                                                             \
  X(cuEventElapsedTime, "", (float *, CUevent, CUevent))                                           \
  X(cuModuleLoadData, "", (CUmodule *, const void *))                                              \
  X(cuModuleUnload, "", (CUmodule))                                                                \
  X(cuModuleGetFunction, "", (CUfunction *, CUmodule, const char *))                               \
  X(cuFuncSetAttribute, "", (CUfunction, CUfunction_attribute, int))                               \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, "", (int *, CUfunction, int, size_t))             \
  X(cuLaunchKernel, "",                                                                            \
    (CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream,   \
     void **, void **))

#define DRIVER_CONSTANT(name, value) name = (value),
enum {
  DRIVER_CONSTANTS(DRIVER_CONSTANT)
};

#define DRIVER_MEMBER(name, suffix, parameters) CUresult(*name) parameters;
typedef struct Driver {
  DRIVER_FUNCTIONS(DRIVER_MEMBER)
} Driver;

/* Finds the driver's functions in a library. */
gft_status driver_bind(Driver *driver, const char *path, gft_error *error);

/* Binds and starts the system's driver, and counts its devices. It fails if there are none. */
gft_status driver_open(Driver *driver, int *device_count, gft_error *error);

/* Turns the result of the driver's function of this name into a status. */
gft_status driver_check(const Driver *driver, CUresult result, const char *name, gft_error *error);

/* Calls a function that needs no current context. */
#define DRIVER_CALL(driver, error, name, ...)                                                      \
  driver_check(driver, (driver)->name(__VA_ARGS__), #name, error)

#endif
