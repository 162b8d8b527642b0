/* Streams and events. On `host` work is done as it is queued, so nothing ever waits. */
#include "base/clock.h"
#include "runtime/device/private.h"

#include <stdlib.h>

struct Event {
  CUevent handle; /* on a GPU */
  double seconds; /* on `host` */
};

gft_status device_stream_create(Device *device, void **stream, gft_error *error) {
  if (device->host != NULL) {
    *stream = device; /* any value but the default stream's */
    return GFT_OK;
  }
  CUstream created = NULL;
  gft_status status = CUDA_CALL(device, error, cuStreamCreate, &created, CU_STREAM_NON_BLOCKING);
  *stream = created;
  return status;
}

void device_stream_free(Device *device, void *stream) {
  if (device->host == NULL && stream != NULL) {
    (void)CUDA_CALL(device, NULL, cuStreamDestroy, stream);
  }
}

gft_status device_synchronize(Device *device, void *stream, gft_error *error) {
  return device->host != NULL ? GFT_OK : CUDA_CALL(device, error, cuStreamSynchronize, stream);
}

gft_status device_synchronize_all(Device *device, gft_error *error) {
  if (device->host != NULL) {
    return GFT_OK;
  }
  TRY(cuda_enter(device, error));
  return cuda_leave(device, device->driver.cuCtxSynchronize(), "cuCtxSynchronize", error);
}

gft_status device_stream_idle(Device *device, void *stream, bool *idle, gft_error *error) {
  *idle = true;
  if (device->host != NULL) {
    return GFT_OK;
  }
  TRY(cuda_enter(device, error));
  CUresult result = device->driver.cuStreamQuery(stream);
  *idle = result != CUDA_ERROR_NOT_READY;
  return cuda_leave(device, *idle ? result : CUDA_SUCCESS, "cuStreamQuery", error);
}

bool device_stream_capturing(Device *device, void *stream) {
  CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
  return device->host == NULL &&
         (CUDA_CALL(device, NULL, cuStreamIsCapturing, stream, &capture) != GFT_OK ||
          capture != CU_STREAM_CAPTURE_STATUS_NONE);
}

gft_status device_stream_wait(Device *device, void *stream, Event *event, gft_error *error) {
  if (device->host != NULL) {
    return GFT_OK;
  }
  return CUDA_CALL(device, error, cuStreamWaitEvent, stream, event->handle, 0);
}

gft_status device_event_create(Device *device, Event **event, gft_error *error) {
  *event = calloc(1, sizeof **event);
  if (*event == NULL) {
    return FAIL_MEMORY(error);
  }
  if (device->host != NULL) {
    return GFT_OK;
  }
  gft_status status = CUDA_CALL(device, error, cuEventCreate, &(*event)->handle, 0);
  if (status != GFT_OK) {
    free(*event);
    *event = NULL;
  }
  return status;
}

void device_event_free(Device *device, Event *event) {
  if (event != NULL && device->host == NULL) {
    (void)CUDA_CALL(device, NULL, cuEventDestroy, event->handle);
  }
  free(event);
}

gft_status device_event_record(Device *device, Event *event, void *stream, gft_error *error) {
  if (device->host != NULL) {
    event->seconds = clock_seconds();
    return GFT_OK;
  }
  return CUDA_CALL(device, error, cuEventRecord, event->handle, stream);
}

gft_status device_event_synchronize(Device *device, Event *event, gft_error *error) {
  if (device->host != NULL) {
    return GFT_OK;
  }
  return CUDA_CALL(device, error, cuEventSynchronize, event->handle);
}

gft_status device_event_seconds(Device *device, Event *start, Event *end, double *seconds,
                                gft_error *error) {
  if (device->host != NULL) {
    *seconds = end->seconds - start->seconds;
    return GFT_OK;
  }
  float milliseconds = 0;
  TRY(device_event_synchronize(device, end, error));
  TRY(CUDA_CALL(device, error, cuEventElapsedTime, &milliseconds, start->handle, end->handle));
  *seconds = 1e-3 * milliseconds;
  return GFT_OK;
}
