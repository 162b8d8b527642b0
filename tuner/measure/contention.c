/* Programs take turns on a GPU, as on a CPU, in slices of about a millisecond or more. So a tiny
 * task that usually takes microseconds shows how much of the time goes to others. */
#include "tuner/measure/contention.h"

#include "base/clock.h"

#include <stdio.h>

static const double WATCH_SECONDS = 0.05;
static const double STALL_SECONDS = 0.0005;
static const double TOLERATED_SHARE = 0.25;

static bool run_tiny_task(Device *device, void *word) {
  return device_fill(device, word, 0, sizeof(uint64_t), NULL, NULL) == GFT_OK &&
         device_synchronize(device, NULL, NULL) == GFT_OK;
}

bool contention_detect(Device *device) {
  void *word = NULL;
  if (device_alloc(device, &word, sizeof(uint64_t), NULL) != GFT_OK) {
    return false;
  }
  bool works = run_tiny_task(device, word); /* the first may have to wake the device */
  double stalled = 0;
  double start = clock_seconds();
  double last = start;
  while (works && last < start + WATCH_SECONDS) {
    works = run_tiny_task(device, word);
    double now = clock_seconds();
    stalled += now - last > STALL_SECONDS ? now - last : 0;
    last = now;
  }
  device_free(device, word);
  return stalled > TOLERATED_SHARE * (last - start);
}

void contention_warn(const DeviceInfo *device) {
  fprintf(stderr, "gftune: something else is using %s, so times and their order may be wrong\n",
          device->name);
}
