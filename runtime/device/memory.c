/* Device memory, pinned memory, copies, fills and maps of matrices. */
#include "base/numbers.h"
#include "runtime/device/private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
  MIB = 1 << 20
};

static CUdeviceptr address_of(const void *memory) {
  return (uintptr_t)memory;
}

static gft_status refuse_size(const char *place, uint64_t bytes, uint64_t free_bytes,
                              gft_error *error) {
  return FAIL(error, GFT_ERROR_MEMORY,
              "not enough memory on %s: %" PRIu64 " MiB are needed and %" PRIu64
              " MiB are free; use a smaller size, or free some",
              place, divide_up(bytes, MIB), free_bytes / MIB);
}

gft_status device_free_bytes(Device *device, uint64_t *bytes, gft_error *error) {
  if (device->host != NULL) {
    *bytes = host_free_bytes();
    return GFT_OK;
  }
  size_t free_bytes = 0;
  size_t total_bytes = 0;
  TRY(CUDA_CALL(device, error, cuMemGetInfo, &free_bytes, &total_bytes));
  *bytes = free_bytes;
  return GFT_OK;
}

/* Linux grants more memory than it has, and kills the process that uses it: so ask first. */
static gft_status check_host_room(uint64_t bytes, gft_error *error) {
  uint64_t free_bytes = bytes > MIB ? host_free_bytes() : bytes;
  return bytes <= free_bytes ? GFT_OK : refuse_size("host", bytes, free_bytes, error);
}

static gft_status alloc_on_host(void **memory, uint64_t bytes, gft_error *error) {
  TRY(check_host_room(bytes, error));
  return posix_memalign(memory, 256, max_u64(bytes, 1)) == 0 ? GFT_OK : FAIL_MEMORY(error);
}

gft_status device_alloc(Device *device, void **memory, uint64_t bytes, gft_error *error) {
  *memory = NULL;
  if (device->host != NULL) {
    return alloc_on_host(memory, bytes, error);
  }
  CUdeviceptr address = 0;
  gft_status status = bytes <= device->info.memory_bytes
                          ? CUDA_CALL(device, error, cuMemAlloc, &address, max_u64(bytes, 1))
                          : GFT_ERROR_MEMORY;
  if (status == GFT_ERROR_MEMORY) {
    uint64_t free_bytes = 0;
    TRY(device_free_bytes(device, &free_bytes, error));
    return refuse_size(device->info.name, bytes, free_bytes, error);
  }
  *memory = (void *)(uintptr_t)address;
  return status;
}

void device_free(Device *device, void *memory) {
  if (device->host != NULL) {
    free(memory);
  } else if (memory != NULL) {
    (void)CUDA_CALL(device, NULL, cuMemFree, address_of(memory));
  }
}

gft_status device_alloc_pinned(Device *device, void **memory, uint64_t bytes, gft_error *error) {
  *memory = NULL;
  if (device->host == NULL) {
    TRY(check_host_room(bytes, error));
    return CUDA_CALL(device, error, cuMemHostAlloc, memory, max_u64(bytes, 1),
                     CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP);
  }
  TRY(alloc_on_host(memory, bytes, error));
  if (!host_pin(device->host, *memory, max_u64(bytes, 1))) {
    free(*memory);
    *memory = NULL;
    return FAIL_MEMORY(error);
  }
  return GFT_OK;
}

void device_free_pinned(Device *device, void *memory) {
  if (device->host != NULL) {
    host_unpin(device->host, memory);
    free(memory);
  } else if (memory != NULL) {
    (void)CUDA_CALL(device, NULL, cuMemFreeHost, memory);
  }
}

bool device_is_pinned(Device *device, const void *memory) {
  if (device->host != NULL) {
    return host_is_pinned(device->host, memory);
  }
  CUpointer_attribute attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  unsigned type = 0; /* and so it stays for memory that the driver does not know */
  void *values[] = {&type};
  (void)CUDA_CALL(device, NULL, cuPointerGetAttributes, 1, &attribute, values, address_of(memory));
  return type == CU_MEMORYTYPE_HOST;
}

gft_status device_copy(Device *device, void *to, const void *from, uint64_t bytes, void *stream,
                       gft_error *error) {
  if (bytes == 0) {
    return GFT_OK;
  }
  if (device->host != NULL) {
    memmove(to, from, bytes);
    return GFT_OK;
  }
  return CUDA_CALL(device, error, cuMemcpyAsync, address_of(to), address_of(from), bytes, stream);
}

gft_status device_fill(Device *device, void *memory, uint8_t value, uint64_t bytes, void *stream,
                       gft_error *error) {
  if (bytes == 0) {
    return GFT_OK;
  }
  if (device->host != NULL) {
    memset(memory, value, bytes);
    return GFT_OK;
  }
  return CUDA_CALL(device, error, cuMemsetD8Async, address_of(memory), value, bytes, stream);
}

gft_status device_map_matrix(Device *device, MatrixMap *map, Matrix matrix, gft_error *error) {
  if (device->host != NULL) {
    map->matrix = matrix;
    return GFT_OK;
  }
  const uint64_t shape[] = {matrix.row_bytes / sizeof(uint64_t), matrix.rows};
  const uint32_t box[] = {BOX_ROW_BYTES / sizeof(uint64_t), BOX_ROWS};
  const uint32_t steps[] = {1, 1};
  return CUDA_CALL(device, error, cuTensorMapEncodeTiled, (CUtensorMap *)map,
                   CU_TENSOR_MAP_DATA_TYPE_UINT64, COUNT_OF(shape), matrix.base, shape,
                   &matrix.row_bytes, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                   CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                   CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}
