/* The tuner's side of its worker: the process in which candidates run. A faulted CUDA context stays
 * dead until its process exits, so a worker is replaced after a fault or a hang. */
#ifndef TUNER_WORKER_WORKER_H
#define TUNER_WORKER_WORKER_H

#include "runtime/device/device.h"
#include "tuner/worker/message.h"

#include <sys/types.h>

/* A compiled variant, and the result that names it and receives its measurement. */
typedef struct Entrant {
  Result result;
  const Image *image;
  bool excused; /* it failed, and perhaps through no fault of its own: the result is not to be kept
                 */
} Entrant;

/* Start from {.device = ...}, with any of the next three members. */
typedef struct Worker {
  const DeviceInfo *device;
  double timeout; /* the seconds that a candidate may take; 0 derives it from the plain variant */
  /* Called while the worker is busy. */
  void (*meanwhile)(void *state);
  void *state;

  pid_t process; /* 0 if none runs */
  int socket;
  Text case_order; /* a replacement is given this and the next again */
  Entrant plain;
  bool knows_case;
  double case_seconds; /* how long those two took */
} Worker;

/* Whether a failure is the machine's, and so says nothing about a variant. */
static inline bool is_machine_failure(gft_status status) {
  return status == GFT_ERROR_MEMORY || status == GFT_ERROR_IO;
}

/* Starts the process, if none runs, without waiting for it to open the device. */
gft_status worker_start(Worker *worker, gft_error *error);

/* Ends the process, and releases everything. */
void worker_close(Worker *worker);

/* Has the worker allocate a request's buffers, verify its plain variant and keep that variant's
 * outputs for comparison. The plain variant's image must last as long as the case. */
gft_status worker_begin_case(Worker *worker, const Request *request, const Entrant *plain,
                             const Image *meter_image, gft_error *error);

/* Verifies an entrant and times it, only briefly if it takes over `cutoff` seconds. The entrant's
 * own failure is an outcome in its result; a failure of this function ends the case. */
gft_status worker_try(Worker *worker, Entrant *entrant, double cutoff, gft_error *error);

/* Times up to MAX_FINALISTS verified entrants against each other for about `seconds`. */
gft_status worker_compare(Worker *worker, Entrant *entrants, size_t count, double seconds,
                          gft_error *error);

#endif
